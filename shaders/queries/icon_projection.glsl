// From the host's `icons` and `sizes` to squares: x, y, half of the full side, and depth.
#include "queries/host_arrays.glsl"

// Between these, no sum or quotient of sides overflows.
const float LEAST_HALF_SIDE = 1e-6, MOST_HALF_SIDE = 1e18;

// 1 at a depth plane, and 0 from `reach` inside it.
float fade_at(float inside, float reach) {
    return inside < reach ? 1.0 - inside / reach : 0.0;
}

// Whether the icon reaches the screen.
bool project(uint index, out vec4 square, out float fade) {
    wn_icon_source source = params.source;
    uint at = source.first + index * source.stride;
    uvec4 bits = words4_at(icons, at);
    uint size = source.sizes_first == WN_NO_WORD
                    ? floatBitsToUint(1.0)
                    : sizes[source.sizes_first + index * source.sizes_stride];
    precise vec3 from_eye = (uintBitsToFloat(bits.xyz) - source.eye_high.xyz) - source.eye_low.xyz;
    vec4 point = vec4(from_eye, 1.0);

    float w = dot(source.clip_w, point);
    vec2 ndc = vec2(dot(source.clip_x, point), dot(source.clip_y, point)) / w;
    vec2 middle = 0.5 * vec2(params.window.width, params.window.height);
    float half_side = min(source.half_side * uintBitsToFloat(size), MOST_HALF_SIDE);
    square = vec4(middle + ndc * middle, half_side, dot(source.view_axis, point));

    bool present = all_finite(bits) && all_finite(uvec4(size)) && int(bits.w) > 0 &&
                   all_finite(floatBitsToUint(square)) && half_side >= LEAST_HALF_SIDE;
    vec2 inside = vec2(dot(source.near_plane, point), dot(source.far_plane, point));
    bool in_depth = w > 0.0 && inside.x >= 0.0 && inside.y >= 0.0;
    bool in_window = all(lessThan(abs(square.xy - middle), middle + half_side));
    fade = max(fade_at(inside.x, source.near_fade), fade_at(inside.y, source.far_fade));
    return present && in_depth && in_window;
}

// It sorts the most important first.
uint importance_key(uint index) {
    return ~icons[params.source.first + index * params.source.stride + 3u];
}

// Testing a box against the depth pyramid. Its corners go through the whole projection, so any
// projection will do, and every doubt ends in "not occluded".
#include "view/pyramid.glsl"

vec4 to_clip(vec3 from_eye) {
    return pyramid.to_clip[0] * from_eye.x + pyramid.to_clip[1] * from_eye.y +
           pyramid.to_clip[2] * from_eye.z + pyramid.to_clip[3];
}

uvec2 finest_texel(vec2 position, float margin) {
    vec2 size = vec2(pyramid.width, pyramid.height);
    vec2 pixel = (position * 0.5 + 0.5) * size + margin;
    return uvec2(clamp(pixel, vec2(0.0), size - 1.0)) >> WN_PYRAMID_BASE_SHIFT;
}

// The box is a centre and three half-edges, in clip space.
bool is_occluded(vec4 center, vec4 a, vec4 b, vec4 c) {
    float spread = abs(a.w) + abs(b.w) + abs(c.w);
    if (!(center.w - spread > 1e-3 * spread) || !(center.w < 1e30)) {
        return false; // it reaches the eye's plane
    }
    vec3 low = vec3(3e38), high = vec3(-3e38);
    for (int i = 0; i < 8; i++) {
        vec4 corner = center + (i % 2 == 0 ? a : -a) + (i % 4 < 2 ? b : -b) + (i < 4 ? c : -c);
        vec3 projected = corner.xyz / corner.w;
        projected.z = projected.z * pyramid.depth.x + pyramid.depth.y;
        low = min(low, projected);
        high = max(high, projected);
    }
    float nearest = min(low.z, pyramid.depth.z);
    nearest -= pyramid.depth.w + abs(nearest) * 5e-7;

    // A rasteriser snaps vertices by up to a sixteenth of a pixel.
    uvec2 first = finest_texel(low.xy, -0.125), last = finest_texel(high.xy, 0.125);
    int span = int(max(last.x - first.x, last.y - first.y));
    uint level = uint(clamp(findMSB(span) - 1, 0, int(pyramid.level_count) - 1));
    first >>= level;
    last >>= level;

    // At most 5 x 5 texels.
    bool hidden = true;
    for (uvec2 texel = first; hidden && texel.y <= last.y;) {
        hidden = depths[texel_word(level, texel)] < nearest;
        texel = texel.x < last.x ? uvec2(texel.x + 1u, texel.y) : uvec2(first.x, texel.y + 1u);
    }
    return hidden;
}

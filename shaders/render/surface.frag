#version 450 core
// A lit surface, in linear light with premultiplied alpha. Each costly feature is a switch.
#include "render/coverage.glsl"
#include "render/atmosphere.glsl"
#include "render/brdf.glsl"
#include "render/shadows.glsl"
#include "render/surface_maps.glsl"
#ifdef LIGHTS
#include "render/lights.glsl"
#endif
#ifdef IDENTITY
#include "render/identity.glsl"
#endif

layout(location = 0) out vec4 result;

// While all of a pipeline's materials are matt and lit, most of the model folds away.
#ifdef MATT
#define FINISH vec2(0.0, 1.0)
#define EMISSIVE vec4(0.0)
#else
#define FINISH v_finish
#define EMISSIVE v_emissive
#endif

float block_shade() {
#ifdef QUADS
    vec2 sides = mix(v_occlusion.xz, v_occlusion.yw, v_corner.x);
    float occlusion = clamp(mix(sides.x, sides.y, v_corner.y), 0.0, 1.0);
    // Cells near the size of a pixel would shimmer, so the grain fades before that.
    vec2 cells_in_pixel = fwidth(v_uv);
    float grain = v_grain.x * max(1.0 - 2.0 * max(cells_in_pixel.x, cells_in_pixel.y), 0.0);
    float brightness = cell_hash(ivec2(floor(v_uv + v_grain.y))) - 0.5;
    return (1.0 - 0.7 * occlusion) * (1.0 + 0.25 * grain * brightness);
#else
    return 1.0;
#endif
}

vec3 lamp_light(Surface surface, vec3 unmapped_normal) {
#ifdef LAMP
    vec3 from_lamp = v_position - frame.lamp_position.xyz;
    float square = max(dot(from_lamp, from_lamp), 1e-4);
    float reach = square * frame.lamp_position.w;
    float window = max(1.0 - reach * reach, 0.0);
    return reflect_light(surface, -from_lamp * inversesqrt(square)) * frame.lamp_color.rgb *
           (window * window / square * lamp_visibility(from_lamp, unmapped_normal));
#else
    return vec3(0.0);
#endif
}

vec3 sun_light(Surface surface, float side, float range) {
#ifdef SUN
    return reflect_light(surface, frame.sun_direction.xyz) * frame.sun_color.rgb *
           sun_visibility(side, range);
#else
    return vec3(0.0);
#endif
}

void main() {
    vec4 texel = texture_color();
    texel.rgb = frame.shows_levels > 0.0 ? vec3(1.0) : texel.rgb;
    // Multisampling evaluates colours outside their triangle, where they can turn negative.
    vec4 base = max(v_color, 0.0) * texel;
    base.rgb *= block_shade();
    vec3 normal = v_normal * inversesqrt(dot(v_normal, v_normal) + 1e-12);
    Detail detail = read_surface_maps(normal);
    // After all that needs derivatives. A shadow map has one level and one filter, and needs none.
    discard_holes(texel.a);

    float range = length(v_position), side = faces_viewer() ? 1.0 : -1.0;
    vec3 ray = ray_to(v_position);
    vec2 finish = FINISH * detail.finish;
    Surface surface = make_surface(base.rgb, finish.x, finish.y, side * detail.normal, -ray);

    vec3 lit = reflect_surroundings(surface) * detail.occlusion + sun_light(surface, side, range) +
               lamp_light(surface, side * normal);
#ifdef LIGHTS
    lit += binned_light(surface, side * normal);
#endif
    vec3 color = (EMISSIVE.w > 0.0 ? base.rgb : lit) + EMISSIVE.rgb * detail.emissive;
    color = min(add_fog(color, ray, range), 60000.0); // the most that a half float holds
#ifdef BLENDED
    result = vec4(color, 1.0) * min(base.a, 1.0);
#else
    result = vec4(color, 1.0);
#endif
#ifdef IDENTITY
    write_identity();
#endif
}

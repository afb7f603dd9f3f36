// How much of each light reaches a point, from 0 to 1. Points are first lifted along their normal
// by about a texel, which keeps a surface from shadowing itself at any angle.
#include "render/shadow_lookup.glsl"

float depth_in_view() {
    return dot(v_position, frame.view_axis.xyz) + frame.view_axis.w;
}

#ifdef SUN_SHADOWS
layout(binding = WN_UNIT_SUN_SHADOW) uniform sampler2DArrayShadow sun_shadow;

float sample_cascade(vec3 at, float layer) {
#ifdef SOFT_SHADOWS
    vec2 reach = vec2(0.5, -0.5) * frame.sun_texel;
    return 0.25 * (texture(sun_shadow, vec4(at.xy + reach.xx, layer, at.z)) +
                   texture(sun_shadow, vec4(at.xy + reach.xy, layer, at.z)) +
                   texture(sun_shadow, vec4(at.xy + reach.yx, layer, at.z)) +
                   texture(sun_shadow, vec4(at.xy + reach.yy, layer, at.z)));
#else
    return texture(sun_shadow, vec4(at.xy, layer, at.z));
#endif
}

// `side` is -1 on the back of a surface, and `range` is the distance from the viewer.
float sun_visibility(float side, float range) {
    vec4 place = place_in_cascade();
    vec3 at = place.xyz + lift_in_cascade(side);
    float depth = depth_in_view();
    bool held = largest(at) < 1.0 && depth >= frame.first_shadow_depth && depth <= frame.last_shadow_depth;
    range = frame.orthographic > 0.0 ? abs(depth) : range;
    float faded = held ? clamp(5.0 * range * frame.shadow_fade - 4.0, 0.0, 1.0) : 1.0;
    return mix(sample_cascade(0.5 * at + 0.5, place.w), 1.0, faded);
}
#else
float sun_visibility(float side, float range) {
    return 1.0;
}
#endif

#ifdef LAMP_SHADOWS
layout(binding = WN_UNIT_LAMP_SHADOW) uniform samplerCubeShadow lamp_shadow;

float sample_cube(vec3 ray) {
    float along_axis = max(max(abs(ray.x), abs(ray.y)), abs(ray.z));
    return texture(lamp_shadow,
                   vec4(ray, frame.lamp_depth_base + frame.lamp_depth_scale / along_axis));
}

float lamp_visibility(vec3 from_lamp, vec3 normal) {
    float texel = 2.0 * frame.lamp_texel * length(from_lamp);
    vec3 ray = from_lamp + normal * (LIFT_TEXELS * texel);
#ifdef SOFT_SHADOWS
    vec2 reach = vec2(0.5, -0.5) * texel; // the corners of a tetrahedron
    float lit = 0.25 * (sample_cube(ray + reach.xxx) + sample_cube(ray + reach.xyy) +
                        sample_cube(ray + reach.yxy) + sample_cube(ray + reach.yyx));
#else
    float lit = sample_cube(ray);
#endif
    return depth_in_view() < 0.0 && frame.orthographic == 0.0 ? 1.0 : lit;
}
#else
float lamp_visibility(vec3 from_lamp, vec3 normal) {
    return 1.0;
}
#endif

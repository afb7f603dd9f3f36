// From a light's record, which may hold anything, to values that are safe to compute with.
#include "lights/records.h"

const float LONGEST_LIGHT_RANGE = 1e12, BRIGHTEST_LIGHT = 1e24;

// By their bits, since a driver may assume that no float is NaN or infinite.
bool light_is_finite(vec4 values) {
    return all(lessThan(floatBitsToUint(values) & 0x7FFFFFFFu, uvec4(0x7F800000u)));
}

// Whether a record is in use, is sound, and gives any light.
bool light_shines(wn_light_record light) {
    vec4 cones = vec4(light.inner_cone, light.outer_cone, 0.0, 0.0);
    bool finite = light_is_finite(light.position) && light_is_finite(light.remainder) &&
                  light_is_finite(light.color) && light_is_finite(cones);
    bool aimed = light_is_finite(light.direction) && light.direction.xyz != vec3(0.0);
    return finite && light.generation != 0u && light.position.w > 1.0 / LONGEST_LIGHT_RANGE &&
           all(greaterThanEqual(light.color.rgb, vec3(0.0))) && light.color.rgb != vec3(0.0) &&
           cones.x >= 0.0 && cones.x <= cones.y && cones.y <= 1.570797 && (cones.y == 0.0 || aimed);
}

// Of a spot light that shines.
vec3 light_axis(wn_light_record light) {
    vec3 size = abs(light.direction.xyz);
    int exponent;
    frexp(max(size.x, max(size.y, size.z)), exponent);
    return normalize(ldexp(light.direction.xyz, ivec3(-clamp(exponent, -125, 125))));
}

// Large parts cancel first, and exactly wherever the light is near the eye.
vec3 light_from_eye(vec3 position, vec3 remainder, vec3 eye_high, vec3 eye_low) {
    precise vec3 relative = (position - eye_high) + (remainder - eye_low);
    return relative;
}

// Of a light that shines.
wn_visible_light visible_light(wn_light_record light, uint index, vec3 from_eye) {
    vec4 cone = vec4(0.0, 0.0, 0.0, 1.0);
    if (light.outer_cone > 0.0) {
        float outer = cos(light.outer_cone);
        cone = vec4(light_axis(light), -outer) / max(cos(light.inner_cone) - outer, 0.001);
    }
    float range = min(light.position.w, LONGEST_LIGHT_RANGE);
    vec3 color = min(light.color.rgb, BRIGHTEST_LIGHT);
    return wn_visible_light(vec4(from_eye, 1.0 / (range * range)), cone, color.r, color.g, color.b,
                            0u, range, index, light.generation, light.flags);
}

// The light of the point and spot lights that reach a fragment.
#define WN_VISIBLE_LIGHTS_BINDING WN_SPARE_BINDING(1)
#define WN_LIGHT_LISTS_BINDING WN_SPARE_BINDING(2)
#include "lights/lookup.glsl"
#ifdef LIGHT_SHADOWS
#include "render/light_shadows.glsl"
#endif

vec3 listed_light(wn_light_list list, uint i, Surface surface, vec3 unmapped_normal) {
    uint at = wn_listed_light(list, i);
    vec4 position = wn_visible_lights[at].position;
    vec3 from_light = v_position - position.xyz;
    if (dot(from_light, from_light) * position.w >= 1.0) {
        return vec3(0.0); // with the rest of its record unread
    }
    wn_incident light = wn_light_from(at, v_position);
    if (light.color == vec3(0.0)) {
        return vec3(0.0);
    }
#ifdef LIGHT_SHADOWS
    uint shadow = wn_visible_lights[at].shadow;
    if (shadow != 0u) {
        light.color *= light_visibility(shadow, from_light, unmapped_normal);
    }
#endif
    return reflect_light(surface, light.direction) * light.color;
}

// llvmpipe ends a shader's loops after 65,535 turns in all, so there a turn may take several lights.
#define ONE_LIGHT(k) \
    if (i + (k) < list.count) { \
        sum += listed_light(list, i + (k), surface, unmapped_normal); \
    }
#define TWO_LIGHTS(k) ONE_LIGHT(k) ONE_LIGHT((k) + 1u)
#define EIGHT_LIGHTS(k) TWO_LIGHTS(k) TWO_LIGHTS((k) + 2u) TWO_LIGHTS((k) + 4u) TWO_LIGHTS((k) + 6u)

vec3 binned_light(Surface surface, vec3 unmapped_normal) {
#ifdef ALL_LIGHTS
    wn_light_list list = wn_lights_in_view();
#else
    wn_light_list list = wn_lights_at(v_position);
#endif
    vec3 sum = vec3(0.0);
#if defined(MOST_LIGHTS)
    for (uint i = 0u; i < list.count; i += 16u) {
        EIGHT_LIGHTS(0u) EIGHT_LIGHTS(8u)
    }
#elif defined(MANY_LIGHTS)
    for (uint i = 0u; i < list.count; i += 2u) {
        TWO_LIGHTS(0u)
    }
#else
    for (uint i = 0u; i < list.count; i++) {
        sum += listed_light(list, i, surface, unmapped_normal);
    }
#endif
    return sum;
}

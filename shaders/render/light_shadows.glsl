// The shadows of the most important lights. Needs shadows.glsl, and lifts points as that does.
#include "shaders/render/light_shadow_blocks.h"

layout(std140, binding = WN_LIGHT_SHADOWS_BINDING) uniform LightShadows {
    wn_light_shadow_block light_shadows;
};
layout(binding = WN_UNIT_LIGHT_SHADOWS) uniform sampler2DArrayShadow shadow_atlas;

// The share that is shaded: the sampler is the sun's, and depth here is reversed.
float sample_atlas(vec2 at, float depth) {
#ifdef SOFT_SHADOWS
    vec4 reach = vec4(0.5, 0.5, -0.5, -0.5) * light_shadows.atlas.zwzw;
    return 0.25 * (texture(shadow_atlas, vec4(at + reach.xy, 0.0, depth)) +
                   texture(shadow_atlas, vec4(at + reach.xw, 0.0, depth)) +
                   texture(shadow_atlas, vec4(at + reach.zy, 0.0, depth)) +
                   texture(shadow_atlas, vec4(at + reach.zw, 0.0, depth)));
#else
    return texture(shadow_atlas, vec4(at, 0.0, depth));
#endif
}

// How much of a light reaches a point, from 0 to 1. `shadow` is the light's, and not 0.
float light_visibility(uint shadow, vec3 from_light, vec3 normal) {
    wn_shadow_slot slot = light_shadows.slots[shadow - 1u];
    vec3 ray = from_light + normal * (LIFT_TEXELS * slot.texel * length(from_light));
    vec3 local = ray * mat3(slot.axes[0].xyz, slot.axes[1].xyz, slot.axes[2].xyz), size = abs(local);

    // The coordinate along the face's axis comes first.
    vec4 turned = size.x >= max(size.y, size.z) ? vec4(local, 0.0)
                  : size.y >= size.z            ? vec4(local.yzx, 2.0)
                                                : vec4(local.zxy, 4.0);
    float ahead = max(abs(turned.x), 1e-20);
    vec2 on_face = vec2(-sign(turned.x) * turned.y, turned.z) / (ahead * light_shadows.spread);
    vec2 square = vec2(turned.w + float(turned.x < 0.0), shadow - 1u);
    float depth = min(slot.near_distance / ahead, 1.0);
    return 1.0 - slot.strength * sample_atlas((square + 0.5 + 0.5 * on_face) * light_shadows.atlas.xy, depth);
}

// Skinning, for a host's vertex shader that has wn_glsl. WN_ANIMATION_BINDING is defined above.
layout(std430, binding = WN_ANIMATION_BINDING) readonly buffer wn_animation_block {
    uvec4 wn_animation[];
};

uvec4 wn_load(uint wn_at) {
    return wn_animation[wn_at];
}

#include "animation/skin.glsl"

// Poses a vertex by its joints.
layout(location = 6) in uvec4 joints;
layout(location = 7) in vec4 weights;

// As a texture, since llvmpipe reads a storage block lane by lane, which makes the whole stage two
// to four times slower.
layout(binding = WN_UNIT_ANIMATION) uniform usamplerBuffer animation;

uvec4 wn_load(uint at) {
    return texelFetch(animation, int(at));
}

#include "animation/skin.glsl"

// From the vertex as it is stored to the model's space.
mat4x3 skin_matrix() {
    return wn_skin(joints, weights, in_position);
}

// Poses a vertex by its joints.
#define WN_ANIMATION_BINDING WN_SPARE_BINDING(3)
#include "animation/vertex.glsl"

layout(location = 6) in uvec4 joints;
layout(location = 7) in vec4 weights;

// From the vertex as it is stored to the model's space.
mat4x3 skin_matrix() {
    return wn_skin(joints, weights);
}

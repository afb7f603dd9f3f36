#version 450
// Writes where joints are in the world to a host's buffer, as wn_joint_transform.
#include "animation/layout.h"
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_follow_params params; };
layout(std430, binding = 0) readonly buffer Animation { uvec4 wn_animation[]; };
layout(std430, binding = 1) readonly buffer Joints { wn_attachment_record joints[]; };
layout(std430, binding = 2) writeonly buffer Transforms { uint transforms[]; };
#define WN_RECORDS_BINDING 3

uvec4 wn_load(uint at) {
    return wn_animation[at];
}

#include "animation/joints.glsl"

const uint NOT_A_NUMBER = 0x7FC00000u;

void store(uint at, vec3 value, bool found) {
    for (uint axis = 0u; axis < 3u; axis++) {
        transforms[at + axis] = found ? floatBitsToUint(value[axis]) : NOT_A_NUMBER;
    }
}

void main() {
    uint i = thread_index();
    if (i >= params.count) {
        return;
    }
    uvec4 link = live_link_of(joints[i].parent);
    bool found = link.z == joints[i].parent_generation;
    mat4x3 axes = mat4x3(0.0);
    vec3 position = vec3(0.0), offset = vec3(0.0);
    if (found) {
        mat3x4 joint = joint_in_model(joints[i].parent, link, joints[i].joint);
        axes = transpose(in_world(joints[i].parent, product(joint, offset_of(joints[i])), position, offset));
    }
    uint at = params.first_word + 16u * i;
    store(at, axes[0], found);
    store(at + 3u, axes[1], found);
    store(at + 6u, axes[2], found);
    store(at + 9u, position, found);
    store(at + 12u, offset, found);
    transforms[at + 15u] = uint(found);
}

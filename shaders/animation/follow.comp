#version 450
// Works out the transforms of attached objects. A thread walks up its whole chain of parents, so
// one launch serves any depth.
#include "animation/layout.h"
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_follow_params params; };
layout(std430, binding = 0) readonly buffer Animation { uvec4 wn_animation[]; };
layout(std430, binding = 1) readonly buffer Attachments { wn_attachment_record attachments[]; };
layout(std430, binding = 2) buffer Followed { wn_followed followed[]; };
#define WN_RECORDS_BINDING 3

uvec4 wn_load(uint at) {
    return wn_animation[at];
}

#include "animation/joints.glsl"

// The product so far waits in the result, since posing a joint needs all the registers.
mat3x4 rows_of(uint i) {
    return mat3x4(followed[i].rows[0], followed[i].rows[1], followed[i].rows[2]);
}

void set_rows(uint i, mat3x4 rows) {
    for (int row = 0; row < 3; row++) {
        followed[i].rows[row] = rows[row];
    }
}

void main() {
    uint i = thread_index();
    if (i >= params.count) {
        return;
    }
    set_rows(i, mat3x4(1.0));
    uint root = WN_NONE;
    for (uint next = i; next != WN_NO_ATTACHMENT;) {
        uvec4 link = live_link_of(attachments[next].parent);
        if (link.z != attachments[next].parent_generation) {
            break;
        }
        root = attachments[next].parent;
        mat3x4 joint = joint_in_model(root, link, attachments[next].joint);
        set_rows(i, product(joint, product(offset_of(attachments[next]), rows_of(i))));
        next = attachments[next].parent_attachment;
    }
    if (root == WN_NONE) {
        followed[i].object = WN_NONE;
        return;
    }

    vec3 position, offset;
    mat3x4 rows = in_world(root, rows_of(i), position, offset);
    for (int row = 0; row < 3; row++) {
        followed[i].rows[row] = vec4(rows[row].xyz, position[row]);
        followed[i].offset[row] = offset[row];
    }
    followed[i].object = attachments[i].object;
}

#version 450
// Works out the transforms of attached objects. A thread walks up its whole chain of parents, so
// one launch serves any depth.
#include "animation/layout.h"
#include "gpu/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_follow_params params; };
layout(std430, binding = 0) readonly buffer Animation { uvec4 wn_animation[]; };
layout(std430, binding = 1) readonly buffer Attachments { wn_attachment_record attachments[]; };
layout(std430, binding = 2) writeonly buffer Followed { wn_followed followed[]; };
#define WN_RECORDS_BINDING 3

uvec4 wn_load(uint at) {
    return wn_animation[at];
}

#include "animation/joints.glsl"

void main() {
    uint i = thread_index();
    if (i >= params.count) {
        return;
    }
    mat3x4 to_root = mat3x4(1.0);
    uint root = WN_NONE;
    for (uint next = i; next != WN_NO_ATTACHMENT;) {
        wn_attachment_record attached = attachments[next];
        uvec4 link = live_link_of(attached.parent);
        if (link.z != attached.parent_generation) {
            break;
        }
        to_root = carried(to_root, attached, link);
        root = attached.parent;
        next = attached.parent_attachment;
    }
    if (root == WN_NONE) {
        followed[i].object = WN_NONE;
        return;
    }

    vec3 position, offset;
    mat3x4 rows = in_world(root, to_root, position, offset);
    for (int row = 0; row < 3; row++) {
        followed[i].rows[row] = vec4(rows[row].xyz, position[row]);
        followed[i].offset[row] = offset[row];
    }
    followed[i].object = attachments[i].object;
}

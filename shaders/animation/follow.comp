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

#include "animation/objects.glsl"
#include "animation/poses.glsl"

// Of two affine matrices, each given as its rows.
mat3x4 product(mat3x4 outer, mat3x4 inner) {
    return mat4(inner[0], inner[1], inner[2], vec4(0.0, 0.0, 0.0, 1.0)) * outer;
}

// Carries a transform on, from an attached object's model to its parent's.
mat3x4 carried(mat3x4 so_far, wn_attachment_record attached, uvec4 parent_link) {
    so_far = product(mat3x4(attached.offset[0], attached.offset[1], attached.offset[2]), so_far);
    uvec4 skin = wn_skin_of(parent_link);
    if (attached.joint >= skin.y) {
        return so_far;
    }
    mat3x4 bind = wn_rows_at(skin.x + 3u * (skin.y + attached.joint));
    so_far = product(bind, so_far);
    return product(wn_posed(attached.parent, parent_link.z, skin, uvec4(attached.joint),
                            vec4(1.0, 0.0, 0.0, 0.0)),
                   so_far);
}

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

    // With double precision the root's position stays whole, and all that is small goes beside it.
    mat3x4 rows = wn_rows_of(root);
    vec3 position = transpose(rows)[3];
    rows = product(mat3x4(mat3(rows)), to_root);
    vec3 offset = transpose(rows)[3];
    if (params.double_precision != 0u) {
        offset += wn_remainder_of(root);
    } else {
        position += offset;
    }
    for (int row = 0; row < 3; row++) {
        followed[i].rows[row] = vec4(rows[row].xyz, position[row]);
        followed[i].offset[row] = offset[row];
    }
    followed[i].object = attachments[i].object;
}

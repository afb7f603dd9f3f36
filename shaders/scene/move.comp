#version 450
// Scatters new transforms from the CPU.
#include "gpu/wide_loads.glsl"
#define WN_MOVE_ROW wn_wide_vec4
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 0) readonly buffer Changes { wn_four_moves moves[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
#define WN_RECORDS_BINDING 5

#include "scene/settle.glsl"

vec4 row_of(uint move, uint row) {
    return unpacked(moves[move / 4u].rows[move % 4u * 3u + row]);
}

void main() {
    uint i = thread_index();
    uint target = i < params.count ? moves[i / 4u].targets[i % 4u] : WN_TARGET_CANCELLED;
    uint object = target & WN_INDEX_MASK;
    if (object == WN_TARGET_CANCELLED) {
        return;
    }
    Link link = link_of(object);
    mat3x4 rows = mat3x4(row_of(i, 0u), row_of(i, 1u), row_of(i, 2u));
    STORE(object, records, .rows = rows)

    if (((link.bits ^ target) & WN_LINK_MIRRORED) != 0u) {
        link.bits ^= WN_LINK_MIRRORED;
        set_bits(object, link.bits);
    }
    settle(object, link, world_sphere(rows, link.bits), true);
}

#version 450
// A thread for each mesh. The first of a level gives the level's bins their ranges of instances.
// Ranges need no order, so an atomic does the work of a prefix sum. Commands do need one: for that,
// each workgroup notes which of its meshes have instances.
#include "view/params.h"

layout(local_size_x = WN_GROUP_MESHES) in;

layout(std140, binding = 0) uniform Params { wn_ranges_params params; };
layout(std430, binding = 0) readonly buffer Groups { wn_mesh_group groups[]; };
layout(std430, binding = 1) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 2) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 3) buffer Work { uint work[]; };

#include "gpu/dispatch.glsl"
#include "view/aggregate.glsl"
#include "view/occupancy.glsl"

shared uint masks[8];

uint total_of(uvec4 counts) {
    return counts.x + counts.y + counts.z + counts.w;
}

void assign_range(wn_mesh_record mesh, uvec4 counts) {
    uint first;
    ADD_TOGETHER(first, work[WN_WORK_INSTANCES + params.bins.pass], total_of(counts))
    if (total_of(counts) > 0u) {
        first += params.bins.pass == WN_LATE ? work[WN_WORK_INSTANCES + WN_MAIN] : 0u;
        for (uint list = 0u; list < list_count(); list++) {
            work[params.bins.starts_at + mesh.level_index * list_count() + list] = first;
            first += counts[list];
        }
    }
}

void add_triangles(wn_mesh_record mesh, uvec4 counts) {
    uint high, low, before;
    umulExtended(total_of(counts), mesh.index_count / 3u, high, low);
    ADD_TOGETHER(before, work[WN_WORK_TRIANGLES], low)
    high += carry_of(before, low);
    if (high != 0u) {
        atomicAdd(work[WN_WORK_TRIANGLES + 1u], high);
    }
}

void note_occupancy(uint lane, uvec4 counts) {
    if (lane < 8u) {
        masks[lane] = 0u;
    }
    barrier();
    for (uint list = 0u; list < list_count(); list++) {
        if (counts[list] > 0u) {
            atomicOr(masks[2u * list + lane / 32u], 1u << lane % 32u);
        }
    }
    barrier();
    if (lane < 2u * list_count() && group_index() < params.occupancy.group_count) {
        work[mask_word(group_index(), 0u) + lane] = masks[lane];
        if (masks[lane] != 0u) {
            atomicAdd(work[block_sum_word(group_index() / WN_BLOCK_GROUPS, lane / 2u)],
                      uint(bitCount(masks[lane])));
        }
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    wn_mesh_group group = groups[min(group_index(), params.occupancy.group_count - 1u)];
    bool busy = lane < group.mesh_count && group_index() < params.occupancy.group_count;
    wn_mesh_record mesh = meshes[busy ? group.first_mesh + lane : 0u];
    uvec4 counts = busy ? instances_by_list(mesh) : uvec4(0u);
    uvec4 opaque_counts = group.batch_size > 0u ? counts : uvec4(0u);

    assign_range(mesh, counts * mesh.is_first);
    add_triangles(mesh, opaque_counts);
    note_occupancy(lane, as_drawn(opaque_counts));
    if (thread_index() == 0u) {
        work[WN_WORK_CLUSTERS] = kept[WN_MAIN].count;
    }
}

#version 450
// A thread for each bin that has instances. The first such bin of a level gives the level its range:
// ranges need no order, so an atomic does the work of a prefix sum. Commands do need one. For that,
// the workgroup lists the meshes of its bins as draws, and marks their positions.
#include "view/list_params.h"

const uint THREADS = 64u;

layout(local_size_x = THREADS) in;

layout(std140, binding = 0) uniform Params { wn_ranges_params params; };
layout(std430, binding = 0) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 1) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 2) readonly buffer Batches { wn_batch_record batches[]; };
layout(std430, binding = 3) readonly buffer Survivors { wn_cluster_list kept[2]; };
layout(std430, binding = 4) buffer Work { uint work[]; };
layout(std430, binding = 5) buffer Draws { uint last_draw_count, unused; wn_draw draws[]; };
layout(std430, binding = 6) writeonly buffer FixedCommands { uint fixed_commands[]; };

#include "gpu/dispatch.glsl"
#include "view/aggregate.glsl"
#include "view/occupancy.glsl"

const uint BIN_SHIFT = 24u;

// Of the group's bins that have draws: their number and, below it, that of their draws.
shared uint totals, first_draw;
shared uint draws_before[THREADS], first_sources[THREADS];

void assign_range(uint first_bin, uvec4 counts) {
    uint total = instances_between(counts, 0u, 4u), first;
    ADD_TOGETHER(first, work[WN_WORK_INSTANCES + params.bins.pass], total)
    if (total > 0u) {
        first += params.bins.pass == WN_LATE ? work[WN_WORK_INSTANCES + WN_MAIN] : 0u;
        for (uint list = 0u; list < list_count(); list++) {
            work[params.bins.starts_at + first_bin + list] = first + instances_between(counts, 0u, list);
        }
    }
}

void add_triangles(uint instances, uint each) {
    uint high, low, before;
    umulExtended(instances, each, high, low);
    ADD_TOGETHER(before, work[WN_WORK_TRIANGLES], low)
    high += carry_of(before, low);
    if (high != 0u) {
        atomicAdd(work[WN_WORK_TRIANGLES + 1u], high);
    }
}

void mark_position(uint mesh, uint list) {
    wn_batch_record batch = batches[meshes[mesh].batch];
    uint position = meshes[mesh].position, mask = position / WN_MASK_POSITIONS;
    atomicOr(work[mask_word(batch, list, mask)], 1u << position % WN_MASK_POSITIONS);
    for (uint node = mask + 1u; node * WN_MASK_POSITIONS < batch.size; node += node & -node) {
        atomicAdd(work[mask_word(batch, list, node) + 1u], 1u);
    }
}

// A level may have thousands of meshes, so the threads share out those of all the group's bins.
void list_draws(uint first_source, uint count) {
    uint lane = gl_LocalInvocationIndex;
    draws_before[lane] = WN_NONE;
    totals = 0u;
    barrier();
    if (count > 0u) {
        uint before = atomicAdd(totals, 1u << BIN_SHIFT | count);
        draws_before[before >> BIN_SHIFT] = bitfieldExtract(before, 0, int(BIN_SHIFT));
        first_sources[before >> BIN_SHIFT] = first_source;
    }
    barrier();
    uint total = bitfieldExtract(totals, 0, int(BIN_SHIFT));
    if (lane == 0u && total > 0u) {
        first_draw = atomicAdd(work[params.occupancy.draw_count_at], total);
    }
    barrier();
    for (uint nth = lane; nth < total; nth += THREADS) {
        uint bin = 0u;
        for (uint step = THREADS / 2u; step > 0u; step /= 2u) {
            bin += draws_before[bin + step] <= nth ? step : 0u;
        }
        uint source = first_sources[bin] + (nth - draws_before[bin]);
        draws[first_draw + nth].source = source;
        mark_position(mesh_of(source), list_of(source));
    }
    barrier();
}

// An idle thread takes part with no instances.
void take_bin(uint nth, bool busy) {
    uint bin = busy ? work[params.bins.occupied_at + WN_OCCUPIED_BINS + nth] : 0u;
    uint list = bin % list_count(), row = bin / list_count(), stride = max(params.bins.level_stride, 1u);
    uvec4 counts = busy ? instances_by_list(bin - list) : uvec4(0u);
    wn_level_record level = levels[row / stride * WN_MAX_LEVELS + row % stride];

    assign_range(bin - list, instances_between(counts, 0u, list) == 0u ? counts : uvec4(0u));
    add_triangles(counts[list], level.opaque_triangles);
    list_draws(list << WN_DRAW_LIST_SHIFT | level.first_mesh, as_drawn(counts)[list] > 0u ? level.opaque_count : 0u);
}

void main() {
    uint occupied = work[params.bins.occupied_at + WN_OCCUPIED_COUNT];
    if (thread_index() == 0u) {
        work[WN_WORK_CLUSTERS] = kept[WN_MAIN].count;
        work[params.bins.occupied_at + WN_OCCUPIED_LAST] = occupied;
    }
    FOR_EACH(i, last_draw_count) {
        fixed_commands[draws[i].command + 1u] = 0u;
    }
    // Neighbouring bins go to different workgroups, so that a few large models are spread too.
    uint groups = THREAD_COUNT / THREADS;
    for (uint first = group_index(); first < occupied; first += THREAD_COUNT) {
        uint nth = first + gl_LocalInvocationIndex * groups;
        take_bin(nth, nth < occupied);
    }
}

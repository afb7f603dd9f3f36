#version 450
// A thread for each opaque mesh. It updates the mesh's commands in the fixed list and, if it has
// instances, appends them to the compact lists, which keep that order and are what we submit.
#include "view/params.h"

layout(local_size_x = WN_GROUP_MESHES) in;

layout(std140, binding = 0) uniform Params { wn_commands_params params; };
layout(std430, binding = 0) readonly buffer Groups { wn_mesh_group groups[]; };
layout(std430, binding = 1) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 2) readonly buffer Work { uint work[]; };
layout(std430, binding = 3) writeonly buffer FixedCommands { uint fixed_commands[]; };
layout(std430, binding = 4) writeonly buffer CompactCommands { uint compact_commands[]; };
layout(std430, binding = 5) writeonly buffer Lists { uint lists[]; };
layout(std430, binding = 6) writeonly buffer Report { uint report[]; };

#include "gpu/dispatch.glsl"
#include "view/occupancy.glsl"
#include "view/tables.glsl"

shared uint earlier_draws[4]; // by list: in the batch's groups before this one

uint draws_in(uint group, uint list) {
    uint word = mask_word(group, list);
    return uint(bitCount(work[word]) + bitCount(work[word + 1u]));
}

// One thread's part of the draws in a range of groups: whole blocks, and the groups at either end.
uint some_draws_between(uint begin, uint end, uint list, uint lane) {
    uint first_block = divide_up(begin, WN_BLOCK_GROUPS), end_block = end / WN_BLOCK_GROUPS;
    uint head_end = min(first_block * WN_BLOCK_GROUPS, end);
    uint tail = max(end_block * WN_BLOCK_GROUPS, head_end);
    uint sum = begin + lane < head_end ? draws_in(begin + lane, list) : 0u;
    sum += tail + lane < end ? draws_in(tail + lane, list) : 0u;
    for (uint block = first_block + lane; block < end_block; block += WN_GROUP_MESHES) {
        sum += work[block_sum_word(block, list)];
    }
    return sum;
}

void sum_earlier_draws(uint first_group, uint group, uint lane) {
    if (lane < 4u) {
        earlier_draws[lane] = 0u;
    }
    barrier();
    for (uint list = 0u; list < list_count(); list++) {
        uint sum = some_draws_between(first_group, group, list, lane);
        if (sum != 0u) {
            atomicAdd(earlier_draws[list], sum);
        }
    }
    barrier();
}

uint draws_before(uint lane, uint list) {
    uint word = mask_word(group_index(), list), below = (1u << lane % 32u) - 1u;
    uvec2 mask = uvec2(work[word], work[word + 1u]) & (lane < 32u ? uvec2(below, 0u) : uvec2(~0u, below));
    return earlier_draws[list] + uint(bitCount(mask.x) + bitCount(mask.y));
}

void write_commands(wn_mesh_group group, uint lane) {
    uint index = group.first_mesh + lane, info = params.tables.infos + index * WN_MESH_INFO_WORDS;
    wn_mesh_record mesh = meshes[index];
    uvec4 counts = as_drawn(instances_by_list(mesh));
    uint first = counts != uvec4(0u) ? work[params.bins.starts_at + mesh.level_index * list_count()] : 0u;

    for (uint list = 0u, winding = 0u; winding < params.bins.windings; winding++) {
        uint start = first;
        for (uint subset = 0u; subset < params.bins.subsets; subset++, list++) {
            if (counts[list] > 0u) {
                uint draw = draws_before(lane, list);
                uint at = group.batch_first_mesh * list_count() + list * group.batch_size + draw;
                WRITE_COMMAND(compact_commands, at * WN_COMMAND_WORDS, mesh, counts[list], first)
                write_table_entry(table_of(group, params.tables.count, params.first_table + list), draw, mesh, info);
            }
            first += counts[list];
        }
        uint at = (group.batch_first_mesh + winding * group.batch_size + index) * WN_COMMAND_WORDS;
        fixed_commands[at + 1u] = first - start;
        fixed_commands[at + 4u] = start;
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint number = min(group_index(), params.occupancy.group_count - 1u);
    wn_mesh_group group = groups[number];
    uint before = group.batch_size > 0u ? group.first_mesh - group.batch_first_mesh : 0u;
    sum_earlier_draws(number - before / WN_GROUP_MESHES, number, lane);

    if (group.batch_size > 0u && lane < group.mesh_count) {
        write_commands(group, lane);
    }
    if (group.batch_size > 0u && before + group.mesh_count == group.batch_size && lane < list_count()) {
        uint table = table_of(group, params.tables.count, params.first_table + lane);
        lists[table + WN_TABLE_COUNT] = earlier_draws[lane] + draws_in(number, lane);
    }
    if (thread_index() < WN_REPORT_WORDS) {
        report[thread_index()] = work[thread_index()];
    }
}

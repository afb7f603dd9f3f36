#version 450
// A thread for each position whose mesh has changed writes all that a frame leaves alone: its
// commands in the fixed list, with no instances yet, their entries in its table, and the mesh's info.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_build_params params; };
layout(std430, binding = 0) readonly buffer Intervals { uvec2 intervals[]; };
layout(std430, binding = 1) readonly buffer Positions { uint positions[]; };
layout(std430, binding = 2) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 3) readonly buffer Batches { wn_batch_record batches[]; };
layout(std430, binding = 4) writeonly buffer FixedCommands { uint fixed_commands[]; };
layout(std430, binding = 5) writeonly buffer Lists { uint lists[]; };

#include "gpu/dispatch.glsl"
#include "scene/intervals.glsl"
#include "view/tables.glsl"

void main() {
    uint at = nth_in_intervals(min(thread_index(), params.count - 1u), params.interval_count);
    uint entry = positions[at];
    wn_mesh_record mesh = wn_mesh_record(vec4(0.0), 0u, 0u, 0, 0u, 0u, 0u, entry & ~WN_HOLE, 0u);
    if ((entry & WN_HOLE) == 0u) {
        mesh = meshes[entry];
    }
    wn_batch_record batch = batches[mesh.batch];
    // Else the entry lies in a batch's spare room, or where a batch was before it moved.
    uint position = at - batch.first;
    if (thread_index() >= params.count || position >= batch.size) {
        return;
    }
    uint info = params.tables.infos + at * WN_MESH_INFO_WORDS;
    write_mesh_info(info, mesh);

    // The table covers both halves, so that they can be drawn together or each by itself.
    uint table = table_of(batch, params.tables.count, 0u);
    for (uint winding = 0u; winding < params.windings; winding++) {
        WRITE_COMMAND(fixed_commands, fixed_command_of(batch, winding, position), mesh, 0u, 0u)
        write_table_entry(table, winding * batch.size + position, mesh, info);
    }
    if (position == 0u) {
        write_table_header(table, params.tables.instances, params.tables.instance_words, 0u);
    }
}

#version 450
// When the models have changed, a thread for each opaque mesh writes all that a frame leaves alone:
// the fixed list with no instances yet, its table, the mesh's info and the tables' headers.
#include "view/params.h"

layout(local_size_x = WN_GROUP_MESHES) in;

layout(std140, binding = 0) uniform Params { wn_build_params params; };
layout(std430, binding = 0) readonly buffer Groups { wn_mesh_group groups[]; };
layout(std430, binding = 1) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 2) writeonly buffer FixedCommands { uint fixed_commands[]; };
layout(std430, binding = 3) writeonly buffer Lists { uint lists[]; };

#include "gpu/dispatch.glsl"
#include "view/tables.glsl"

void main() {
    wn_mesh_group group = groups[min(group_index(), params.group_count - 1u)];
    if (group.batch_size == 0u || gl_LocalInvocationIndex >= group.mesh_count) {
        return;
    }
    uint index = group.first_mesh + gl_LocalInvocationIndex, draw = index - group.batch_first_mesh;
    uint info = params.tables.infos + index * WN_MESH_INFO_WORDS;
    wn_mesh_record mesh = meshes[index];
    write_mesh_info(info, mesh);

    // The table covers both halves, so that they can be drawn together or each by itself.
    uint table = table_of(group, params.tables.count, 0u);
    for (uint winding = 0u; winding < params.windings; winding++) {
        uint nth = winding * group.batch_size + draw;
        WRITE_COMMAND(fixed_commands, (2u * group.batch_first_mesh + nth) * WN_COMMAND_WORDS, mesh, 0u, 0u)
        write_table_entry(table, nth, mesh, info);
    }
    if (draw == 0u) {
        write_table_header(table, params.tables.instances, params.tables.instance_words, 0u);
        for (uint nth = params.first_table; nth < params.end_table; nth++) {
            write_table_header(table_of(group, params.tables.count, nth), params.tables.instances,
                               params.tables.instance_words, 0u);
        }
    }
}

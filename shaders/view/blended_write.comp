#version 450
// Many blended meshes, far to near and then sorted by batch, become commands.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_blended_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Counters { wn_blended_counters counters; };
layout(std430, binding = 1) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 2) readonly buffer BlendedMeshes { uint blended_meshes[]; };
layout(std430, binding = 3) writeonly buffer Lists { uint lists[]; };
layout(std430, binding = 4) writeonly buffer Report { wn_blended_counters report; };
#ifdef MODEL_STATS
layout(std430, binding = 5) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 6) writeonly buffer Rows { uint row_count, unused[3]; wn_level_row rows[]; };
#endif

#include "gpu/dispatch.glsl"
#include "view/blended_lists.glsl"
#ifdef MODEL_STATS
#include "view/blended_rows.glsl"
#endif

uint first_of(uint batch) {
    uint low = 0u, high = counters.commands;
    while (low < high) {
        uint middle = (low + high) / 2u;
        bool before = blended_meshes[middle] < batch;
        low = before ? middle + 1u : low;
        high = before ? high : middle;
    }
    return low;
}

void main() {
    if (thread_index() == 0u) {
        report = counters;
#ifdef MODEL_STATS
        row_count = counters.commands;
#endif
    }
    FOR_EACH(batch, params.blended.batch_count) {
        write_blended_header(batch, first_of(batch + 1u) - first_of(batch));
    }
    FOR_EACH(i, counters.commands) {
        uint at = 2u * params.array_words + blended_meshes[params.array_words + i] * WN_BLENDED_MESH_WORDS;
        uint batch = blended_meshes[i];
        write_blended_command(batch, i - first_of(batch), meshes[blended_meshes[at + 2u]],
                              blended_meshes[at], blended_meshes[at + 1u]);
#ifdef MODEL_STATS
        write_row(i, blended_meshes[at + 2u]);
#endif
    }
}

#version 450
// The whole blended pass in one workgroup, for up to WN_FEW_BLENDED commands. Each object, and then
// each mesh, finds its position by counting those that come before it.
#include "view/list_params.h"

layout(local_size_x = WN_FEW_BLENDED) in;

layout(std140, binding = 0) uniform Params { wn_blended_params params; };
layout(std140, binding = 1) uniform Camera { wn_camera_block camera; };
layout(std430, binding = 0) readonly buffer Counters { wn_blended_counters counters; };
layout(std430, binding = 1) readonly buffer Objects { wn_blended_object objects[]; };
layout(std430, binding = 2) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 3) readonly buffer Meshes { wn_mesh_record meshes[]; };
// Two threads may write a header in turn, and a barrier orders only coherent memory.
layout(std430, binding = 4) coherent writeonly buffer Lists { uint lists[]; };
layout(std430, binding = 5) writeonly buffer Report { wn_blended_counters report; };
layout(std430, binding = 6) readonly buffer Batches { wn_batch_record batch_records[]; };
#ifdef MODEL_STATS
layout(std430, binding = 7) writeonly buffer Rows { uint row_count, unused[3]; wn_level_row rows[]; };
#endif

#include "gpu/dispatch.glsl"
#include "view/aggregate.glsl"
#include "view/blended.glsl"
#include "view/blended_lists.glsl"
#ifdef MODEL_STATS
#include "view/blended_rows.glsl"
#endif

shared uint distances[WN_FEW_BLENDED], indices[WN_FEW_BLENDED], mesh_counts[WN_FEW_BLENDED];
// Near to far: each mesh's batch, and its object with its number in that object.
shared uint batches[WN_FEW_BLENDED], sources[WN_FEW_BLENDED];
shared uint mesh_total, triangles_low, triangles_high, vanished;

void rank_object(uint mine, uint count) {
    uint nearer = 0u;
    for (uint i = 0u; i < count; i++) {
        bool tied = distances[i] == distances[mine];
        nearer += (tied ? indices[i] > indices[mine] : distances[i] < distances[mine]) ? mesh_counts[i] : 0u;
    }
    wn_blended_object object = objects[mine];
    for (uint nth = 0u; nth < mesh_counts[mine]; nth++) {
        batches[nearer + nth] = batch_records[meshes[nth_blended_mesh(object, nth).mesh].batch].blended;
        sources[nearer + nth] = mine | nth << 16;
    }
    if (nearer >= params.blended.room && !has_opaque_meshes(object)) {
        atomicAdd(vanished, 1u);
    }
}

void write_mesh(uint mine, uint count) {
    uint farther = 0u, in_batch = 0u;
    for (uint i = 0u; i < count; i++) {
        farther += uint(batches[i] == batches[mine] && i > mine);
        in_batch += uint(batches[i] == batches[mine]);
    }
    BlendedMesh blended = nth_blended_mesh(objects[sources[mine] & 0xFFFFu], sources[mine] >> 16);
    wn_mesh_record mesh = meshes[blended.mesh];
    write_blended_command(batches[mine], farther, mesh, blended.object, blended.share);
    if (farther == 0u) {
        write_blended_header(batches[mine], in_batch);
    }
#ifdef MODEL_STATS
    write_row(mine, blended.mesh);
#endif
    uint triangles = mesh.index_count / 3u;
    atomicAdd(triangles_high, carry_of(atomicAdd(triangles_low, triangles), triangles));
}

void main() {
    uint count = counters.objects;
    if (thread_index() == 0u) {
        mesh_total = triangles_low = triangles_high = vanished = 0u;
    }
    barrier();
    FOR_EACH(i, count) {
        distances[i] = objects[i].distance_key;
        indices[i] = objects[i].index;
        mesh_counts[i] = blended_count(objects[i]);
        atomicAdd(mesh_total, mesh_counts[i]);
    }
    FOR_EACH(batch, params.blended.batch_count) {
        write_blended_header(batch, 0u);
    }
    memoryBarrierBuffer();
    barrier();
    FOR_EACH(i, count) {
        rank_object(i, count);
    }
    barrier();
    uint drawn = min(mesh_total, params.blended.room);
    FOR_EACH(i, drawn) {
        write_mesh(i, drawn);
    }
    barrier();
    if (thread_index() == 0u) {
        report = wn_blended_counters(count, drawn, triangles_low, triangles_high, vanished);
#ifdef MODEL_STATS
        row_count = drawn;
#endif
    }
}

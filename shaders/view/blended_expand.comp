#version 450
// From many objects near to far, each with the number of meshes before it, to the nearest meshes far
// to near. Their buffer holds each one's batch, then its number, and then by number the meshes.
#include "view/list_params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_blended_params params; };
layout(std430, binding = 0) buffer Counters { wn_blended_counters counters; };
layout(std430, binding = 1) readonly buffer Objects { wn_blended_object objects[]; };
layout(std430, binding = 2) readonly buffer Levels { wn_level_record levels[]; };
layout(std430, binding = 3) readonly buffer Meshes { wn_mesh_record meshes[]; };
layout(std430, binding = 4) readonly buffer Keys { uint nearer_meshes[]; };
layout(std430, binding = 5) readonly buffer Order { uint order[]; };
layout(std430, binding = 6) writeonly buffer BlendedMeshes { uint blended_meshes[]; };
layout(std430, binding = 7) readonly buffer Batches { wn_batch_record batches[]; };

#include "gpu/dispatch.glsl"
#include "view/aggregate.glsl"
#include "view/blended.glsl"

// Gives the triangles of those of its meshes that are drawn, in two words.
uvec2 expand(wn_blended_object object, uint nearer, uint drawn) {
    uvec2 triangles = uvec2(0u);
    for (uint nth = 0u, count = blended_count(object); nth < count && nearer + nth < drawn; nth++) {
        BlendedMesh blended = nth_blended_mesh(object, nth);
        uint number = drawn - 1u - (nearer + nth);
        uint at = 2u * params.array_words + number * WN_BLENDED_MESH_WORDS;
        blended_meshes[number] = batches[meshes[blended.mesh].batch].blended;
        blended_meshes[params.array_words + number] = number;
        blended_meshes[at] = blended.object;
        blended_meshes[at + 1u] = blended.share;
        blended_meshes[at + 2u] = blended.mesh;
        uint more = meshes[blended.mesh].index_count / 3u;
        triangles += uvec2(more, carry_of(triangles.x, more));
    }
    return triangles;
}

void main() {
    uint count = counters.objects, drawn = min(nearer_meshes[count], params.blended.room);
    if (thread_index() == 0u) {
        counters.commands = drawn;
    }
    FOR_EACH_TOGETHER(i, count) {
        uvec2 triangles = uvec2(0u);
        bool vanished = false;
        if (i < count) {
            wn_blended_object object = objects[order[i]];
            triangles = expand(object, nearer_meshes[i], drawn);
            vanished = nearer_meshes[i] >= drawn && !has_opaque_meshes(object);
        }
        uint before;
        ADD_TOGETHER(before, counters.triangles_low, triangles.x)
        triangles.y += carry_of(before, triangles.x);
        if (triangles.y != 0u) {
            atomicAdd(counters.triangles_high, triangles.y);
        }
        ADD_TOGETHER(before, counters.vanished, uint(vanished))
    }
}

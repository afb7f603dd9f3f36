#version 450
// Ends the steady order (see steady.glsl): a workgroup takes a chunk of buckets, writes their
// instances in order, and leaves the buckets empty for the next pass.
#include "view/list_params.h"

layout(local_size_x = WN_STEADY_THREADS) in;

layout(std140, binding = 0) uniform Params { wn_write_params params; };
layout(std430, binding = 0) readonly buffer Work { uint work[]; };
layout(std430, binding = 1) readonly buffer ChunkSums { uint chunk_sums[]; };
layout(std430, binding = 2) readonly buffer Nodes { uvec2 nodes[]; };
layout(std430, binding = 3) buffer Buckets { uint buckets[]; };
layout(std430, binding = 4) writeonly buffer Instances { uint instances[]; };
#ifdef FADE
layout(std430, binding = 5) readonly buffer History { wn_history history[]; };
#endif

#include "sort/group_scan.glsl"
#include "view/history.glsl"
#include "view/instances.glsl"
#include "view/steady.glsl"

// The objects in a chain whose keys are at most this one.
uint count_up_to(uint chain, uint key) {
    uint count = 0u;
    while (chain != 0u) {
        uvec2 node = nodes[chain - 1u];
        count += uint(steady_key(node.x) <= key);
        chain = node.y;
    }
    return count;
}

void write_chain(uint chain, uint size, uint first_instance) {
    for (uint next = chain; next != 0u;) {
        uvec2 node = nodes[next - 1u];
        uint object = node.x & ~SECOND;
        uint rank = size > 1u ? count_up_to(chain, steady_key(object)) - 1u : 0u;
        write_instance(first_instance + rank, object, fade_of(object, 0u), node.x != object);
        next = node.y;
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint begin = group_index() * buckets_in_chunk();
    uint end = min(begin + buckets_in_chunk(), instances_in_pass());
    if (begin >= end) {
        return;
    }
    uint written;
    group_scan(lane < group_index() ? chunk_sums[lane] : 0u, written);
    written += first_instance_of_pass();

    for (uint row = begin; row < end; row += WN_STEADY_THREADS) {
        uint chain = row + lane < end ? buckets[row + lane] : 0u;
        uint size = count_up_to(chain, WN_NONE), total;
        write_chain(chain, size, written + group_scan(size, total));
        written += total;
        if (chain != 0u) {
            buckets[row + lane] = 0u;
        }
    }
}

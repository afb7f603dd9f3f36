#version 450
// Writes the head of the queue straight into the readback ring: the number taken and the number
// left, then the changes.
#include "view/params.h"

// One workgroup, so that it can move the queue's head when all have read it.
layout(local_size_x = 256) in;

layout(std140, binding = 0) uniform Params { wn_queue_params params; };
layout(std430, binding = 0) coherent buffer Watched { wn_event_queue queue; wn_watch watched[]; };
layout(std430, binding = 1) writeonly buffer Chunk { wn_chunk_header header; wn_change changes[]; };

#include "gpu/dispatch.glsl"

void main() {
    uint head = queue.head, waiting = queue.count, taken = min(waiting, params.chunk_size);
    FOR_EACH(i, taken) {
        uint object = watched[(head + i) % params.queue_size].queued;
        uint state = watched[object].state & WN_STATE_MASK;
        watched[object].state = state;
        changes[i] = wn_change(object | state << 24, watched[object].generation, watched[object].changed);
    }
    memoryBarrierBuffer();
    barrier();

    if (thread_index() == 0u) {
        header = wn_chunk_header(taken, waiting - taken);
        queue.head = (head + taken) % params.queue_size;
        queue.count = waiting - taken;
    }
}

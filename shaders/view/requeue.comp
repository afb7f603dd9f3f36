#version 450
// The queue's ring has grown and was emptied; the objects' flags tell what it held.
#include "view/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_queue_params params; };
layout(std430, binding = 0) buffer Watched { wn_event_queue queue; wn_watch watched[]; };

#include "gpu/dispatch.glsl"

void main() {
    uint object = thread_index();
    if (object < params.queue_size && (watched[object].state & WN_STATE_QUEUED) != 0u) {
        uint entry = atomicAdd(queue.count, 1u);
        watched[entry].queued = object;
    }
}

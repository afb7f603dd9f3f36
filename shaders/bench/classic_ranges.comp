#version 450
// cull-twice, between its passes: one workgroup turns counts into ranges, and clears the counts.
#include "bench/plain_types.h"

const uint THREADS = 64u;
const uint RUN = (PLAIN_BINS + THREADS - 1u) / THREADS;
layout(local_size_x = 64) in;

layout(std430, binding = PLAIN_BINDING_COUNTERS) buffer Counters {
    uint counts[PLAIN_BINS];
    uint cursors[PLAIN_BINS];
};
layout(std430, binding = PLAIN_BINDING_COMMANDS) buffer Commands { plain_command commands[]; };

shared uint totals[THREADS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint first = thread * RUN;
    uint end = min(first + RUN, uint(PLAIN_BINS));

    uint total = 0u;
    for (uint bin = first; bin < end; bin++) {
        total += counts[bin];
    }
    totals[thread] = total;
    barrier();

    uint base = 0u;
    for (uint other = 0u; other < thread; other++) {
        base += totals[other];
    }
    for (uint bin = first; bin < end; bin++) {
        uint count = counts[bin];
        commands[bin].instance_count = count;
        commands[bin].base_instance = base;
        cursors[bin] = base;
        counts[bin] = 0u;
        base += count;
    }
}

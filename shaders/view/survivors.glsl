// Finding a thread's objects among the clusters that a pass kept.
#include "gpu/dispatch.glsl"

#define VERDICT(place) survivors[(place) / WN_CLUSTER_SLOTS].verdicts[(place) % WN_CLUSTER_SLOTS]

// The place of the pass's nth slot. The few threads past the last are not `busy`, and get a place
// in the first cluster to read. That keeps kernels free of an early return, after which Mesa's
// llvmpipe loads every uniform once for each thread.
uint nth_place(uint pass, uint nth, out bool busy) {
    busy = nth / WN_CLUSTER_SLOTS < kept[pass].count;
    uint survivor = busy ? nth / WN_CLUSTER_SLOTS : 0u;
    if (pass == WN_LATE) {
        survivor = survivors[survivor].late;
    }
    return survivor * WN_CLUSTER_SLOTS + nth % WN_CLUSTER_SLOTS;
}

uint slot_at(uint place) {
    return survivors[place / WN_CLUSTER_SLOTS].cluster * WN_CLUSTER_SLOTS + place % WN_CLUSTER_SLOTS;
}

// Writing the history.
#include "view/fades.glsl"

// An object among others that move or come and go may well be elsewhere before it is next looked
// at, as one from a pool is. No serial vouches for its history then.
void remember_object(uint slot, uint object, Fade fade, uint seen) {
    uint state = clusters[slot / WN_CLUSTER_SLOTS].state;
    bool settled = (state & ~WN_CLUSTER_FITTED) == WN_CLUSTER_SORTED;
    history[object] = wn_history(params.stamp, pack_fade(fade), seen, settled ? params.serial : 0u);
}

// An object of the slot's cluster has a level. Every thread that races here writes the same words.
void remember_cluster(uint slot) {
    uint cluster = slot / WN_CLUSTER_SLOTS;
    history[params.clusters_at + cluster].found = params.stamp;
    history[params.clusters_at + cluster - cluster % WN_REGION_CLUSTERS].seen = params.stamp;
}

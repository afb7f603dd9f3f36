// Writing the history.
#include "view/fades.glsl"

void remember_object(uint object, Fade fade, uint seen) {
    history[object] = wn_history(params.stamp, pack_fade(fade), seen, params.serial);
}

// An object of the slot's cluster has a level. Every thread that races here writes the same words.
void remember_cluster(uint slot) {
    uint cluster = slot / WN_CLUSTER_SLOTS;
    history[params.clusters_at + cluster].found = params.stamp;
    history[params.clusters_at + cluster - cluster % WN_REGION_CLUSTERS].seen = params.stamp;
}

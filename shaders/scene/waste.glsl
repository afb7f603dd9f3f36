// How much worse a cluster is than a sort would make it.
#include "scene/layout.h"

// Its box's longest side over what that should be. `width` is 0 in a scene that was never sorted.
float growth_of(float side, uint state, float sorted_side, float width) {
    float usual = (state & WN_CLUSTER_SORTED) != 0u ? max(sorted_side, width / 4.0) : 1.5 * width;
    return usual > 0.0 ? min(side / usual, 1e3) : 1e3;
}

// Its objects came one after another, but from all over.
bool is_stray(float growth, uint state) {
    return (state & WN_CLUSTER_SORTED) == 0u && growth > 3.0;
}

// Not every try finds a home, so more strays are tried than arrive.
uint retries_for(uint new_strays) {
    return (new_strays + new_strays / 8u + WN_CLUSTER_SLOTS - 1u) / WN_CLUSTER_SLOTS;
}

// In slots that a view tests for nothing. A scene that keeps changing is allowed some growth and
// some vacant slots, since a sort would not be rid of them for long.
uint waste_of(uint objects, float growth, uint state) {
    float swollen = max(growth - 2.0, 0.0) / 8.0;
    float thinned = max(0.75 - float(objects) / float(WN_CLUSTER_SLOTS), 0.0) / 4.0;
    float mixed = (state & WN_CLUSTER_MIXED) != 0u ? 0.25 : 0.0;
    return uint(float(WN_CLUSTER_SLOTS) * min(swollen + thinned + mixed, 1.0));
}

// The same for a scene at rest, in which every difference from a fresh load counts. A fresh load
// has one zone, so all that was sorted apart from the still objects differs.
uint wear_of(uint objects, float growth, uint state, bool in_still_zone) {
    bool apart = !in_still_zone && (state & WN_CLUSTER_SORTED) != 0u;
    bool worn = (state & (WN_CLUSTER_WORN | WN_CLUSTER_SORTED)) != WN_CLUSTER_SORTED;
    float share = apart ? 1.0 : worn ? max(growth - 1.0, 0.25) : 0.0;
    uint vacant = WN_CLUSTER_SLOTS - objects;
    return min(vacant + uint(float(WN_CLUSTER_SLOTS) * min(share, 1.0)), WN_CLUSTER_SLOTS);
}

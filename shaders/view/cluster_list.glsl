// Adding clusters to a pass's list, which sizes the dispatches over it.
#include "gpu/dispatch.glsl"
#include "view/aggregate.glsl"

#define RAISE(dispatch, groups) { \
        uvec3 size_ = dispatch_for(groups); \
        atomicMax(dispatch.x, size_.x); \
        if (size_.y > 1u) { \
            atomicMax(dispatch.y, size_.y); \
        } \
    }

// Gives a wanted cluster its number in the list. In uniform control flow.
uint append_cluster(uint pass, bool wanted) {
    uint nth;
    ADD_TOGETHER(nth, kept[pass].count, uint(wanted))
    // Every eighth cluster asks for eight; the few groups too many find nothing to do.
    if (wanted && nth % 8u == 0u) {
        RAISE(kept[pass].per_slot, nth + 8u)
        RAISE(kept[pass].per_run, (nth + 8u) / kept[pass].run)
    }
    return nth;
}

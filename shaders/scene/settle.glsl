// Stores an object's new sphere. One that drifts out of its cluster's box stretches it. One that
// jumps out, or starts to move among still objects, goes to a free cluster. Needs Clusters, Tags
// and Models.
#include "scene/reach.glsl"
#include "scene/slot_map.glsl"
#include "scene/sphere.glsl"

const float RESIZED = 0.25; // of its radius

struct Change {
    float reach;
    bool fits;    // its cluster's box and reach
    bool jumped;  // by more than a cluster's width, or out of hiding
    bool drifted; // by less
    bool starts_moving, resized;
};

// `link` is as the record has it now. `moved`: it has the same model as before.
Change change_to(Link link, vec4 sphere, bool moved) {
    vec4 old = unpacked(SPHERE(link.slot));
    Box box = corners_of(clusters[link.slot / WN_CLUSTER_SLOTS].box);
    float stride = distance(old.xyz, sphere.xyz);
    bool shown = sphere.w != 0.0, ordered = shown && upkeep.width > 0.0;

    Change change;
    change.reach = reach_of(sphere, link.bits);
    change.fits = !shown || (box_holds(box, sphere) && change.reach <= box.reach);
    change.jumped = ordered && (old.w == 0.0 || !(stride <= upkeep.width || upkeep.carried));
    change.drifted = ordered && moved && !change.jumped && stride > 0.0;
    change.starts_moving = change.drifted && (link.bits & WN_LINK_MOVER) == 0u;
    change.resized = !moved || abs(abs(sphere.w) - abs(old.w)) > RESIZED * abs(old.w);
    return change;
}

// Most changes need no more than the new sphere in the old slot.
bool is_slight(Change change) {
    return change.fits && !change.jumped && !change.starts_moving && !change.resized;
}

// What an object that keeps its slot does to its cluster.
void disturb(uint slot, Change change, uint state, bool among_still) {
    uint marks = WN_CLUSTER_WORN | (among_still ? WN_CLUSTER_MIXED : 0u);
    if ((state & marks) != marks) {
        atomicOr(clusters[slot / WN_CLUSTER_SLOTS].state, marks);
    }
    if (change.jumped) {
        atomicOr(MASK(unkeyed, slot), bit_of(slot)); // a sort in progress has it in the wrong place
    }
    if (!change.fits) {
        mark_stale(slot / WN_CLUSTER_SLOTS, change.reach);
    }
}

void leave_or_stay(uint object, Link link, vec4 sphere, Change change) {
    uint state = clusters[link.slot / WN_CLUSTER_SLOTS].state, taken = WN_NONE;
    bool among_still = change.drifted &&
                       (state & (WN_CLUSTER_SORTED | WN_CLUSTER_MOVERS)) == WN_CLUSTER_SORTED;
    if (change.starts_moving) {
        set_bits(object, link.bits | WN_LINK_MOVER);
    }
    if (change.jumped ? !change.fits : among_still) {
        // When a great many start to move, a sort parts them sooner than they could all leave.
        uint spare = upkeep.store.cluster_count * WN_CLUSTER_SLOTS - upkeep.store.opened;
        taken = claim_next(change.jumped ? 0u : spare / 2u);
    }
    if (taken != WN_NONE) {
        arrive(taken, tag_at(link.slot), sphere, change.reach, false);
        set_slot(object, taken);
        vacate(link.slot);
    } else {
        SPHERE(link.slot) = widened(sphere);
        disturb(link.slot, change, state, among_still);
    }
}

void settle(uint object, Link link, vec4 sphere, bool moved) {
    Change change = change_to(link, sphere, moved);
    if (is_slight(change)) {
        SPHERE(link.slot) = widened(sphere);
    } else {
        leave_or_stay(object, link, sphere, change);
    }
}

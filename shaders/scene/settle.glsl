// Stores an object's new sphere. One that drifts out of its cluster's box stretches it. One that
// jumps out, or starts to move among still objects, goes to a free cluster. Needs Clusters, Tags and
// Models.
#include "scene/reach.glsl"
#include "scene/slot_map.glsl"
#include "scene/sphere.glsl"

const float RESIZED = 0.25; // of its radius

void leave_or_stay(uint object, uint slot, vec4 sphere, float reach, bool fits, bool jumped,
                   bool drifted) {
    uint cluster = slot / WN_CLUSTER_SLOTS, state = clusters[cluster].state;
    bool among_still = drifted && (state & (WN_CLUSTER_SORTED | WN_CLUSTER_MOVERS)) == WN_CLUSTER_SORTED;

    uint taken = WN_NONE;
    if (jumped ? !fits : among_still) {
        // When a great many start to move, a sort parts them sooner than they could all leave.
        uint spare = params.store.cluster_count * WN_CLUSTER_SLOTS - params.store.opened;
        taken = claim_next(jumped ? 0u : spare / 2u);
    }
    if (taken != WN_NONE) {
        arrive(taken, tag_at(slot), sphere, reach, false);
        vacate(slot);
        return;
    }

    SPHERE(slot) = sphere;
    uint marks = WN_CLUSTER_WORN | (among_still ? WN_CLUSTER_MIXED : 0u);
    if ((state & marks) != marks) {
        atomicOr(clusters[cluster].state, marks);
    }
    if (jumped) {
        atomicOr(MASK(unkeyed, slot), bit_of(slot)); // a sort in progress has it in the wrong place
    }
    if (!fits) {
        mark_stale(cluster, reach);
    }
}

// `link` is as the record has it now. `moved`: it has the same model as before.
void settle(uint object, Link link, vec4 sphere, bool moved) {
    vec4 old = SPHERE(link.slot);
    Box box = corners_of(clusters[link.slot / WN_CLUSTER_SLOTS].box);
    float reach = reach_of(sphere, link.bits), width = ordering.width;
    float stride = distance(old.xyz, sphere.xyz);

    bool shown = sphere.w != 0.0, ordered = shown && width > 0.0;
    bool fits = !shown || (box_holds(box, sphere) && reach <= box.reach);
    bool jumped = ordered && (old.w == 0.0 || !(stride <= width));
    bool drifted = ordered && moved && !jumped && stride > 0.0;
    bool starts_moving = drifted && (link.bits & WN_LINK_MOVER) == 0u;
    bool resized = !moved || abs(abs(sphere.w) - abs(old.w)) > RESIZED * abs(old.w);

    if (fits && !jumped && !starts_moving && !resized) {
        SPHERE(link.slot) = sphere;
    } else {
        if (starts_moving) {
            set_bits(object, link.bits | WN_LINK_MOVER);
        }
        leave_or_stay(object, link.slot, sphere, reach, fits, jumped, drifted);
    }
}

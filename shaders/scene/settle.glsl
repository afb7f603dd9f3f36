// Stores an object's new sphere. Boxes are fixed between sorts, so an object that leaves its
// cluster's box moves to the loose section, where it is always tested. Needs Clusters, Tags and
// Models.
#include "scene/slot_map.glsl"
#include "scene/sphere.glsl"

// Where the sorted slots end, and those of the sort in progress.
struct SortEnds {
    uint sorted, sorting;
};

// Call it before any return, after which Mesa's llvmpipe would load these once for each thread.
SortEnds sort_ends() {
    return SortEnds(ordering.sections.sorted_end, ordering.sort_end);
}

bool fits_its_box(uint slot, vec4 sphere) {
    Box box = corners_of(clusters[slot / WN_CLUSTER_SLOTS].box);
    Box own = box_around(sphere);
    return all(greaterThanEqual(own.low, box.low)) && all(lessThanEqual(own.high, box.high));
}

uint count_vacancy() {
#ifdef WN_SUBGROUPS
    uvec4 askers = subgroupBallot(true);
    uint first = 0u;
    if (subgroupElect()) {
        first = atomicAdd(ordering.sections.vacated, subgroupBallotBitCount(askers));
    }
    return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(askers);
#else
    return atomicAdd(ordering.sections.vacated, 1u);
#endif
}

uint take_loose_slot() {
    if (ordering.sections.vacated >= params.store.spare) {
        return WN_NONE;
    }
    uint vacated = count_vacancy();
    if (vacated >= params.store.spare) {
        atomicMin(ordering.sections.vacated, params.store.spare);
        return WN_NONE;
    }
    return params.store.opened + vacated;
}

// Leaves a cluster and its region with no bounds. Every thread that races here writes the same words.
void unbound(uint cluster) {
    clusters[cluster].box.reach = -1.0;
    clusters[cluster - cluster % WN_REGION_CLUSTERS].region.reach = -1.0;
    ordering.sections.outgrown = 1u;
}

// An object that `starts_moving` should leave its still neighbours even if it fits.
void settle(SortEnds ends, uint object, uint slot, vec4 sphere, bool starts_moving) {
    bool sorted = slot < ends.sorted;
    bool outside = sorted && !fits_its_box(slot, sphere);
    // The sort in progress would put a loose object that jumps among its old neighbours.
    bool jumped = !sorted && slot < ends.sorting &&
                  distance(sphere.xyz, SPHERE(slot).xyz) > ordering.jump;

    if (sphere.w != 0.0 && (outside || jumped || (starts_moving && sorted))) {
        uint loose = take_loose_slot();
        if (loose != WN_NONE) {
            set_tag(loose, tag_at(slot));
            vacate(slot);
            set_slot(object, loose);
            slot = loose;
        } else if (outside && clusters[slot / WN_CLUSTER_SLOTS].box.reach >= 0.0) {
            unbound(slot / WN_CLUSTER_SLOTS);
        }
    }
    SPHERE(slot) = sphere;
}

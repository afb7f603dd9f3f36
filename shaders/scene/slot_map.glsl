// Taking and leaving slots. Needs Clusters and Tags.
//
// No thread takes a slot that another vacates in the same launch, since their writes could cross.
// Tickets stand for slots that were free at the last survey. Any other slot is taken only by a
// launch that vacates none, or by rehome.comp, which takes from sorted clusters and vacates the rest.
#include "scene/links.glsl"
#include "scene/slots.glsl"
#include "scene/tags.glsl"
#include "scene/tickets.glsl"

// The word of one of a cluster's masks that has a slot's bit.
#define MASK(mask, slot) clusters[(slot) / WN_CLUSTER_SLOTS].mask[(slot) / 32u % 2u]
#define REGION_BOX(cluster) clusters[(cluster) - (cluster) % WN_REGION_CLUSTERS].region

uint bit_of(uint slot) {
    return 1u << slot % 32u;
}

// Some of the 32 slots that share a word of the masks.
struct Slots {
    uint first, bits;
};

Slots only(uint slot) {
    return Slots(slot - slot % 32u, bit_of(slot));
}

// WN_NONE if there are none.
uint lowest(Slots slots) {
    return slots.bits != 0u ? slots.first + uint(findLSB(slots.bits)) : WN_NONE;
}

void set_tag(uint slot, Tag tag) {
    NAMES(slot) = widened(uvec2(tag.model, tag.object));
    DETAILS(slot) = widened(uvec2(tag.layers, tag.born));
}

// The slot still names the object that left it.
void vacate(uint slot) {
    SPHERE(slot) = widened(vec4(0.0));
    DETAILS(slot) = widened(uvec2(0u));
    atomicAnd(MASK(occupied, slot), ~bit_of(slot));
}

bool box_holds(Box box, vec4 sphere) {
    Box own = box_around(sphere);
    return all(greaterThanEqual(own.low, box.low)) && all(lessThanEqual(own.high, box.high));
}

// Leaves a cluster and its region unbounded until the next survey, and raises the cluster's reach.
void mark_stale(uint cluster, float reach) {
    uint had = clusters[cluster].box.reach;
    uint wanted = max(had & ~WN_STALE, floatBitsToUint(reach)) | WN_STALE;
    if (wanted != had) {
        atomicMax(clusters[cluster].box.reach, wanted);
        REGION_BOX(cluster).reach = WN_STALE;
    }
}

// Fills a slot that this thread has claimed, or that a sort gave it. The caller links the object.
void fill_slot(uint slot, Tag tag, vec4 sphere) {
    set_tag(slot, tag);
    SPHERE(slot) = widened(sphere);
}

// Tells a cluster that objects have arrived between sorts.
void announce(Slots slots, float reach, bool fits) {
    uint cluster = slots.first / WN_CLUSTER_SLOTS;
    atomicOr(MASK(unkeyed, slots.first), slots.bits);
    // Every thread that races here writes the same words.
    if (clusters[cluster].box.touched != upkeep.store.clock) {
        clusters[cluster].box.touched = upkeep.store.clock;
        REGION_BOX(cluster).touched = upkeep.store.clock;
    }
    if (cluster >= upkeep.fresh && cluster >= ordering.used) {
        atomicMax(ordering.used, cluster + 1u);
    }
    if (!fits) {
        mark_stale(cluster, reach);
    }
}

void arrive(uint slot, Tag tag, vec4 sphere, float reach, bool fits) {
    fill_slot(slot, tag, sphere);
    announce(only(slot), reach, fits);
}

// Any of a cluster's vacant slots, or WN_NONE.
uint claim_in(uint cluster) {
    uvec2 full = uvec2(clusters[cluster].occupied[0], clusters[cluster].occupied[1]);
    while (full != uvec2(~0u)) {
        uint word = uint(full.x == ~0u);
        uint slot = cluster * WN_CLUSTER_SLOTS + 32u * word + uint(findLSB(~full[word]));
        uint before = atomicOr(MASK(occupied, slot), bit_of(slot));
        if ((before & bit_of(slot)) == 0u) {
            return slot;
        }
        full = word == 0u ? uvec2(before, full.y) : uvec2(full.x, before);
    }
    return WN_NONE;
}

// The slots of `count` tickets that share a word; fewer or none if the free clusters have run out.
Slots claim_tickets(uint ticket, uint count) {
    uint cluster = cluster_of_ticket(ticket);
    Slots slots = Slots(cluster * WN_CLUSTER_SLOTS + (ticket & 32u), 0u);
    if (cluster < upkeep.store.cluster_count) {
        uint wanted = ~0u >> 32u - count << ticket % 32u;
        slots.bits = wanted & ~atomicOr(MASK(occupied, slots.first), wanted);
    }
    return slots;
}

// For an object that has no slot, where the free clusters have run out. A fifth of all slots are
// vacant, so random tries soon find one; after many, it goes through the clusters in turn.
Slots claim_any(uint seed) {
    uint slot = WN_NONE, random = seed, cluster = 0u, unused;
    for (uint tries = 0u; slot == WN_NONE; tries++) {
        random = (random ^ random >> 15) * 0x2C1B3C6Du + 0x9E3779B9u;
        uint next = cluster + 1u < upkeep.store.cluster_count ? cluster + 1u : 0u;
        umulExtended(random, upkeep.store.cluster_count, cluster, unused);
        cluster = tries < 64u ? cluster : next;
        slot = claim_in(cluster);
    }
    return only(slot);
}

uint draw_ticket() {
#ifdef WN_SUBGROUPS
    uvec4 askers = subgroupBallot(true);
    uint first = 0u;
    if (subgroupElect()) {
        first = atomicAdd(ordering.tickets, subgroupBallotBitCount(askers));
    }
    uint drawn = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(askers);
#else
    uint drawn = atomicAdd(ordering.tickets, 1u);
#endif
    return drawn + upkeep.store.birth_tickets;
}

// The next slot of the free clusters, unless no more than `keeping` slots are left in them.
uint claim_next(uint keeping) {
    uint free_clusters = upkeep.free_count + (upkeep.store.cluster_count - upkeep.fresh);
    uint slot = WN_NONE;
    if (tickets_taken() + keeping < free_clusters * WN_CLUSTER_SLOTS) {
        slot = lowest(claim_tickets(draw_ticket(), 1u));
    }
    return slot;
}

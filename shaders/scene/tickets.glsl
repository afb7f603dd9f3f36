// A ticket is a place in the run of free slots: those of the free list's clusters, and then those
// of all clusters from `fresh` on. Needs Clusters.

// What no launch changes while it takes slots, read once. GPU compilers see through the copy;
// llvmpipe would fetch each of these thread by thread wherever a loop or a branch reads it.
struct Upkeep {
    wn_store_params store;
    uint free_count, fresh, free_list;
    float width;
    bool carried;
};

Upkeep upkeep = Upkeep(params.store, ordering.free_count, ordering.fresh, ordering.free_list,
                       ordering.width, ordering.carried != 0u);

uint tickets_taken() {
    return ordering.tickets + upkeep.store.birth_tickets;
}

// It may be past the clusters that there are.
uint cluster_of_ticket(uint ticket) {
    uint nth = ticket / WN_CLUSTER_SLOTS;
    uint listed = clusters[nth < upkeep.free_count ? nth : 0u].lists[upkeep.free_list];
    return nth < upkeep.free_count ? listed : upkeep.fresh + (nth - upkeep.free_count);
}

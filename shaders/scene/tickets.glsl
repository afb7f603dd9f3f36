// A ticket is a place in the run of free slots: those of the free list's clusters, and then those
// of all clusters from `fresh` on. Needs Clusters.

uint tickets_taken() {
    return ordering.tickets + params.store.birth_tickets;
}

// It may be past the clusters that there are.
uint cluster_of_ticket(uint ticket) {
    uint nth = ticket / WN_CLUSTER_SLOTS, listed = ordering.free_count;
    uint from_list = clusters[nth < listed ? nth : 0u].free[ordering.free_list];
    return nth < listed ? from_list : ordering.fresh + (nth - listed);
}

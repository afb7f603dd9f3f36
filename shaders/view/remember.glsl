// Notes in the history that an object of the slot's cluster has a level. Every thread that races
// here writes the same words.
void remember_cluster(uint slot) {
    uint cluster = slot / WN_CLUSTER_SLOTS;
    history[params.clusters_at + cluster].found = params.stamp;
    history[params.clusters_at + cluster - cluster % WN_REGION_CLUSTERS].seen = params.stamp;
}

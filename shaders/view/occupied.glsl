// The bins that have instances are listed, so that later kernels need not look at the others.

// `first`: this thread took the bin's rank 0.
void note_bin(uint bin, bool first) {
    if (first) {
        uint nth = atomicAdd(work[params.bins.occupied_at + WN_OCCUPIED_COUNT], 1u);
        nth = min(nth, WN_OCCUPIED_ROOM(params.bins) - 1u);
        work[params.bins.occupied_at + WN_OCCUPIED_BINS + nth] = bin;
    }
}

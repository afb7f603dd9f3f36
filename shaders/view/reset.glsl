// What a pass's first kernel does for the others: it zeroes their counters. Of the bins, which are
// many, it zeroes only those that the last pass listed.
#include "gpu/dispatch.glsl"

void reset_work(wn_reset_params reset) {
    FOR_EACH(i, reset.zeroed_words) {
        work[reset.zeroed_at + i] = 0u;
    }
    uint occupied = work[reset.occupied_at + WN_OCCUPIED_LAST];
    bool listed = occupied <= WN_OCCUPIED_ROOM(reset);
    FOR_EACH(i, occupied) {
        work[reset.counts_at + (listed ? work[reset.occupied_at + WN_OCCUPIED_BINS + i] : i)] = 0u;
    }
}

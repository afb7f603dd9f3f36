#include "streaming/voxel_memory.h"

#include <math.h>

#define COARSENING_FACTOR 1.1

/* The world's part grows with its edits, so the room for quads is found anew for each update. */
wn_result wn_measure_room(wn_memory_cap *cap, wn_voxel_world *world, size_t own_bytes) {
    wn_voxel_world_stats stats = {.struct_size = sizeof stats};
    WN_TRY(wn_voxel_world_read_stats(world, &stats));
    const size_t fixed = (size_t)stats.max_bytes + own_bytes;
    if (fixed < cap->fixed_bytes) {
        cap->short_at = -INFINITY;
    }
    cap->fixed_bytes = fixed;
    cap->room_bytes = cap->max_bytes - WN_MIN(fixed, cap->max_bytes);
    return WN_OK;
}

wn_result wn_no_room(const wn_memory_cap *cap) {
    return WN_FAIL(
        WN_ERROR_LIMIT,
        "max_bytes (%zu) leaves too little for quads: the threads, the world's cache and "
        "its unsaved edits take %zu",
        cap->max_bytes, cap->fixed_bytes);
}

wn_result wn_coarsen(wn_memory_cap *cap, wn_levels *levels) {
    cap->short_at = levels->travelled;
    if (levels->coarsening > levels->reach * (1 << WN_ROOT_LEVEL)) { /* nothing is split */
        return wn_no_room(cap);
    }
    levels->coarsening *= COARSENING_FACTOR;
    levels->visit_all = levels->unfinished = true;
    return WN_OK;
}

/* Detail returns only after the eye has moved, or it would come and go for ever. */
void wn_refine_if_there_is_room(const wn_memory_cap *cap, wn_levels *levels, size_t used) {
    if (levels->coarsening == 1 || levels->unfinished ||
        levels->travelled < cap->short_at + 2 * WN_VOXEL_SIDE) {
        return;
    }
    if (used < cap->room_bytes / 3 * 2) {
        const double factor = used < cap->room_bytes / 8 ? 2 : COARSENING_FACTOR;
        levels->coarsening = fmax(levels->coarsening / factor, 1);
        levels->visit_all = levels->unfinished = true;
    }
}

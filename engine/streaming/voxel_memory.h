/* Holding the cap: when a claim is refused, every level draws in a little nearer to the eye. */
#ifndef WN_STREAMING_VOXEL_MEMORY_H
#define WN_STREAMING_VOXEL_MEMORY_H

#include "streaming/voxel_levels.h"

typedef struct wn_memory_cap {
    size_t max_bytes;
    size_t fixed_bytes, room_bytes; /* its two parts */
    double short_at;                /* how far the eye had travelled when memory was last short */
} wn_memory_cap;

/* `own_bytes` are those of the stream and its threads. */
wn_result wn_measure_room(wn_memory_cap *cap, wn_voxel_world *world, size_t own_bytes);
/* Fails with WN_ERROR_LIMIT, saying where the memory goes. */
wn_result wn_no_room(const wn_memory_cap *cap);
wn_result wn_coarsen(wn_memory_cap *cap, wn_levels *levels);
void wn_refine_if_there_is_room(const wn_memory_cap *cap, wn_levels *levels, size_t used);

#endif

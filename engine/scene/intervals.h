/* Lists of intervals of indices: the parts of an array that a buffer lacks, or the items that a
 * launch is to visit. */
#ifndef WN_SCENE_INTERVALS_H
#define WN_SCENE_INTERVALS_H

#include "base/heap.h"
#include "gpu/buffer.h"

typedef struct wn_interval {
    uint32_t first, end;
} wn_interval;

typedef WN_ARRAY(wn_interval) wn_intervals;

/* Joins the interval to the last one if they touch. False if it needs room that the list lacks. */
bool wn_intervals_try_add(wn_intervals *list, uint32_t first, uint32_t count);
wn_result wn_intervals_add(wn_heap *heap, wn_intervals *list, uint32_t first, uint32_t count);
/* Sorts them, and joins those that are at most `gap` apart. */
void wn_intervals_join(wn_intervals *list, uint32_t gap);

/* Copies these items of an array to their places in its buffer, and empties the list. */
wn_result wn_intervals_upload(wn_context *context, wn_intervals *list, const void *items,
                              size_t item_size, wn_storage buffer);

/* The same, after making the buffer long enough for `count` items, and at least one. */
wn_result wn_intervals_send(wn_context *context, wn_intervals *list, const void *items,
                            size_t item_size, size_t count, wn_storage *buffer, const char *label);

/* A launch's items, for shaders/scene/intervals.glsl. */
typedef struct wn_pushed_intervals {
    wn_range range; /* of the upload ring */
    uint32_t count, items;
} wn_pushed_intervals;

/* At least one interval, none from `end` on. Those that are too many for one push, or that hold
 * more than `end` items, give way to one from 0 to `end`. So does NULL. */
wn_result wn_intervals_push(wn_context *context, const wn_interval *intervals, size_t count,
                            uint32_t end, wn_pushed_intervals *pushed);

#endif

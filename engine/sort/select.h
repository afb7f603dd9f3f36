/* Finding the highest few without sorting the rest. */
#ifndef WN_SORT_SELECT_H
#define WN_SORT_SELECT_H

#include "gpu/buffer.h"

/* The k highest scores all lie in the k runs with the highest maxima, ties or not. */
typedef struct wn_select_runs {
    uint32_t bits, count; /* there are `count` runs, of 2^bits scores */
    bool fit_one_group;   /* sort/group_select.glsl is the faster way */
} wn_select_runs;

/* The runs that leave least to read: every run's maximum, then the best k runs. */
wn_select_runs wn_select_runs_for(uint32_t count, uint32_t k);

/* As wn_select. `chosen` is packed, with room for 1 + min(k, count) words. */
wn_result wn_select_highest(wn_context *context, wn_host_array scores, uint32_t count, uint32_t k,
                            wn_host_array chosen);
/* Compiles all that it can run. */
wn_result wn_select_highest_compile(wn_context *context);

#endif

/* How many items a job has, when perhaps only the GPU knows. */
#ifndef WN_SORT_COUNT_H
#define WN_SORT_COUNT_H

#include "gpu/context.h"

/* If `gpu` has a buffer, the uint32 at that word of it lowers `most`. */
typedef struct wn_count {
    uint32_t most;
    wn_range gpu;
    uint32_t word;
} wn_count;

/* For sort/count.glsl: the block `Counter`, and the parameters `most` and `count_word`. A kernel's
 * every block needs a buffer, so one that it reads anyway stands in for a count that the GPU does
 * not lower. */
wn_range wn_count_binding(wn_count count, wn_range stand_in);
uint32_t wn_count_word(wn_count count);
#define WN_COUNT_PARAMS(count) .most = (count).most, .count_word = wn_count_word(count)

enum { WN_DISPATCH_WORDS = 3 };

/* The two fields of a wn_launch that say how large it is. */
typedef struct wn_spread {
    size_t groups;
    wn_range indirect;
} wn_spread;

#define WN_SPREAD(spread) .groups = (spread).groups, .indirect = (spread).indirect

/* One workgroup for each `per_group` items of the lowered count, and at least one. `arguments` is
 * room for WN_DISPATCH_WORDS. */
wn_result wn_count_spread(wn_context *context, wn_count count, uint32_t per_group,
                          wn_range arguments, wn_spread *spread);
wn_result wn_count_spread_compile(wn_context *context);

/* WN_ERROR_LIMIT if the driver cannot launch this many, which it would not say of an indirect
 * launch. */
wn_result wn_check_groups(const wn_context *context, size_t groups);

#endif

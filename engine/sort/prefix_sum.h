/* Turning counts into offsets. */
#ifndef WN_SORT_PREFIX_SUM_H
#define WN_SORT_PREFIX_SUM_H

#include "sort/count.h"

/* Replaces each uint32 with the sum of those before it, and stores the total at values[count], so
 * `values` holds count.most + 1 words. Sums wrap. The GPU's count must lie outside those words. */
wn_result wn_prefix_sum(wn_context *context, wn_range values, wn_count count);

/* Compiles and allocates for a sum of `most`, ahead of a change that must not fail half-way. */
wn_result wn_prefix_sum_prepare(wn_context *context, uint32_t most);
/* Compiles all that a sum of any count can run. */
wn_result wn_prefix_sum_compile(wn_context *context);

#endif

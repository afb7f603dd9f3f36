#include "sort/prefix_sum.h"

#include "gpu/context.h"
#include "shaders/sort/params.h"
#include "sort/scratch.h"

#include "embedded/sort/sum_offsets.comp.h"
#include "embedded/sort/sum_tiles.comp.h"

static const wn_kernel sum_tiles = WN_KERNEL(sort_sum_tiles_comp);
static const wn_kernel sum_offsets = WN_KERNEL(sort_sum_offsets_comp);

static wn_result take_scratch(wn_context *context, uint32_t most, wn_range *totals,
                              wn_range *arguments) {
    const wn_scratch_part parts[] = {{totals, most / WN_SUM_TILE + 1},
                                     {arguments, WN_DISPATCH_WORDS}};
    return wn_scratch(context, WN_SCRATCH_SUM, parts, WN_COUNT_OF(parts));
}

wn_result wn_prefix_sum_compile(wn_context *context) {
    WN_TRY(wn_count_spread_compile(context));
    WN_TRY(wn_kernel_compile(context, &sum_tiles, 0));
    return wn_kernel_compile(context, &sum_offsets, 0);
}

wn_result wn_prefix_sum_prepare(wn_context *context, uint32_t most) {
    if (most > WN_SUM_TILE) {
        WN_TRY(wn_kernel_compile(context, &sum_tiles, 0));
    }
    WN_TRY(wn_kernel_compile(context, &sum_offsets, 0));
    wn_range totals, arguments;
    return take_scratch(context, most, &totals, &arguments);
}

wn_result wn_prefix_sum(wn_context *context, wn_range values, wn_count count) {
    wn_range totals, arguments;
    WN_TRY(take_scratch(context, count.most, &totals, &arguments));
    wn_spread spread;
    WN_TRY(wn_count_spread(context, count, WN_SUM_TILE, arguments, &spread));

    values.size = ((size_t)count.most + 1) * sizeof(uint32_t);
    const wn_count_params params = {WN_COUNT_PARAMS(count)};
    wn_launch launch = {.kernel = &sum_tiles,
                        .buffers = {{"Counter", wn_count_binding(count, arguments)},
                                    {"Values", values},
                                    {"Totals", totals}},
                        WN_PARAMS(params),
                        WN_SPREAD(spread)};
    if (count.most > WN_SUM_TILE) {
        WN_TRY(wn_run(context, &launch));
    }
    launch.kernel = &sum_offsets;
    return wn_run(context, &launch);
}

/* For each digit, the sort counts each tile's keys, turns the counts into offsets, then scatters.
 * The single-kernel form, in which a tile waits for those before it, needs forward progress that
 * OpenGL does not promise. */
#include "sort/radix_sort.h"

#include "gpu/context.h"
#include "sort/arrays.h"
#include "sort/prefix_sum.h"
#include "sort/scratch.h"

#include "embedded/sort/copy_pairs.comp.h"
#include "embedded/sort/radix_count.comp.h"
#include "embedded/sort/radix_offsets.comp.h"
#include "embedded/sort/radix_scatter.comp.h"
#include "embedded/sort/sort_few.comp.h"

static const wn_kernel radix_count = WN_KERNEL(sort_radix_count_comp);
static const wn_kernel radix_offsets = WN_KERNEL(sort_radix_offsets_comp);
static const wn_kernel radix_scatter = WN_KERNEL(sort_radix_scatter_comp);
static const wn_kernel copy_pairs = WN_KERNEL(sort_copy_pairs_comp);
static const wn_kernel sort_few = WN_KERNEL(sort_sort_few_comp);

/* What the digits of one sort share. */
typedef struct sort_job {
    wn_count count;
    wn_key_order order;
    wn_range table; /* a row of digit counts for each tile, and one for the totals */
    wn_pair_arrays spare;
    wn_spread tiles;
} sort_job;

static wn_pair_arrays arrays_of(wn_pairs pairs, uint32_t count) {
    pairs.keys.size = pairs.values.size = count * sizeof(uint32_t);
    return (wn_pair_arrays){wn_words_of(pairs.keys), wn_words_of(pairs.values)};
}

static bool has_values(wn_pair_arrays pairs) {
    return pairs.values.range.buffer != 0;
}

static wn_result take_scratch(wn_context *context, sort_job *job, size_t spare_keys,
                              size_t spare_values, wn_range *arguments) {
    const size_t tiles = wn_divide_up(job->count.most, WN_RADIX_TILE);
    const wn_scratch_part parts[] = {{&job->table, (tiles + 1) * WN_RADIX_DIGITS},
                                     {arguments, WN_DISPATCH_WORDS},
                                     {&job->spare.keys.range, spare_keys},
                                     {&job->spare.values.range, spare_values}};
    return wn_scratch(context, WN_SCRATCH_SORT, parts, WN_COUNT_OF(parts));
}

static wn_result begin_digits(wn_context *context, sort_job *job, size_t spare_keys,
                              size_t spare_values) {
    wn_range arguments;
    WN_TRY(take_scratch(context, job, spare_keys, spare_values, &arguments));
    return wn_count_spread(context, job->count, WN_RADIX_TILE, arguments, &job->tiles);
}

static wn_key_bits key_bits_of(wn_key_order order, uint32_t shift) {
    return (wn_key_bits){order.flip, order.flip_negative, UINT32_MAX >> (32 - order.bits), shift};
}

static wn_pair_moves moves_between(wn_pair_arrays from, wn_pair_arrays to) {
    return (wn_pair_moves){from.keys.first, wn_first_or_none(from.values), to.keys.first,
                           wn_first_or_none(to.values)};
}

/* A launch over the tiles, for a kernel that moves pairs. */
static wn_launch moving_launch(const sort_job *job, const wn_kernel *kernel, wn_pair_arrays from,
                               wn_pair_arrays to) {
    return (wn_launch){.kernel = kernel,
                       .buffers = {{"Counter", wn_count_binding(job->count, from.keys.range)},
                                   {"FromKeys", from.keys.range},
                                   {"FromValues", wn_range_or(from.values, from.keys.range)},
                                   {"ToKeys", to.keys.range},
                                   {"ToValues", wn_range_or(to.values, to.keys.range)},
                                   {"Table", job->table}},
                       WN_SPREAD(job->tiles)};
}

static wn_result count_digits(wn_context *context, const sort_job *job, wn_host_array keys,
                              wn_key_bits order) {
    const wn_range counter = wn_count_binding(job->count, keys.range);
    const wn_radix_count_params counting = {order, WN_COUNT_PARAMS(job->count),
                                            .keys_first = keys.first};
    WN_TRY(wn_run(
        context,
        &(wn_launch){.kernel = &radix_count,
                     .buffers = {{"Counter", counter}, {"Keys", keys.range}, {"Table", job->table}},
                     WN_PARAMS(counting),
                     WN_SPREAD(job->tiles)}));
    const wn_count_params summing = {WN_COUNT_PARAMS(job->count)};
    return wn_run(context, &(wn_launch){.kernel = &radix_offsets,
                                        .buffers = {{"Counter", counter}, {"Table", job->table}},
                                        WN_PARAMS(summing),
                                        .groups = WN_RADIX_DIGITS / WN_RADIX_COLUMNS});
}

static wn_result sort_digit(wn_context *context, const sort_job *job, wn_pair_arrays from,
                            wn_pair_arrays to, uint32_t shift) {
    const wn_radix_scatter_params params = {key_bits_of(job->order, shift), moves_between(from, to),
                                            WN_COUNT_PARAMS(job->count)};
    WN_TRY(count_digits(context, job, from.keys, params.order));
    wn_launch scatter = moving_launch(job, &radix_scatter, from, to);
    scatter.params = &params;
    scatter.params_size = sizeof params;
    return wn_run(context, &scatter);
}

static wn_result copy_home(wn_context *context, const sort_job *job, wn_pair_arrays home) {
    const wn_copy_pairs_params params = {moves_between(job->spare, home),
                                         WN_COUNT_PARAMS(job->count)};
    wn_launch copy = moving_launch(job, &copy_pairs, job->spare, home);
    copy.params = &params;
    copy.params_size = sizeof params;
    return wn_run(context, &copy);
}

static wn_result sort_many(wn_context *context, sort_job *job, wn_pair_arrays pairs) {
    const size_t digits = wn_divide_up(job->order.bits, WN_RADIX_BITS);
    const bool ends_in_spare = digits % 2 != 0;
    if (ends_in_spare) {
        WN_TRY(wn_kernel_compile(context, &copy_pairs, 0));
    }
    WN_TRY(begin_digits(context, job, job->count.most, has_values(pairs) ? job->count.most : 0));

    const wn_pair_arrays sides[2] = {pairs, job->spare};
    for (uint32_t i = 0; i < digits; i++) {
        WN_TRY(sort_digit(context, job, sides[i % 2], sides[1 - i % 2], i * WN_RADIX_BITS));
    }
    return ends_in_spare ? copy_home(context, job, pairs) : WN_OK;
}

static wn_result sort_in_one_group(wn_context *context, const sort_job *job, wn_pair_arrays pairs) {
    const wn_range keys = pairs.keys.range;
    const wn_sort_few_params params = {key_bits_of(job->order, 0), WN_COUNT_PARAMS(job->count),
                                       .keys_first = pairs.keys.first,
                                       .values_first = wn_first_or_none(pairs.values)};
    return wn_run(context, &(wn_launch){.kernel = &sort_few,
                                        .buffers = {{"Counter", wn_count_binding(job->count, keys)},
                                                    {"Keys", keys},
                                                    {"Values", wn_range_or(pairs.values, keys)}},
                                        WN_PARAMS(params),
                                        .groups = 1});
}

wn_result wn_sort_arrays(wn_context *context, wn_pair_arrays pairs, wn_count count,
                         wn_key_order order) {
    if (count.most < 2) {
        return WN_OK;
    }
    sort_job job = {.count = count, .order = order};
    wn_scope_begin(context, "sort");
    WN_TRY(count.most <= WN_GROUP_SORT_SIZE ? sort_in_one_group(context, &job, pairs)
                                            : sort_many(context, &job, pairs));
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_sort_pairs(wn_context *context, wn_pairs pairs, wn_count count, uint32_t key_bits) {
    return wn_sort_arrays(context, arrays_of(pairs, count.most), count,
                          (wn_key_order){.bits = key_bits});
}

wn_result wn_sort_pairs_reserve(wn_context *context, uint32_t most) {
    sort_job job = {.count.most = most};
    wn_range arguments;
    return most <= WN_GROUP_SORT_SIZE ? WN_OK : take_scratch(context, &job, most, most, &arguments);
}

wn_result wn_sort_pairs_compile(wn_context *context) {
    static const wn_kernel *const kernels[] = {&sort_few, &radix_count, &radix_offsets,
                                               &radix_scatter, &copy_pairs};
    WN_TRY(wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), 0));
    return wn_prefix_sum_compile(context);
}

wn_result wn_radix_pass(wn_context *context, wn_pairs from, wn_pairs to, wn_count count,
                        uint32_t shift) {
    if (count.most == 0) {
        return WN_OK;
    }
    sort_job job = {.count = count, .order = {.bits = 32}};
    WN_TRY(begin_digits(context, &job, 0, 0));
    return sort_digit(context, &job, arrays_of(from, count.most), arrays_of(to, count.most), shift);
}

/* A pass counts each tile's digits, turns the counts into offsets, then scatters. The single-kernel
 * form, in which a tile waits for those before it, needs forward progress that OpenGL does not
 * promise. */
#include "sort/radix_sort.h"

#include "gpu/context.h"
#include "sort/arrays.h"
#include "sort/scratch.h"

#include "embedded/sort/copy_pairs.comp.h"
#include "embedded/sort/radix_count.comp.h"
#include "embedded/sort/radix_offsets.comp.h"
#include "embedded/sort/radix_scatter.comp.h"
#include "embedded/sort/sort_few.comp.h"

static const wn_legacy_kernel radix_count = {"sort/radix_count", sort_radix_count_comp, ""};
static const wn_legacy_kernel radix_offsets = {"sort/radix_offsets", sort_radix_offsets_comp, ""};
static const wn_legacy_kernel radix_scatter = {"sort/radix_scatter", sort_radix_scatter_comp, "VALUES"};
static const wn_legacy_kernel copy_pairs = {"sort/copy_pairs", sort_copy_pairs_comp, "VALUES"};
static const wn_legacy_kernel sort_few = {"sort/sort_few", sort_sort_few_comp, "VALUES"};

/* What the passes of one sort share. */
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

static wn_result begin_passes(wn_context *context, sort_job *job, size_t spare_keys,
                              size_t spare_values) {
    wn_range arguments;
    WN_TRY(take_scratch(context, job, spare_keys, spare_values, &arguments));
    return wn_count_spread(context, job->count, WN_RADIX_TILE, arguments, &job->tiles);
}

static wn_result run(wn_context *context, const sort_job *job, const wn_legacy_kernel *kernel,
                     wn_spread spread, wn_pair_arrays from, wn_pair_arrays to, uint32_t shift) {
    const wn_sort_params params = {
        .most = job->count.most,
        .count_word = wn_count_word(job->count),
        .from_keys = from.keys.first,
        .from_values = from.values.first,
        .to_keys = to.keys.first,
        .to_values = to.values.first,
        .flip = job->order.flip,
        .flip_negative = job->order.flip_negative,
        .mask = UINT32_MAX >> (32 - job->order.bits),
        .shift = shift,
    };
    return wn_legacy_run(context, &(wn_legacy_launch){.kernel = kernel,
                                        .variant = *kernel->switches && has_values(from),
                                        .buffers = {wn_count_binding(job->count, from.keys.range),
                                                    from.keys.range, from.values.range,
                                                    to.keys.range, to.values.range, job->table},
                                        WN_PARAMS(params),
                                        WN_SPREAD(spread)});
}

static wn_result run_pass(wn_context *context, const sort_job *job, wn_pair_arrays from,
                          wn_pair_arrays to, uint32_t shift) {
    const wn_spread columns = {.groups = WN_RADIX_DIGITS / WN_RADIX_COLUMNS};
    WN_TRY(run(context, job, &radix_count, job->tiles, from, to, shift));
    WN_TRY(run(context, job, &radix_offsets, columns, from, to, shift));
    return run(context, job, &radix_scatter, job->tiles, from, to, shift);
}

static wn_result sort_many(wn_context *context, sort_job *job, wn_pair_arrays pairs) {
    const size_t passes = wn_divide_up(job->order.bits, WN_RADIX_BITS);
    const bool ends_in_spare = passes % 2 != 0;
    if (ends_in_spare) {
        WN_TRY(wn_legacy_kernel_program(context, &copy_pairs, has_values(pairs), NULL));
    }
    WN_TRY(begin_passes(context, job, job->count.most, has_values(pairs) ? job->count.most : 0));

    const wn_pair_arrays sides[2] = {pairs, job->spare};
    for (uint32_t i = 0; i < passes; i++) {
        WN_TRY(run_pass(context, job, sides[i % 2], sides[1 - i % 2], i * WN_RADIX_BITS));
    }
    return ends_in_spare ? run(context, job, &copy_pairs, job->tiles, job->spare, pairs, 0) : WN_OK;
}

wn_result wn_sort_arrays(wn_context *context, wn_pair_arrays pairs, wn_count count,
                         wn_key_order order) {
    if (count.most < 2) {
        return WN_OK;
    }
    sort_job job = {.count = count, .order = order};
    wn_scope_begin(context, "sort");
    WN_TRY(count.most <= WN_GROUP_SORT_SIZE
               ? run(context, &job, &sort_few, (wn_spread){.groups = 1}, pairs, pairs, 0)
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

wn_result wn_radix_pass(wn_context *context, wn_pairs from, wn_pairs to, wn_count count,
                        uint32_t shift) {
    if (count.most == 0) {
        return WN_OK;
    }
    sort_job job = {.count = count, .order = {.bits = 32}};
    WN_TRY(begin_passes(context, &job, 0, 0));
    return run_pass(context, &job, arrays_of(from, count.most), arrays_of(to, count.most), shift);
}

#include "sort/select.h"

#include "gpu/context.h"
#include "sort/arrays.h"
#include "sort/prefix_sum.h"
#include "sort/radix_sort.h"
#include "sort/scratch.h"

#include <winnow/sort.h>

#include "embedded/sort/select_bucket.comp.h"
#include "embedded/sort/select_count.comp.h"
#include "embedded/sort/select_emit.comp.h"
#include "embedded/sort/select_few.comp.h"
#include "embedded/sort/select_gather.comp.h"
#include "embedded/sort/select_maxima.comp.h"

static const wn_legacy_kernel select_maxima = {"sort/select_maxima", sort_select_maxima_comp, ""};
static const wn_legacy_kernel select_few = {"sort/select_few", sort_select_few_comp, ""};
static const wn_legacy_kernel select_count = {"sort/select_count", sort_select_count_comp, ""};
static const wn_legacy_kernel select_bucket = {"sort/select_bucket", sort_select_bucket_comp, ""};
static const wn_legacy_kernel select_gather = {"sort/select_gather", sort_select_gather_comp, "WRITE"};
static const wn_legacy_kernel select_emit = {"sort/select_emit", sort_select_emit_comp, ""};

/* Scores and maxima that one workgroup reads in about the time of the launches that it saves. */
enum { ONE_GROUP_READS = 32768 };

typedef struct select_job {
    wn_range scores, chosen;
    wn_select_params params;
} select_job;

/* The length of run that leaves least to read: every run's maximum, then the best k runs. */
static uint32_t best_run_bits(uint32_t count, uint32_t k) {
    uint32_t bits = WN_SELECT_MIN_RUN_BITS;
    while (bits < WN_SELECT_MAX_RUN_BITS && (uint64_t)k << (2 * bits + 1) < count) {
        bits++;
    }
    return bits;
}

/* The k highest scores all lie in the k runs with the highest maxima, ties or not. */
static wn_result select_by_runs(wn_context *context, select_job *job) {
    wn_select_params *params = &job->params;
    const bool prunes = params->k < params->run_count;
    wn_range maxima;
    WN_TRY(
        wn_scratch(context, WN_SCRATCH_SELECT, &(wn_scratch_part){&maxima, params->run_count}, 1));
    const wn_legacy_launch launch = {.buffers = {job->scores, maxima, job->chosen}, WN_PARAMS(*params)};
    const size_t tiles = wn_divide_up(params->count, WN_SELECT_TILE);
    WN_TRY(wn_run_as(context, launch, &select_maxima, prunes ? tiles : 0));
    return wn_run_as(context, launch, &select_few, 1);
}

/* Finds the k-th highest score, a digit at a time. */
static wn_result narrow_buckets(wn_context *context, select_job *job, wn_range state) {
    wn_fill(context, state, 0);
    const size_t tiles = wn_divide_up(job->params.count, WN_SELECT_COUNT_TILE);
    const wn_legacy_launch launch = {.buffers = {job->scores, state}, WN_PARAMS(job->params)};
    for (uint32_t digit = WN_SELECT_PASSES; digit-- > 0;) {
        job->params.shift = digit * WN_SELECT_BITS;
        WN_TRY(wn_run_as(context, launch, &select_count, tiles));
        WN_TRY(wn_run_as(context, launch, &select_bucket, 1));
    }
    return WN_OK;
}

/* Gathers the scores above the k-th, then those equal to it, each by rising index, and stops at k.
 * A stable sort does the rest. */
static wn_result select_by_buckets(wn_context *context, select_job *job) {
    wn_select_params *params = &job->params;
    params->run_count = (uint32_t)wn_divide_up(params->count, WN_SELECT_GATHER_RUN);
    wn_range state, offsets;
    wn_pairs best;
    const wn_scratch_part parts[] = {{&state, sizeof(wn_select_state) / 4 + WN_SELECT_BUCKETS},
                                     {&offsets, 2 * (size_t)params->run_count + 1},
                                     {&best.keys, params->k},
                                     {&best.values, params->k}};
    WN_TRY(wn_scratch(context, WN_SCRATCH_SELECT, parts, WN_COUNT_OF(parts)));
    WN_TRY(narrow_buckets(context, job, state));

    wn_legacy_launch gather = {.kernel = &select_gather,
                        .buffers = {job->scores, state, offsets, best.keys, best.values},
                        WN_PARAMS(*params),
                        .groups = wn_divide_up(params->run_count, WN_SELECT_GROUP)};
    WN_TRY(wn_legacy_run(context, &gather));
    WN_TRY(wn_prefix_sum(context, offsets, (wn_count){.most = 2 * params->run_count}));
    gather.variant = 1;
    WN_TRY(wn_legacy_run(context, &gather));

    const wn_count found = {params->k, state, offsetof(wn_select_state, found) / 4};
    WN_TRY(wn_sort_pairs(context, best, found, 32));
    return wn_legacy_run(context, &(wn_legacy_launch){.kernel = &select_emit,
                                        .buffers = {state, best.values, job->chosen},
                                        WN_PARAMS(*params),
                                        .groups = wn_divide_up(params->k, WN_SELECT_GROUP)});
}

wn_result wn_select_highest(wn_context *context, wn_host_array scores, uint32_t count, uint32_t k,
                            wn_host_array chosen) {
    k = WN_MIN(k, count);
    if (k == 0) {
        wn_fill(context, wn_first_words(chosen, 1), 0);
        return WN_OK;
    }
    const uint32_t run_bits = best_run_bits(count, k);
    const size_t run_count = wn_divide_up(count, (size_t)1 << run_bits);
    select_job job = {scores.range,
                      chosen.range,
                      {.scores_first = scores.first,
                       .scores_stride = scores.stride,
                       .chosen_first = chosen.first,
                       .count = count,
                       .k = k,
                       .run_bits = run_bits,
                       .run_count = (uint32_t)run_count}};
    const bool few = k <= WN_SELECT_FEW && run_count + ((size_t)k << run_bits) <= ONE_GROUP_READS;

    wn_scope_begin(context, "select");
    WN_TRY(few ? select_by_runs(context, &job) : select_by_buckets(context, &job));
    wn_scope_end(context);
    return WN_OK;
}

static wn_result select_scores(wn_context *context, const wn_select_desc *desc) {
    WN_CHECK_GIVEN(desc);
    wn_select_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    wn_host_array scores, chosen;
    const wn_array_use uses[] = {
        {&scores, "desc->scores", checked.scores, 4, checked.count, WN_ARRAY_REQUIRED},
        {&chosen, "desc->chosen", checked.chosen, 4, (size_t)checked.k + 1,
         WN_ARRAY_REQUIRED | WN_ARRAY_WRITTEN},
    };
    WN_TRY(wn_arrays_take(context, uses, WN_COUNT_OF(uses)));
    return wn_select_highest(context, scores, checked.count, checked.k, chosen);
}

wn_result wn_select(wn_context *context, const wn_select_desc *desc) {
    WN_REQUIRE(context);
    return WN_CALL(context, select_scores(context, desc));
}

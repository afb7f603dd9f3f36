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
#include "embedded/sort/select_tally.comp.h"

static const wn_kernel select_maxima = WN_KERNEL(sort_select_maxima_comp);
static const wn_kernel select_few = WN_KERNEL(sort_select_few_comp);
static const wn_kernel select_count = WN_KERNEL(sort_select_count_comp);
static const wn_kernel select_bucket = WN_KERNEL(sort_select_bucket_comp);
static const wn_kernel select_tally = WN_KERNEL(sort_select_tally_comp);
static const wn_kernel select_gather = WN_KERNEL(sort_select_gather_comp);
static const wn_kernel select_emit = WN_KERNEL(sort_select_emit_comp);

/* Scores and maxima that one workgroup reads in about the time of the launches that it saves. */
enum { ONE_GROUP_READS = 32768 };

typedef struct select_job {
    wn_scores scores;
    wn_range score_range;
    wn_host_array chosen;
} select_job;

wn_select_runs wn_select_runs_for(uint32_t count, uint32_t k) {
    uint32_t bits = WN_SELECT_MIN_RUN_BITS;
    while (bits < WN_SELECT_MAX_RUN_BITS && (uint64_t)k << (2 * bits + 1) < count) {
        bits++;
    }
    const size_t runs = wn_divide_up(count, (size_t)1 << bits);
    return (wn_select_runs){bits, (uint32_t)runs,
                            k <= WN_SELECT_FEW && runs + ((size_t)k << bits) <= ONE_GROUP_READS};
}

static wn_result select_by_runs(wn_context *context, const select_job *job, wn_select_runs runs) {
    wn_range maxima;
    WN_TRY(wn_scratch(context, WN_SCRATCH_SELECT, &(wn_scratch_part){&maxima, runs.count}, 1));
    const wn_select_runs_params params = {job->scores, runs.bits, runs.count, job->chosen.first};
    if (job->scores.k < runs.count) {
        WN_TRY(wn_run(context,
                      &(wn_launch){.kernel = &select_maxima,
                                   .buffers = {{"Scores", job->score_range}, {"Maxima", maxima}},
                                   WN_PARAMS(params),
                                   .groups = wn_divide_up(job->scores.count, WN_SELECT_TILE)}));
    }
    return wn_run(context, &(wn_launch){.kernel = &select_few,
                                        .buffers = {{"Scores", job->score_range},
                                                    {"Maxima", maxima},
                                                    {"Chosen", job->chosen.range}},
                                        WN_PARAMS(params),
                                        .groups = 1});
}

/* A radix select: it finds the k-th highest score, a digit at a time. */
static wn_result find_threshold(wn_context *context, const select_job *job, wn_range state) {
    wn_fill(context, state, 0);
    const size_t tiles = wn_divide_up(job->scores.count, WN_SELECT_COUNT_TILE);
    for (uint32_t digit = WN_SELECT_DIGITS; digit-- > 0;) {
        const wn_select_digit_params params = {job->scores, digit * WN_SELECT_BITS};
        WN_TRY(wn_run(context,
                      &(wn_launch){.kernel = &select_count,
                                   .buffers = {{"Scores", job->score_range}, {"State", state}},
                                   WN_PARAMS(params),
                                   .groups = tiles}));
        WN_TRY(wn_run(context, &(wn_launch){.kernel = &select_bucket,
                                            .buffers = {{"State", state}},
                                            WN_PARAMS(params),
                                            .groups = 1}));
    }
    return WN_OK;
}

/* Gathers the scores above the k-th, then those equal to it, each by rising index, and stops at k.
 * A stable sort does the rest. */
static wn_result select_by_buckets(wn_context *context, const select_job *job) {
    const uint32_t k = job->scores.k;
    const uint32_t run_count = (uint32_t)wn_divide_up(job->scores.count, WN_SELECT_GATHER_RUN);
    wn_range state, offsets;
    wn_pairs best;
    const wn_scratch_part parts[] = {{&state, sizeof(wn_select_state) / 4 + WN_SELECT_BUCKETS},
                                     {&offsets, 2 * (size_t)run_count + 1},
                                     {&best.keys, k},
                                     {&best.values, k}};
    WN_TRY(wn_scratch(context, WN_SCRATCH_SELECT, parts, WN_COUNT_OF(parts)));
    WN_TRY(find_threshold(context, job, state));

    const wn_select_gather_params gathering = {job->scores, run_count};
    wn_launch over_runs = {.kernel = &select_tally,
                           .buffers = {{"Scores", job->score_range},
                                       {"State", state},
                                       {"Offsets", offsets},
                                       {"Keys", best.keys},
                                       {"Indices", best.values}},
                           WN_PARAMS(gathering),
                           .groups = wn_divide_up(run_count, WN_SELECT_GROUP)};
    WN_TRY(wn_run(context, &over_runs));
    WN_TRY(wn_prefix_sum(context, offsets, (wn_count){.most = 2 * run_count}));
    over_runs.kernel = &select_gather;
    WN_TRY(wn_run(context, &over_runs));

    WN_TRY(wn_sort_pairs(context, best, (wn_count){k, state, offsetof(wn_select_state, found) / 4},
                         32));
    const wn_select_emit_params emitting = {job->chosen.first};
    return wn_run(context, &(wn_launch){.kernel = &select_emit,
                                        .buffers = {{"State", state},
                                                    {"Indices", best.values},
                                                    {"Chosen", job->chosen.range}},
                                        WN_PARAMS(emitting),
                                        .groups = wn_divide_up(k, WN_SELECT_GROUP)});
}

wn_result wn_select_highest(wn_context *context, wn_host_array scores, uint32_t count, uint32_t k,
                            wn_host_array chosen) {
    k = WN_MIN(k, count);
    if (k == 0) {
        wn_fill(context, wn_first_words(chosen, 1), 0);
        return WN_OK;
    }
    const select_job job = {{scores.first, scores.stride, count, k}, scores.range, chosen};
    const wn_select_runs runs = wn_select_runs_for(count, k);
    wn_scope_begin(context, "select");
    WN_TRY(runs.fit_one_group ? select_by_runs(context, &job, runs)
                              : select_by_buckets(context, &job));
    wn_scope_end(context);
    return WN_OK;
}

wn_result wn_select_highest_compile(wn_context *context) {
    static const wn_kernel *const kernels[] = {&select_maxima, &select_few,   &select_count,
                                               &select_bucket, &select_tally, &select_gather,
                                               &select_emit};
    WN_TRY(wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), 0));
    return wn_sort_pairs_compile(context);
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

wn_result wn_select_compile(wn_context *context) {
    WN_REQUIRE(context);
    return WN_CALL(context, wn_select_highest_compile(context));
}

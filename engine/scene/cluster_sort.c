#include "scene/cluster_sort.h"

#include "gpu/context.h"
#include "sort/radix_sort.h"

#include "embedded/scene/sort_fit.comp.h"
#include "embedded/scene/sort_keys.comp.h"
#include "embedded/scene/sort_place.comp.h"
#include "embedded/scene/sort_plan.comp.h"
#include "embedded/scene/sort_tail.comp.h"

static const wn_kernel plan_kernel = WN_KERNEL(scene_sort_plan_comp);
static const wn_kernel keys_kernel = WN_KERNEL(scene_sort_keys_comp);
static const wn_kernel place_kernel = WN_KERNEL(scene_sort_place_comp);
static const wn_kernel tail_kernel = WN_KERNEL(scene_sort_tail_comp);
static const wn_kernel fit_kernel = WN_KERNEL(scene_sort_fit_comp);

enum {
    KEY_BITS = 32,
    RECENT_KEY_BITS = 24, /* the top ones: 2,048 cells a side are plenty for the recent section */
    REGION_SLOTS = WN_REGION_CLUSTERS * WN_CLUSTER_SLOTS
};

wn_result wn_cluster_sort_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&plan_kernel, &keys_kernel, &place_kernel, &tail_kernel,
                                        &fit_kernel};
    WN_TRY(wn_store_compile(context, kernels, WN_COUNT_OF(kernels)));
    return wn_sort_pairs_compile(context);
}

void wn_cluster_sort_release(wn_context *context, wn_cluster_sort *sort) {
    wn_storage_destroy(context, &sort->pairs[0]);
    wn_storage_destroy(context, &sort->pairs[1]);
}

static uint32_t most_sorted(const wn_cluster_sort *sort) {
    return sort->slot_capacity - sort->first_slot;
}

static size_t size_of_keys(const wn_context *context, const wn_cluster_sort *sort) {
    return wn_array_size(context, most_sorted(sort));
}

static wn_pairs pairs_on(const wn_context *context, const wn_cluster_sort *sort, uint32_t side) {
    return wn_halves_of(sort->pairs[side], size_of_keys(context, sort));
}

static wn_result run(wn_context *context, const wn_cluster_sort *sort, const wn_object_store *store,
                     wn_range models, const wn_kernel *kernel, size_t groups) {
    const wn_cluster_sort_params params = {
        .store = wn_store_describe(context, store),
        .whole = sort->whole,
        .values_at = (uint32_t)(size_of_keys(context, sort) / sizeof(uint32_t)),
        .first_region = sort->first_slot / REGION_SLOTS,
        .clock = sort->clock,
    };
    return wn_store_run(
        context, store,
        (wn_launch){.kernel = kernel,
                    .buffers = {{"Pairs", wn_whole(sort->pairs[sort->side])}, {"Models", models}},
                    WN_PARAMS(params),
                    .groups = groups});
}

wn_result wn_cluster_sort_begin(wn_context *context, wn_cluster_sort *sort,
                                const wn_object_store *store, bool whole, uint32_t still_end) {
    *sort = (wn_cluster_sort){
        .whole = whole,
        .first_slot = whole ? 0 : still_end,
        .slot_capacity = store->slot_capacity,
        .shift = whole ? 0 : (KEY_BITS - RECENT_KEY_BITS) / WN_RADIX_BITS * WN_RADIX_BITS,
        .clock = sort->clock,
        .pairs = {sort->pairs[0], sort->pairs[1]},
    };
    for (size_t side = 0; side < 2; side++) {
        WN_TRY(wn_storage_reserve(context, &sort->pairs[side], 2 * size_of_keys(context, sort),
                                  "winnow cluster sort"));
    }
    const wn_range no_models = {0};
    WN_TRY(run(context, sort, store, no_models, &plan_kernel, 1));
    WN_TRY(run(context, sort, store, no_models, &keys_kernel,
               wn_striding_groups(context, most_sorted(sort))));
    sort->running = true;
    return WN_OK;
}

static wn_result sort_one_digit(wn_context *context, wn_cluster_sort *sort,
                                const wn_object_store *store) {
    const wn_count count = {
        .most = most_sorted(sort),
        .gpu = wn_part(store->clusters, 0, sizeof(wn_ordering)),
        .word = WN_SORT_COUNT_WORD,
    };
    WN_TRY(wn_radix_pass(context, pairs_on(context, sort, sort->side),
                         pairs_on(context, sort, !sort->side), count, sort->shift));
    sort->side = !sort->side;
    sort->shift += WN_RADIX_BITS;
    return WN_OK;
}

/* Slots are whole only before the first of these launches and after the last. */
static wn_result finish(wn_context *context, wn_cluster_sort *sort, const wn_object_store *store,
                        wn_range models) {
    const size_t striding = wn_striding_groups(context, most_sorted(sort));
    const size_t regions =
        wn_divide_up(sort->slot_capacity, REGION_SLOTS) - sort->first_slot / REGION_SLOTS;
    WN_TRY(run(context, sort, store, models, &place_kernel, striding));
    WN_TRY(run(context, sort, store, models, &tail_kernel, striding));
    WN_TRY(run(context, sort, store, models, &fit_kernel, regions));
    sort->running = false;
    return WN_OK;
}

wn_result wn_cluster_sort_step(wn_context *context, wn_cluster_sort *sort,
                               const wn_object_store *store, wn_range models) {
    return sort->shift < KEY_BITS ? sort_one_digit(context, sort, store)
                                  : finish(context, sort, store, models);
}

#include "scene/cluster_sort.h"

#include "gpu/context.h"
#include "sort/radix_sort.h"

#include "embedded/scene/sort_clear.comp.h"
#include "embedded/scene/sort_displaced.comp.h"
#include "embedded/scene/sort_keys.comp.h"
#include "embedded/scene/sort_place.comp.h"
#include "embedded/scene/sort_plan.comp.h"
#include "embedded/scene/sort_sample.comp.h"

static const wn_kernel sample_kernel = WN_KERNEL(scene_sort_sample_comp);
static const wn_kernel plan_kernel = WN_KERNEL(scene_sort_plan_comp);
static const wn_kernel keys_kernel = WN_KERNEL(scene_sort_keys_comp);
static const wn_kernel clear_kernel = WN_KERNEL(scene_sort_clear_comp);
static const wn_kernel place_kernel = WN_KERNEL(scene_sort_place_comp);
static const wn_kernel displaced_kernel = WN_KERNEL(scene_sort_displaced_comp);

enum {
    KEY_BITS = 32,
    REGION_SLOTS = WN_REGION_CLUSTERS * WN_CLUSTER_SLOTS,
    SAMPLING_RUN = 32 /* slots for each thread, since only its first is likely to need an atomic */
};

wn_result wn_cluster_sort_compile(wn_context *context) {
    const wn_kernel *const kernels[] = {&sample_kernel, &plan_kernel,  &keys_kernel,
                                        &clear_kernel,  &place_kernel, &displaced_kernel};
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
        .whole = sort->kind != WN_SORT_MOVERS,
        .link_mask = sort->kind == WN_SORT_AFRESH ? ~WN_LINK_MOVER : ~0u,
        .values_at = (uint32_t)(size_of_keys(context, sort) / sizeof(uint32_t)),
    };
    return wn_store_run(context, store,
                        (wn_launch){.kernel = kernel,
                                    .buffers = {{"Pairs", wn_whole(sort->pairs[sort->side])},
                                                {"Displaced", wn_whole(sort->pairs[!sort->side])},
                                                {"Models", models}},
                                    WN_PARAMS(params),
                                    .groups = groups});
}

wn_result wn_cluster_sort_begin(wn_context *context, wn_cluster_sort *sort,
                                const wn_object_store *store, wn_range models, wn_sort_kind kind,
                                uint32_t still_clusters) {
    *sort = (wn_cluster_sort){
        .kind = kind,
        .first_slot = kind == WN_SORT_MOVERS ? still_clusters * WN_CLUSTER_SLOTS : 0,
        .slot_capacity = store->slot_capacity,
        .pairs = {sort->pairs[0], sort->pairs[1]},
    };
    for (size_t side = 0; side < 2; side++) {
        WN_TRY(wn_storage_reserve(context, &sort->pairs[side], 2 * size_of_keys(context, sort),
                                  "winnow cluster sort"));
    }
    WN_TRY(run(context, sort, store, models, &sample_kernel,
               wn_striding_groups(context, most_sorted(sort) / SAMPLING_RUN)));
    WN_TRY(run(context, sort, store, models, &plan_kernel, 1));
    WN_TRY(run(context, sort, store, models, &keys_kernel,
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
static wn_result finish(wn_context *context, wn_cluster_sort *sort, wn_object_store *store,
                        wn_range models) {
    const size_t striding = wn_striding_groups(context, most_sorted(sort));
    const size_t regions = wn_divide_up(most_sorted(sort), REGION_SLOTS);
    store->birth_tickets = 0;
    WN_TRY(run(context, sort, store, models, &clear_kernel, regions));
    WN_TRY(run(context, sort, store, models, &place_kernel, striding));
    WN_TRY(run(context, sort, store, models, &displaced_kernel, striding));
    sort->running = false;
    return WN_OK;
}

wn_result wn_cluster_sort_step(wn_context *context, wn_cluster_sort *sort, wn_object_store *store,
                               wn_range models) {
    return sort->shift < KEY_BITS ? sort_one_digit(context, sort, store)
                                  : finish(context, sort, store, models);
}

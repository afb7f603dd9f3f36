#include "scene/upkeep.h"

#include "scene/scene.h"
#include "sort/radix_sort.h"

#include "embedded/scene/sort_fit.comp.h"
#include "embedded/scene/sort_keys.comp.h"
#include "embedded/scene/sort_place.comp.h"
#include "embedded/scene/sort_plan.comp.h"
#include "embedded/scene/sort_tail.comp.h"

static const wn_legacy_kernel plan_kernel = {"scene/sort_plan", scene_sort_plan_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel keys_kernel = {"scene/sort_keys", scene_sort_keys_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel place_kernel = {"scene/sort_place", scene_sort_place_comp,
                                       WN_STORE_SWITCHES};
static const wn_legacy_kernel tail_kernel = {"scene/sort_tail", scene_sort_tail_comp, WN_STORE_SWITCHES};
static const wn_legacy_kernel fit_kernel = {"scene/sort_fit", scene_sort_fit_comp, WN_STORE_SWITCHES};

enum {
    FEWEST_SORTED = 1024, /* fewer objects are tested faster than a sort's launches are made */
    FEWEST_WASTED = 256,
    /* Sorting a slot costs about as much as testing it eight times. If waste grows evenly, the sum
     * of both is least when waste * age reaches twice that. */
    SORT_PRICE = 16,
    SETTLED_AGE = 256,  /* of a scene just loaded, so that its first movers are parted at once */
    SCRATCH_AGE = 1024, /* at which an unused sort's memory is given back */
    KEY_BITS = 32,
    RECENT_KEY_BITS = 24 /* the top ones: 2,048 cells a side are plenty for the recent section */
};

wn_result wn_upkeep_create(wn_scene *scene) {
    return wn_readback_create(scene->context, &scene->upkeep.reports, sizeof(wn_sections),
                              "winnow cluster reports");
}

static void release_pairs(wn_scene *scene) {
    wn_storage_destroy(scene->context, &scene->upkeep.pairs[0]);
    wn_storage_destroy(scene->context, &scene->upkeep.pairs[1]);
}

void wn_upkeep_destroy(wn_scene *scene) {
    release_pairs(scene);
    wn_readback_destroy(scene->context, &scene->upkeep.reports);
}

static uint32_t most_sorted(const wn_cluster_sort *sort) {
    return sort->slot_capacity - sort->first_slot;
}

static size_t size_of_keys(const wn_scene *scene, const wn_cluster_sort *sort) {
    return wn_round_up(most_sorted(sort) * sizeof(uint32_t), scene->context->limits.alignment);
}

static wn_pairs pairs_on(const wn_scene *scene, uint32_t side) {
    const size_t size = size_of_keys(scene, &scene->upkeep.sort);
    const wn_storage storage = scene->upkeep.pairs[side];
    return (wn_pairs){wn_part(storage, 0, size), wn_part(storage, size, size)};
}

static wn_result run_stage(wn_scene *scene, const wn_legacy_kernel *kernel, size_t groups) {
    const wn_cluster_sort *sort = &scene->upkeep.sort;
    const wn_scene_params params = {
        .count = (uint32_t)groups,
        .values_at = (uint32_t)(size_of_keys(scene, sort) / sizeof(uint32_t)),
        .whole = sort->whole,
    };
    return wn_store_run(scene, kernel, groups, wn_whole(scene->upkeep.pairs[sort->side]), params);
}

static wn_result run_striding(wn_scene *scene, const wn_legacy_kernel *kernel) {
    return run_stage(scene, kernel,
                     wn_striding_groups(scene->context, most_sorted(&scene->upkeep.sort)));
}

static wn_result begin_sort(wn_scene *scene, bool whole) {
    wn_upkeep *upkeep = &scene->upkeep;
    upkeep->sort = (wn_cluster_sort){
        .whole = whole,
        .after_burst = upkeep->informed && upkeep->sections.burst,
        .shift = whole ? 0 : (KEY_BITS - RECENT_KEY_BITS) / WN_RADIX_BITS * WN_RADIX_BITS,
        .first_slot = whole ? 0 : upkeep->sections.still_end,
        .slot_capacity = scene->store.slot_capacity,
    };
    for (size_t side = 0; side < 2; side++) {
        WN_TRY(wn_storage_reserve(scene->context, &upkeep->pairs[side],
                                  2 * size_of_keys(scene, &upkeep->sort), "winnow cluster sort"));
    }
    WN_TRY(run_stage(scene, &plan_kernel, 1));
    WN_TRY(run_striding(scene, &keys_kernel));
    upkeep->sort.running = true;
    return WN_OK;
}

static wn_result sort_one_digit(wn_scene *scene) {
    wn_cluster_sort *sort = &scene->upkeep.sort;
    const wn_count count = {
        .most = most_sorted(sort),
        .gpu = wn_part(scene->store.clusters, 0, sizeof(wn_ordering)),
        .word = WN_SORT_COUNT_WORD,
    };
    WN_TRY(wn_radix_pass(scene->context, pairs_on(scene, sort->side), pairs_on(scene, !sort->side),
                         count, sort->shift));
    sort->side = !sort->side;
    sort->shift += WN_RADIX_BITS;
    return WN_OK;
}

static wn_result finish_sort(wn_scene *scene) {
    wn_upkeep *upkeep = &scene->upkeep;
    wn_cluster_sort *sort = &upkeep->sort;
    /* Slots are whole only before the first of these and after the last. */
    WN_TRY(wn_store_compile(scene, &tail_kernel));
    WN_TRY(wn_store_compile(scene, &fit_kernel));
    const size_t region = (size_t)WN_REGION_CLUSTERS * WN_CLUSTER_SLOTS;
    WN_TRY(run_striding(scene, &place_kernel));
    WN_TRY(run_striding(scene, &tail_kernel));
    WN_TRY(run_stage(scene, &fit_kernel,
                     wn_divide_up(sort->slot_capacity, region) - sort->first_slot / region));

    sort->running = upkeep->informed = false;
    upkeep->report_due = true;
    upkeep->age = 0;
    upkeep->sorts++;
    upkeep->recent_begin = sort->first_slot;
    if (sort->whole) {
        upkeep->last_whole_sort = upkeep->sorts;
        upkeep->placed = upkeep->placed_before = upkeep->removed = 0;
    }
    /* Whole sorts are rare, unless more objects move than the loose section can take. */
    if (sort->whole && !sort->after_burst) {
        release_pairs(scene);
    }
    return WN_OK;
}

static wn_result advance_sort(wn_scene *scene) {
    return scene->upkeep.sort.shift < KEY_BITS ? sort_one_digit(scene) : finish_sort(scene);
}

wn_result wn_upkeep_note_changes(wn_scene *scene) {
    wn_upkeep *upkeep = &scene->upkeep;
    upkeep->report_due = true;
    const uint64_t arrived = upkeep->placed - upkeep->placed_before;
    upkeep->placed_before = upkeep->placed;
    if (arrived < FEWEST_SORTED || arrived <= scene->store.opened / 4) {
        return WN_OK;
    }
    wn_scope_begin(scene->context, "upkeep");
    WN_TRY(begin_sort(scene, true));
    while (upkeep->sort.running) {
        WN_TRY(advance_sort(scene));
    }
    wn_scope_end(scene->context);
    upkeep->age = SETTLED_AGE;
    return WN_OK;
}

static wn_result read_report(wn_scene *scene) {
    wn_upkeep *upkeep = &scene->upkeep;
    wn_arrival report;
    const wn_result result = wn_readback_arrived(scene->context, &upkeep->reports, &report);
    if (result == WN_OK && report.tag == upkeep->sorts) {
        upkeep->sections = *(const wn_sections *)report.bytes;
        upkeep->informed = true;
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

static bool sort_would_pay(const wn_scene *scene, bool *whole) {
    const wn_upkeep *upkeep = &scene->upkeep;
    const wn_sections *sections = &upkeep->sections;
    const uint64_t objects = scene->store.opened;
    const uint64_t slots = objects + sections->vacated;
    const uint64_t spare = scene->store.slot_capacity - scene->store.capacity;
    const bool thinned = upkeep->removed > objects / 4;
    *whole = sections->burst || thinned || sections->vacated > spare * 3 / 4 ||
             upkeep->placed > objects / 8;

    /* Slots that each view tests for nothing. */
    const uint64_t waste = sections->burst || thinned ? slots : slots - sections->sorted_end;
    const uint64_t size = *whole ? slots : slots - sections->still_end;
    return waste >= FEWEST_WASTED && waste * upkeep->age >= SORT_PRICE * size;
}

wn_result wn_upkeep_step(wn_scene *scene) {
    wn_context *context = scene->context;
    wn_upkeep *upkeep = &scene->upkeep;
    if (scene->store.opened < FEWEST_SORTED) {
        return WN_OK;
    }
    if (upkeep->sort.slot_capacity != scene->store.slot_capacity) {
        upkeep->sort.running = false; /* the scene has outgrown its buffers */
    }
    WN_TRY(read_report(scene));
    upkeep->age++;
    bool whole = false;
    if (upkeep->sort.running || (upkeep->informed && sort_would_pay(scene, &whole))) {
        wn_scope_begin(context, "upkeep");
        WN_TRY(upkeep->sort.running ? advance_sort(scene) : begin_sort(scene, whole));
        wn_scope_end(context);
    } else if (upkeep->age >= SCRATCH_AGE) {
        release_pairs(scene);
    }
    if (upkeep->report_due && !upkeep->sort.running) {
        WN_TRY(wn_readback_push(context, &upkeep->reports,
                                wn_part(scene->store.clusters, 0, sizeof(wn_sections)),
                                upkeep->sorts));
        upkeep->report_due = false;
    }
    return WN_OK;
}

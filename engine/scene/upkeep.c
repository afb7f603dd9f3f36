#include "scene/upkeep.h"

#include "gpu/context.h"

#include "embedded/scene/report.comp.h"

static const wn_kernel report_kernel = WN_KERNEL(scene_report_comp);

enum {
    FEWEST_SORTED = 1024, /* fewer objects are tested faster than a sort's launches are made */
    FEWEST_WASTED = 256,
    /* Sorting a slot costs about as much as testing it eight times. If waste grows evenly, the sum
     * of both is least when waste * age reaches twice that. */
    SORT_PRICE = 16,
    SETTLED_AGE = 256,  /* of a scene just loaded, so that its first movers are parted at once */
    SCRATCH_AGE = 1024, /* at which an unused sort's memory is given back */
    /* Order that has lasted for long decays slowly, so reports thin out with its age. */
    AGE_PER_REPORT_DELAY = 4,
    LONGEST_REPORT_DELAY = 3
};

wn_result wn_upkeep_create(wn_context *context, wn_upkeep *upkeep) {
    WN_TRY(wn_cluster_sort_compile(context));
    WN_TRY(wn_kernel_compile(context, &report_kernel, 0));
    return wn_readback_create(context, &upkeep->reports, sizeof(wn_sections),
                              "winnow cluster reports");
}

void wn_upkeep_destroy(wn_context *context, wn_upkeep *upkeep) {
    wn_cluster_sort_release(context, &upkeep->sort);
    wn_readback_destroy(context, &upkeep->reports);
}

static wn_result begin_sort(wn_context *context, wn_upkeep *upkeep, const wn_object_store *store,
                            bool whole) {
    /* Whole sorts are rare, unless more objects move than the loose section can take. */
    upkeep->keeps_buffers = !whole || (upkeep->report_is_fresh && upkeep->reported.outgrown);
    return wn_cluster_sort_begin(context, &upkeep->sort, store, whole, upkeep->reported.still_end);
}

static wn_result advance_sort(wn_context *context, wn_upkeep *upkeep, const wn_object_store *store,
                              wn_range models) {
    wn_cluster_sort *sort = &upkeep->sort;
    WN_TRY(wn_cluster_sort_step(context, sort, store, models));
    if (sort->running) {
        return WN_OK;
    }
    upkeep->report_is_fresh = false;
    upkeep->report_due = true;
    upkeep->report_delay = 0;
    upkeep->age = 0;
    upkeep->sorts++;
    upkeep->recent_begin = sort->first_slot;
    if (sort->whole) {
        upkeep->last_whole_sort = upkeep->sorts;
        upkeep->placed = upkeep->placed_before = upkeep->removed = 0;
    }
    if (!upkeep->keeps_buffers) {
        wn_cluster_sort_release(context, sort);
    }
    return WN_OK;
}

wn_result wn_upkeep_note_changes(wn_context *context, wn_upkeep *upkeep,
                                 const wn_object_store *store, wn_range models) {
    upkeep->report_due = true;
    const uint64_t arrived = upkeep->placed - upkeep->placed_before;
    upkeep->placed_before = upkeep->placed;
    if (arrived < FEWEST_SORTED || arrived <= store->opened / 4) {
        return WN_OK;
    }
    wn_scope_begin(context, "upkeep");
    WN_TRY(begin_sort(context, upkeep, store, true));
    while (upkeep->sort.running) {
        WN_TRY(advance_sort(context, upkeep, store, models));
    }
    wn_scope_end(context);
    upkeep->age = SETTLED_AGE;
    return WN_OK;
}

static wn_result read_report(wn_context *context, wn_upkeep *upkeep) {
    wn_arrival report;
    const wn_result result = wn_readback_arrived(context, &upkeep->reports, &report);
    if (result == WN_OK && report.tag == upkeep->sorts) {
        upkeep->reported = *(const wn_sections *)report.bytes;
        upkeep->report_is_fresh = true;
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

static wn_result ask_for_report(wn_context *context, wn_upkeep *upkeep,
                                const wn_object_store *store) {
    if (upkeep->report_delay > 0) {
        upkeep->report_delay--;
        return WN_OK;
    }
    if (!upkeep->report_due) {
        return WN_OK;
    }
    wn_scope_begin(context, "upkeep");
    WN_TRY(wn_run(context, &(wn_launch){
                               .kernel = &report_kernel,
                               .buffers = {{"Report", wn_readback_next_range(&upkeep->reports)},
                                           {"Clusters", wn_whole(store->clusters)}},
                               .groups = 1,
                               .independent = !context->unpublished,
                           }));
    wn_scope_end(context);
    context->stats.downloaded_bytes += sizeof(wn_sections);
    upkeep->report_due = false;
    upkeep->report_delay =
        (uint32_t)WN_MIN(upkeep->age / AGE_PER_REPORT_DELAY, LONGEST_REPORT_DELAY);
    return wn_readback_commit(context, &upkeep->reports, upkeep->sorts);
}

static bool sort_would_pay(const wn_upkeep *upkeep, const wn_object_store *store, bool *whole) {
    const wn_sections *sections = &upkeep->reported;
    const uint64_t objects = store->opened;
    const uint64_t slots = objects + sections->vacated;
    const bool thinned = upkeep->removed > objects / 4;
    *whole = sections->outgrown || thinned || sections->vacated > wn_store_spare(store) * 3 / 4 ||
             upkeep->placed > objects / 8;

    /* Slots that each view tests for nothing. */
    const uint64_t waste = sections->outgrown || thinned ? slots : slots - sections->sorted_end;
    const uint64_t size = *whole ? slots : slots - sections->still_end;
    return waste >= FEWEST_WASTED && waste * upkeep->age >= SORT_PRICE * size;
}

wn_result wn_upkeep_step(wn_context *context, wn_upkeep *upkeep, const wn_object_store *store,
                         wn_range models) {
    wn_cluster_sort *sort = &upkeep->sort;
    if (store->opened < FEWEST_SORTED) {
        return WN_OK;
    }
    if (sort->slot_capacity != store->slot_capacity) {
        sort->running = false; /* the scene has outgrown its buffers */
    }
    WN_TRY(read_report(context, upkeep));
    upkeep->age++;

    bool whole = false;
    if (sort->running || (upkeep->report_is_fresh && sort_would_pay(upkeep, store, &whole))) {
        wn_scope_begin(context, "upkeep");
        WN_TRY(sort->running ? advance_sort(context, upkeep, store, models)
                             : begin_sort(context, upkeep, store, whole));
        wn_scope_end(context);
        return WN_OK;
    }
    if (upkeep->age >= SCRATCH_AGE) {
        wn_cluster_sort_release(context, sort);
    }
    return ask_for_report(context, upkeep, store);
}

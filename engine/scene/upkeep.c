#include "scene/upkeep.h"

#include "gpu/context.h"

#include "embedded/scene/rehome.comp.h"
#include "embedded/scene/survey.comp.h"

static const wn_kernel rehome_kernel = WN_KERNEL(scene_rehome_comp);
static const wn_kernel survey_kernel = WN_KERNEL(scene_survey_comp);

enum {
    /* Fewer objects are tested faster than any of these launches is made. Their boxes stay stale.
     */
    FEWEST_KEPT = 256,
    /* A change leaves at most one cluster unbounded, so a few can wait for a survey. */
    FEW_CHANGES = 16,
    LONGEST_WAIT = 4,     /* rounds */
    FEWEST_REHOMED = 256, /* new strays in a round; fewer wait for a sort */
    SCRATCH_AGE = 1024    /* rounds, after which an unused sort's memory is given back */
};

wn_result wn_upkeep_create(wn_context *context, wn_upkeep *upkeep) {
    const wn_kernel *const kernels[] = {&rehome_kernel, &survey_kernel};
    WN_TRY(wn_cluster_sort_compile(context));
    WN_TRY(wn_store_compile(context, kernels, WN_COUNT_OF(kernels)));
    return wn_readback_create(context, &upkeep->reports, sizeof(wn_survey),
                              "winnow cluster surveys");
}

void wn_upkeep_destroy(wn_context *context, wn_upkeep *upkeep) {
    wn_cluster_sort_release(context, &upkeep->sort);
    wn_readback_destroy(context, &upkeep->reports);
}

static wn_result survey(wn_context *context, wn_upkeep *upkeep, wn_object_store *store) {
    _Static_assert(WN_LONGEST_RUN <= WN_MOST_SURVEY_RUN, "a run's stale clusters can be listed");
    const wn_upkeep_params params = {wn_store_describe(context, store), context->limits.run};
    WN_TRY(
        wn_store_run(context, store,
                     (wn_launch){.kernel = &survey_kernel,
                                 .buffers = {{"Report", wn_readback_next_range(&upkeep->reports)}},
                                 WN_PARAMS(params),
                                 .groups = wn_divide_up(params.store.cluster_count,
                                                        (size_t)params.run * WN_REGION_CLUSTERS)}));
    context->stats.downloaded_bytes += sizeof(wn_survey);
    store->birth_tickets = 0;
    upkeep->surveyed_changes = store->changes;
    upkeep->unsurveyed_rounds = 0;
    return wn_readback_commit(context, &upkeep->reports, upkeep->sorts);
}

static wn_result read_survey(wn_context *context, wn_upkeep *upkeep) {
    wn_arrival report;
    const wn_result result = wn_readback_arrived(context, &upkeep->reports, &report);
    if (result == WN_OK && report.tag == upkeep->sorts) {
        upkeep->policy.survey = *(const wn_survey *)report.bytes;
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

/* The GPU knows how many strays to try. The last report tells if there are any, and about how many.
 */
static wn_result rehome(wn_context *context, const wn_upkeep *upkeep, const wn_object_store *store,
                        wn_range models) {
    const wn_upkeep_params params = {.store = wn_store_describe(context, store)};
    const size_t strays = upkeep->policy.survey.sums[WN_SUM_NEW_STRAYS];
    if (strays < FEWEST_REHOMED || upkeep->sorts == 0) {
        return WN_OK;
    }
    const size_t threads = WN_MAX(strays, params.store.cluster_count) / context->limits.run;
    return wn_store_run(context, store,
                        (wn_launch){.kernel = &rehome_kernel,
                                    .buffers = {{"Models", models}},
                                    WN_PARAMS(params),
                                    .groups = wn_striding_groups(context, threads)});
}

static wn_result begin_sort(wn_context *context, wn_upkeep *upkeep, const wn_object_store *store,
                            wn_range models, wn_sort_kind kind) {
    WN_TRY(wn_cluster_sort_begin(context, &upkeep->sort, store, models, kind,
                                 upkeep->policy.survey.still_end));
    wn_policy_begin_sort(&upkeep->policy, kind, store->changes);
    return WN_OK;
}

static wn_result advance_sort(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                              wn_range models) {
    wn_cluster_sort *sort = &upkeep->sort;
    WN_TRY(wn_cluster_sort_step(context, sort, store, models));
    if (sort->running) {
        return WN_OK;
    }
    upkeep->sorts++;
    upkeep->idle_rounds = 0;
    wn_policy_end_sort(&upkeep->policy, sort->kind, store->changes);
    /* Another sort of the movers will follow soon, but whole ones are rare. */
    if (sort->kind != WN_SORT_MOVERS) {
        wn_cluster_sort_release(context, sort);
    }
    return survey(context, upkeep, store);
}

wn_result wn_upkeep_sort_now(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                             wn_range models) {
    wn_scope_begin(context, "upkeep");
    WN_TRY(begin_sort(context, upkeep, store, models, WN_SORT_WHOLE));
    while (upkeep->sort.running) {
        WN_TRY(advance_sort(context, upkeep, store, models));
    }
    wn_scope_end(context);
    return WN_OK;
}

static bool survey_is_due(const wn_upkeep *upkeep, const wn_object_store *store) {
    const uint64_t changes = store->changes - upkeep->surveyed_changes;
    return changes > FEW_CHANGES || (changes > 0 && upkeep->unsurveyed_rounds >= LONGEST_WAIT);
}

/* One step of a sort, or else homes for strays. A sort's curve is not that of the clusters' keys.
 */
static wn_result reorder(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                         wn_range models, const wn_sort_kind *wanted) {
    if (upkeep->sort.running) {
        return advance_sort(context, upkeep, store, models);
    }
    return wanted ? begin_sort(context, upkeep, store, models, *wanted)
                  : rehome(context, upkeep, store, models);
}

wn_result wn_upkeep_step(wn_context *context, wn_upkeep *upkeep, wn_object_store *store,
                         wn_range models, bool may_reorder) {
    wn_cluster_sort *sort = &upkeep->sort;
    if (store->opened < FEWEST_KEPT) {
        return WN_OK;
    }
    if (sort->slot_capacity != store->slot_capacity) {
        sort->running = false; /* the scene has outgrown its buffers */
    }
    wn_sort_kind kind = WN_SORT_WHOLE;
    bool wanted = false;
    if (may_reorder) {
        WN_TRY(read_survey(context, upkeep));
        upkeep->unsurveyed_rounds++;
        wanted = !sort->running && wn_policy_wants_sort(&upkeep->policy, store->changes, &kind);
        if (!sort->running && ++upkeep->idle_rounds >= SCRATCH_AGE) {
            wn_cluster_sort_release(context, sort);
        }
    }
    if (!survey_is_due(upkeep, store) && !(may_reorder && (wanted || sort->running))) {
        return WN_OK;
    }
    wn_scope_begin(context, "upkeep");
    WN_TRY(may_reorder ? reorder(context, upkeep, store, models, wanted ? &kind : NULL) : WN_OK);
    WN_TRY(survey_is_due(upkeep, store) ? survey(context, upkeep, store) : WN_OK);
    wn_scope_end(context);
    return WN_OK;
}

/* A prepare, stage by stage. */
#include "view/budget.h"
#include "view/grid_window.h"
#include "view/lists.h"
#include "view/view.h"

#include "embedded/view/count.comp.h"
#include "embedded/view/count_late.comp.h"
#include "embedded/view/cull_clusters.comp.h"
#include "embedded/view/occlude_clusters.comp.h"
#include "embedded/view/recall.comp.h"

static const wn_legacy_kernel recall_kernel = {"view/recall", view_recall_comp, ""};
static const wn_legacy_kernel cull_kernel = {"view/cull_clusters", view_cull_clusters_comp,
                                      WN_VIEW_SWITCHES};
static const wn_legacy_kernel count_kernel = {"view/count", view_count_comp, WN_VIEW_SWITCHES};
static const wn_legacy_kernel occlude_kernel = {"view/occlude_clusters", view_occlude_clusters_comp, ""};
static const wn_legacy_kernel late_kernel = {"view/count_late", view_count_late_comp, WN_VIEW_SWITCHES};

/* A thread for each region of the largest scene. */
enum { CULLING_GROUPS = 80 };

/* Makes the history cover the view's latest prepare, and every index of the scene. */
static wn_result remember(wn_view *view) {
    WN_TRY(wn_view_reserve(view, &view->history,
                           wn_scene_snapshot(view->scene).capacity * sizeof(wn_history),
                           "winnow histories"));
    /* Verdicts go by slot, so a sort since then has made them useless. */
    if (view->prepares > 0 && !view->remembers &&
        view->plan.sorts == wn_scene_snapshot(view->scene).sorts) {
        wn_scope_begin(view->context, "count");
        wn_legacy_launch launch = wn_view_launch(view, &recall_kernel, 0);
        launch.buffers[WN_BIND_HISTORY] = wn_whole(view->history);
        launch.indirect = wn_per_cluster(view, WN_PASS_MAIN);
        WN_TRY(wn_legacy_run(view->context, &launch));
        wn_scope_end(view->context);
        view->remembers = true;
    }
    return WN_OK;
}

static wn_result gather_histories(wn_view *view, const wn_plan *plan) {
    if (plan->switches & WN_WITH_HISTORY) {
        WN_TRY(remember(view));
    }
    return plan->switches & WN_WITH_LOD_HISTORY ? remember(plan->lod_view) : WN_OK;
}

/* All that can be refused, done while the last prepare's lists are still whole. */
static wn_result make_room(wn_view *view, wn_plan *plan) {
    const size_t slots = wn_scene_snapshot(view->scene).slot_capacity;
    WN_TRY(wn_view_reserve(view, &view->work, plan->work_words * 4, "winnow counters"));
    WN_TRY(wn_view_reserve(view, &view->verdicts, slots * 4, "winnow verdicts"));
    WN_TRY(wn_lists_make_room(view, plan));
    WN_TRY(wn_blended_make_room(view, plan));
    WN_TRY(wn_events_make_room(view, plan));
    WN_TRY(wn_programs_make_room(view->context));
    return wn_grid_window_upload(view, plan);
}

static void adopt(wn_view *view, const wn_plan *plan) {
    view->plan = *plan;
    view->plan.sorts = wn_scene_snapshot(view->scene).sorts;
    view->plan.params.wake_from = wn_events_first_reordered(view);
    view->prepares++;
    /* Until the count has run, the verdicts are not this prepare's to recall. */
    view->remembers = true;
    view->lists.ready[WN_PASS_MAIN] = view->lists.ready[WN_PASS_LATE] = false;
    view->blended.ready = view->observer.holds_slots = false;
}

static wn_result cull_clusters(wn_view *view) {
    const wn_view_params *params = &view->plan.params;
    wn_fill(view->context, wn_part(view->work, 0, (size_t)params->sizes_at * 4), 0);
    wn_legacy_launch launch = wn_view_launch(view, &cull_kernel, WN_WITH_WATCHED);
    launch.buffers[WN_BIND_FIRST] = wn_whole(view->events.awake);
    const size_t regions = wn_divide_up(params->cluster_count, WN_REGION_CLUSTERS);
    launch.groups = WN_MIN(regions, CULLING_GROUPS);
    return wn_legacy_run(view->context, &launch);
}

static wn_result count_instances(wn_view *view) {
    const wn_plan *plan = &view->plan;
    wn_legacy_launch launch = wn_view_launch(view, &count_kernel, ~(uint32_t)WN_WITH_ORDERED);
    if (plan->switches & WN_WITH_LOD_HISTORY) {
        launch.buffers[WN_BIND_FIRST] = wn_whole(plan->lod_view->history);
    }
    launch.buffers[WN_BIND_SECOND] = wn_whole(view->seen_cells);
    launch.indirect = wn_per_cluster(view, WN_PASS_MAIN);
    WN_TRY(wn_legacy_run(view->context, &launch));
    view->remembers = (plan->switches & WN_WITH_HISTORY) != 0;
    return plan->switches & WN_WITH_BUDGET ? wn_budget_apply(view) : WN_OK;
}

/* What needs both passes, if there are two. */
static wn_result conclude(wn_view *view) {
    WN_TRY(wn_blended_write(view));
    WN_TRY(wn_events_observe(view));
    wn_stats_stop_clock(view);
    return wn_stats_send(view);
}

static wn_result prepare(wn_view *view, const wn_camera *camera, const wn_prepare_desc *desc) {
    wn_plan plan;
    WN_TRY(wn_plan_begin(view, camera, desc, &plan));
    WN_TRY(wn_stats_send(view)); /* of a prepare whose late pass never came */
    wn_stats_start_clock(view);
    WN_TRY(gather_histories(view, &plan));
    WN_TRY(wn_scene_flush(view->scene));
    wn_plan_finish(view, &plan);
    WN_TRY(make_room(view, &plan));
    WN_TRY(wn_scene_maintain(view->scene, &(wn_observer *){&view->observer}, 1));
    adopt(view, &plan);

    wn_scope_begin(view->context, "count");
    WN_TRY(cull_clusters(view));
    WN_TRY(count_instances(view));
    wn_scope_end(view->context);
    WN_TRY(wn_lists_write(view, WN_PASS_MAIN));

    if (!plan.params.occlusion) {
        return conclude(view);
    }
    view->observer.holds_slots = true;
    wn_stats_stop_clock(view);
    return WN_OK;
}

static wn_result count_late(wn_view *view) {
    wn_context *context = view->context;
    const wn_view_params *params = &view->plan.params;
    wn_fill(context,
            wn_part(view->work, (size_t)params->bins_at * 4, (size_t)params->bin_count * 4), 0);

    wn_legacy_launch launch = wn_view_launch(view, &occlude_kernel, 0);
    launch.groups = wn_striding_groups(context, params->cluster_count);
    WN_TRY(wn_pyramid_run(context, &view->pyramid, &launch));

    launch = wn_view_launch(view, &late_kernel, WN_WITH_FADE | WN_WITH_GATHER);
    launch.indirect = wn_per_cluster(view, WN_PASS_LATE);
    return wn_pyramid_run(context, &view->pyramid, &launch);
}

static wn_result prepare_late(wn_view *view, uint32_t depth_texture) {
    WN_CHECK(view->desc.flags & WN_VIEW_OCCLUSION, "the view was made without WN_VIEW_OCCLUSION");
    WN_CHECK(view->observer.holds_slots,
             "it must follow a wn_view_prepare with occlusion, and only once");
    WN_CHECK(view->plan.serial == wn_scene_snapshot(view->scene).serial,
             "the scene changed since wn_view_prepare");
    WN_TRY(wn_pyramid_fit(view->context, &view->pyramid, &view->plan.frustum, depth_texture));

    wn_stats_resume_clock(view);
    WN_TRY(wn_pyramid_build(view->context, &view->pyramid, depth_texture));
    view->observer.holds_slots = false;
    wn_scope_begin(view->context, "count");
    WN_TRY(count_late(view));
    wn_scope_end(view->context);
    WN_TRY(wn_lists_write(view, WN_PASS_LATE));
    return conclude(view);
}

wn_result wn_view_prepare(wn_view *view, const wn_camera *camera, const wn_prepare_desc *desc) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, prepare(view, camera, desc));
}

wn_result wn_view_prepare_late(wn_view *view, uint32_t depth_texture) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, prepare_late(view, depth_texture));
}

wn_result wn_views_prepare(size_t count, const wn_view_request *requests) {
    for (size_t i = 0; i < count; i++) {
        WN_TRY(wn_view_prepare(requests[i].view, requests[i].camera, requests[i].desc));
    }
    return WN_OK;
}

wn_result wn_view_compile(wn_view *view, const wn_prepare_desc *desc) {
    WN_REQUIRE(view);
    wn_prepare_desc checked;
    return WN_READ_DESC(desc, &checked);
}

wn_result wn_view_reserve_late(wn_view *view, const wn_camera *camera) {
    const size_t size = ((size_t)camera->width + 64) * (camera->height + 64) / 2;
    return wn_storage_reserve(view->context, &view->pyramid.depths, size, "winnow depth pyramid");
}

wn_result wn_view_prepare_late_from(wn_view *view, const wn_image *depth) {
    return wn_view_prepare_late(view, depth->name);
}

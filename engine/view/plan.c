#include "view/plan.h"

#include "view/view.h"

#include <float.h>
#include <math.h>
#include <string.h>

static wn_result check_lod_view(const wn_view *view, const wn_view *lod_view) {
    WN_CHECK(lod_view != view, "desc->lod_view is the view itself");
    WN_CHECK(lod_view->scene == view->scene, "desc->lod_view belongs to another scene");
    WN_CHECK(lod_view->prepares > 0, "desc->lod_view has not been prepared");
    return WN_OK;
}

static wn_result read_prepare_desc(const wn_view *view, const wn_prepare_desc *desc,
                                   wn_prepare_desc *d) {
    WN_TRY(WN_READ_DESC(desc, d));
    WN_CHECK(isfinite(d->lod_scale) && d->lod_scale >= 0,
             "desc->lod_scale (%g) must be finite and not negative", d->lod_scale);
    WN_CHECK(d->lod_hysteresis >= 0 && d->lod_hysteresis <= 0.5f,
             "desc->lod_hysteresis (%g) must be from 0 to 0.5", d->lod_hysteresis);
    WN_CHECK(isfinite(d->fade_step) && d->fade_step >= 0,
             "desc->fade_step (%g) must be finite and not negative", d->fade_step);
    WN_CHECK(d->reserved == 0, "desc->reserved is not 0");
    WN_CHECK_FLAGS("desc->flags", d->flags, 15u);
    if (d->lod_scale == 0) {
        d->lod_scale = 1;
    }
    return d->lod_view ? check_lod_view(view, d->lod_view) : WN_OK;
}

static float clamped(double value) {
    return (float)fmax(fmin(value, FLT_MAX), -FLT_MAX);
}

static void set_camera(const wn_frustum *frustum, wn_view_params *params) {
    for (size_t i = 0; i < 4; i++) {
        for (size_t plane = 0; plane < WN_PLANE_COUNT; plane++) {
            params->planes[plane][i] = clamped(frustum->planes[plane][i]);
        }
        params->forward[i] = i < 3 ? (float)frustum->forward[i] : (float)frustum->orthographic;
    }
    wn_split_position(frustum->eye, params->eye_high, params->eye_low);
}

static void set_lod_camera(const wn_prepare_desc *desc, wn_plan *plan) {
    wn_view_params *params = &plan->params;
    if (desc->lod_view) {
        const wn_view_params *lead = &desc->lod_view->plan.params;
        memcpy(params->lod_eye_high, lead->lod_eye_high, sizeof(wn_vec4));
        memcpy(params->lod_eye_low, lead->lod_eye_low, sizeof(wn_vec4));
        params->lod_eye_high[3] = clamped((double)lead->lod_eye_high[3] * desc->lod_scale);
        params->lod_stamp = lead->stamp;
        params->lod_serial = lead->serial;
    } else {
        wn_split_position(plan->frustum.eye, params->lod_eye_high, params->lod_eye_low);
        params->lod_eye_high[3] = clamped(plan->frustum.pixel_scale * desc->lod_scale);
        params->lod_eye_low[3] = (float)plan->frustum.orthographic;
    }
}

/* Where both views go by size alone, in the same scene, they agree with no lookup. */
static bool needs_lod_history(const wn_view *view, const wn_prepare_desc *desc, bool own_history) {
    const wn_view *lead = desc->lod_view;
    return lead && (own_history || desc->lod_scale != 1 || !lead->plan.plain_levels ||
                    lead->plan.serial != wn_scene_snapshot(view->scene).serial);
}

static uint32_t switches_for(const wn_view *view, const wn_prepare_desc *desc) {
    const bool steadied = desc->lod_hysteresis > 0 || desc->fade_step > 0;
    return (steadied || view->desc.flags & WN_VIEW_OCCLUSION ? WN_WITH_HISTORY : 0) |
           (desc->fade_step > 0 ? WN_WITH_FADE : 0) |
           (needs_lod_history(view, desc, steadied) ? WN_WITH_LOD_HISTORY : 0) |
           (desc->max_objects || desc->max_triangles ? WN_WITH_BUDGET : 0) |
           (desc->layers != 0 && desc->layers != UINT32_MAX ? WN_WITH_LAYERS : 0) |
           (desc->max_triangles ? WN_WITH_TRIANGLES : 0) |
           (view->desc.flags & WN_VIEW_EVENTS ? WN_WITH_WATCHED : 0) |
           (view->desc.order != WN_ORDER_ANY ? WN_WITH_ORDERED : 0);
}

/* History starts out as zeros, so neither a stamp nor the one before it may be 0. */
static uint32_t next_stamp(const wn_view *view) {
    const uint32_t stamp = view->plan.params.stamp + 1;
    return stamp < 2 ? 2 : stamp;
}

wn_result wn_plan_begin(const wn_view *view, const wn_camera *camera, const wn_prepare_desc *desc,
                        wn_plan *plan) {
    wn_prepare_desc d;
    *plan = (wn_plan){0};
    WN_TRY(wn_frustum_from(camera, &plan->frustum));
    WN_TRY(read_prepare_desc(view, desc, &d));

    plan->params = (wn_view_params){
        .layers = d.layers ? d.layers : UINT32_MAX,
        .hysteresis = d.lod_hysteresis,
        .fade_step = (uint32_t)ceilf(fminf(d.fade_step, 1) * WN_FADE_DONE),
        .stamp = next_stamp(view),
        .previous_serial = view->plan.params.serial,
        .occlusion = view->desc.flags & WN_VIEW_OCCLUSION && !(d.flags & WN_PREPARE_NO_OCCLUSION),
        .instance_words = d.fade_step > 0 ? 2 : 1,
        .max_objects = d.max_objects,
        .max_triangles_low = (uint32_t)d.max_triangles,
        .max_triangles_high = (uint32_t)(d.max_triangles >> 32),
    };
    set_camera(&plan->frustum, &plan->params);
    set_lod_camera(&d, plan);
    plan->switches = switches_for(view, &d);
    plan->plain_levels =
        d.lod_hysteresis == 0 && d.fade_step == 0 && !(plan->switches & WN_WITH_LOD_HISTORY);
    /* The lead's history may have to be written out, which changes nothing that a host can see. */
    plan->lod_view = (wn_view *)d.lod_view;
    plan->grid = d.grid;
    return WN_OK;
}

static uint32_t take_words(wn_plan *plan, size_t count) {
    const size_t first = plan->work_words;
    plan->work_words += count;
    return (uint32_t)first;
}

/* What a prepare must zero comes first. */
static void lay_out_work(wn_plan *plan, uint32_t slots) {
    wn_view_params *params = &plan->params;
    const bool budget = (plan->switches & WN_WITH_BUDGET) != 0;
    plan->work_words = WN_WORK_COUNTERS;
    params->bins_at = take_words(plan, params->bin_count);
    params->buckets_at = take_words(plan, budget ? WN_BUDGET_BUCKETS * WN_BUCKET_WORDS : 0);
    params->clusters_at = take_words(plan, params->cluster_count + 1);
    params->late_clusters_at = take_words(plan, params->occlusion ? params->cluster_count + 1 : 0);
    params->sizes_at = take_words(plan, budget ? slots : 0);
    params->candidates_at = take_words(plan, budget ? slots : 0);
}

void wn_plan_finish(const wn_view *view, wn_plan *plan) {
    const wn_scene *scene = view->scene;
    const wn_limits *limits = &view->context->limits;
    const wn_table_shape *shape = &wn_scene_snapshot(scene).commands->shape;
    wn_view_params *params = &plan->params;
    plan->serial = wn_scene_snapshot(scene).serial;
    params->serial = (uint32_t)wn_scene_snapshot(scene).serial;
    params->opened = wn_scene_snapshot(scene).opened;
    params->cluster_count = wn_scene_snapshot(scene).cluster_count;
    params->level_stride = shape->level_stride;
    params->windings = wn_scene_snapshot(scene).may_mirror ? 2 : 1;
    params->bin_count = shape->model_count * shape->level_stride * params->windings;
    params->mesh_count = shape->mesh_count;
    params->instances_at = (uint32_t)shape->table_words;
    lay_out_work(plan, wn_scene_snapshot(scene).slot_capacity);

    /* One more, for the total of a prefix sum. */
    plan->entry_count = (size_t)wn_scene_snapshot(scene).slot_capacity * params->instance_words;
    params->values_at = (uint32_t)wn_round_up(plan->entry_count + 1, limits->alignment / 4);

    plan->switches |= shape->level_stride > 4 ? WN_WITH_MANY_LEVELS : 0;
    plan->switches |= wn_scene_snapshot(scene).contended && !limits->subgroups ? WN_WITH_GATHER : 0;
}

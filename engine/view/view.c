#include "view/view.h"

#include <math.h>

enum { MAX_BANDS = 15, DEFAULT_MAX_BLENDED = 65536 };

static wn_result read_view_desc(const wn_view_desc *desc, wn_view_desc *checked) {
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK_FLAGS("desc->flags", checked->flags, WN_VIEW_OCCLUSION | WN_VIEW_EVENTS);
    WN_CHECK((uint32_t)checked->order <= WN_ORDER_NEAR_FIRST, "desc->order (%u) is unknown",
             (uint32_t)checked->order);
    WN_CHECK(checked->band_count <= MAX_BANDS, "desc->band_count (%u) is above %d",
             checked->band_count, MAX_BANDS);
    WN_CHECK(checked->band_count == 0 || checked->bands != NULL, "desc->bands is NULL");
    for (uint32_t i = 0; i < checked->band_count; i++) {
        const float *bands = checked->bands;
        WN_CHECK(isfinite(bands[i]) && bands[i] >= 0,
                 "desc->bands[%u] (%g) must be finite and not negative", i, bands[i]);
        WN_CHECK(i == 0 || bands[i] > bands[i - 1],
                 "desc->bands[%u] (%g) must be above desc->bands[%u] (%g)", i, bands[i], i - 1,
                 bands[i - 1]);
    }
    if (checked->max_blended == 0) {
        checked->max_blended = DEFAULT_MAX_BLENDED;
    }
    return WN_OK;
}

static void destroy_view(wn_owned *owned) {
    wn_view *view = (wn_view *)owned;
    wn_context *context = view->context;
    wn_destroy_owned(&view->dependents);
    wn_storage *const buffers[] = {
        &view->work,          &view->verdicts,          &view->entries,
        &view->history,       &view->seen_cells,        &view->lists.instances,
        &view->blended.panes, &view->lists.commands[0], &view->lists.commands[1],
        &view->blended.lists,
    };
    for (size_t i = 0; i < WN_COUNT_OF(buffers); i++) {
        wn_storage_destroy(context, buffers[i]);
    }
    WN_ARRAY_FREE(&context->heap, view->seen_window);
    WN_ARRAY_FREE(&context->heap, view->lists.batches);
    wn_pyramid_destroy(context, &view->pyramid);
    wn_stats_destroy(view);
    wn_events_destroy(view);
    wn_disown(owned);
    wn_free(&context->heap, view, sizeof *view);
}

static wn_result furnish(wn_view *view) {
    WN_TRY(wn_stats_create(view));
    return view->desc.flags & WN_VIEW_EVENTS ? wn_events_create(view) : WN_OK;
}

static wn_result create_view(wn_scene *scene, const wn_view_desc *desc, wn_view **view) {
    WN_CHECK_GIVEN(view);
    wn_view_desc checked;
    WN_TRY(read_view_desc(desc, &checked));

    wn_view *created = wn_allocate(&wn_scene_context(scene)->heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->scene = scene;
    created->context = wn_scene_context(scene);
    created->desc = checked;
    wn_scene_observe(scene, &created->observer, destroy_view);

    const wn_result result = furnish(created);
    if (result != WN_OK) {
        destroy_view(&created->observer.owned);
        return result;
    }
    created->desc.bands = NULL; /* the host's memory; the events keep a copy */
    *view = created;
    return WN_OK;
}

wn_result wn_view_create(wn_scene *scene, const wn_view_desc *desc, wn_view **view) {
    WN_REQUIRE(scene);
    return WN_CALL(wn_scene_context(scene), create_view(scene, desc, view));
}

void wn_view_destroy(wn_view *view) {
    if (view) {
        destroy_view(&view->observer.owned);
    }
}

wn_result wn_view_reserve(wn_view *view, wn_storage *storage, size_t size, const char *label) {
    wn_context *context = view->context;
    if (size > context->limits.binding_size) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s need %zu bytes, and the driver binds at most %zu", label,
                       size, context->limits.binding_size);
    }
    /* Sizes follow the scene's capacity, which has headroom of its own, but also creep with the
     * number of models. */
    const size_t asked = size - storage->size < storage->size / 16
                             ? wn_with_headroom(context, *storage, size)
                             : size;
    return wn_storage_grow(context, storage, asked, label);
}

wn_legacy_launch wn_view_launch(const wn_view *view, const wn_legacy_kernel *kernel, uint32_t switches) {
    const wn_scene *scene = view->scene;
    const bool history = (view->plan.switches & WN_WITH_HISTORY) != 0;
    return (wn_legacy_launch){
        .kernel = kernel,
        .variant = view->plan.switches & switches,
        .buffers[WN_BIND_WORK] = wn_whole(view->work),
        .buffers[WN_BIND_CLUSTERS] = wn_scene_snapshot(scene).clusters,
        .buffers[WN_BIND_TAGS] = wn_scene_snapshot(scene).tags,
        .buffers[WN_BIND_MODELS] = wn_scene_snapshot(scene).models,
        .buffers[WN_BIND_VERDICTS] = wn_whole(view->verdicts),
        .buffers[WN_BIND_HISTORY] = history ? wn_whole(view->history) : (wn_range){0},
        WN_PARAMS(view->plan.params),
    };
}

wn_range wn_per_cluster(const wn_view *view, uint32_t pass) {
    return wn_part(view->work, (WN_WORK_LAUNCH + 4 * pass) * sizeof(uint32_t),
                   3 * sizeof(uint32_t));
}

wn_scene *wn_view_scene(const wn_view *view) {
    return view ? view->scene : NULL;
}

wn_owned **wn_view_dependents(wn_view *view) {
    return &view->dependents;
}

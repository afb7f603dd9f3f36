/* The late pass on the CPU: from the host's depth to a pyramid, and then the steps of steps.c. */
#include "view/internal.h"
#include "view/steps.h"

static wn_result check_occludes(const wn_view *view) {
    WN_CHECK(view->desc.flags & WN_VIEW_OCCLUSION, "the view was made without WN_VIEW_OCCLUSION");
    return WN_OK;
}

static wn_result check_late_is_due(const wn_view *view) {
    WN_TRY(check_occludes(view));
    WN_CHECK(view->observer.holds_slots,
             "it must follow a wn_view_prepare with occlusion, and only once");
    WN_CHECK(view->plan.serial == wn_scene_snapshot(view->scene).serial,
             "the scene changed since wn_view_prepare");
    return WN_OK;
}

/* With a `source`, `depth` is the pyramid's copy, and is yet to be filled. */
static wn_result prepare_late(wn_view *view, const wn_frustum *frustum, wn_depth_texture depth,
                              const wn_depth_source *source) {
    wn_context *context = view->context;
    const wn_view_set set = {context, wn_scene_snapshot(view->scene), {view}, 1};
    WN_TRY(wn_pyramid_reserve(context, &view->pyramid, frustum->width, frustum->height));

    wn_stats_start_timer(context, &view->stats);
    if (source) {
        wn_depth_copy_take(context, &view->pyramid.copy, *source, frustum);
    }
    WN_TRY(wn_pyramid_build(context, &view->pyramid, frustum, depth));
    view->observer.holds_slots = false;
    WN_TRY(wn_run_late_pass(&set));
    return wn_end_pass(view, 1, true);
}

static wn_result prepare_late_from_texture(wn_view *view, GLuint name) {
    wn_depth_texture depth;
    WN_TRY(check_late_is_due(view));
    WN_TRY(wn_depth_texture_query(view->context, name, &view->plan.frustum, &depth));
    const wn_depth_reading host = wn_depth_reading_begin(&view->context->gl, name);
    const wn_result result = prepare_late(view, &view->plan.frustum, depth, NULL);
    wn_depth_reading_end(&view->context->gl, name, host);
    return result;
}

static wn_result prepare_late_from_image(wn_view *view, const wn_image *image, uint32_t width,
                                         uint32_t height) {
    WN_TRY(check_late_is_due(view));
    wn_frustum drawn = view->plan.frustum;
    drawn.width = width;
    drawn.height = height;
    return prepare_late(view, &drawn, wn_depth_texture_of(image), NULL);
}

static wn_result prepare_late_from_framebuffer(wn_view *view, wn_depth_source source) {
    wn_depth_copy *copy = &view->pyramid.copy;
    WN_TRY(check_late_is_due(view));
    WN_TRY(wn_depth_copy_reserve(view->context, copy, source, &view->plan.frustum));
    return prepare_late(view, &view->plan.frustum, wn_depth_texture_of(&copy->image), &source);
}

/* ---- Entry points -------------------------------------------------------------------------- */

wn_result wn_view_prepare_late(wn_view *view, uint32_t depth_texture) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, prepare_late_from_texture(view, depth_texture));
}

wn_result wn_view_prepare_late_framebuffer(wn_view *view, uint32_t framebuffer, int32_t x,
                                           int32_t y) {
    WN_REQUIRE(view);
    const wn_depth_source source = {framebuffer, x, y};
    return WN_CALL(view->context, prepare_late_from_framebuffer(view, source));
}

wn_result wn_view_reserve_late(wn_view *view, const wn_camera *camera) {
    WN_TRY(check_occludes(view));
    return wn_pyramid_reserve(view->context, &view->pyramid, camera->width, camera->height);
}

wn_result wn_view_prepare_late_from(wn_view *view, const wn_image *depth, uint32_t width,
                                    uint32_t height) {
    return WN_CALL(view->context, prepare_late_from_image(view, depth, width, height));
}

#include "render/lights.h"

#include "lights/internal.h"
#include "render/renderer.h"

/* Of the 65,535 that llvmpipe gives a shader's loops; the rest are left for a hook's. */
enum { SOFTWARE_TURNS = 62500 };

wn_variant wn_render_lights_variant(const wn_context *context, const wn_frame_settings *settings) {
    const wn_frame_lights *lights = &settings->lights;
    const uint32_t most =
        lights->set && context->limits.software ? wn_lights_extent(lights->set) : 0;
    return (lights->flags & WN_FRAME_LIGHTS_ONE_CELL ? WN_WITH(ALL_LIGHTS) : 0) |
           (most > SOFTWARE_TURNS ? WN_WITH(MANY_LIGHTS) : 0) |
           (most > 2 * SOFTWARE_TURNS ? WN_WITH(MOST_LIGHTS) : 0);
}

static wn_result check(const wn_context *context, const wn_frame_lights *lights) {
    WN_CHECK(wn_lights_context(lights->set) == context,
             "desc->lights->set belongs to another context");
    WN_CHECK_FLAGS("desc->lights->flags", lights->flags, WN_FRAME_LIGHTS_ONE_CELL);
    return WN_OK;
}

wn_result wn_render_lights_compile(wn_context *context, const wn_frame_settings *settings) {
    if (!settings->lights.set) {
        return WN_OK;
    }
    WN_TRY(check(context, &settings->lights));
    return wn_light_bins_compile(context);
}

wn_result wn_render_lights_reserve(wn_context *context, wn_render_lights *lights,
                                   const wn_frame_settings *settings, wn_lights_plan *plan) {
    if (!settings->lights.set) {
        return WN_OK;
    }
    WN_TRY(check(context, &settings->lights));
    if (!lights->bins) {
        WN_TRY(wn_light_bins_make(context, &lights->owned, NULL, &lights->bins));
    }
    plan->bins = lights->bins;
    return WN_OK;
}

/* The viewer's frustum at the drawn size, about the shaders' origin: its eye, rounded. */
static wn_frustum drawn_frustum(const wn_frame_settings *settings) {
    wn_frustum frustum = settings->viewer.world;
    frustum.width = settings->drawn_width;
    frustum.height = settings->drawn_height;
    for (int axis = 0; axis < 3; axis++) {
        const double shift = settings->origin[axis] - frustum.eye[axis];
        frustum.eye[axis] = settings->origin[axis];
        for (int plane = 0; plane < WN_PLANE_COUNT; plane++) {
            frustum.planes[plane][3] += frustum.planes[plane][axis] * shift;
        }
        for (int row = 0; row < 4; row++) {
            frustum.to_clip[3][row] += frustum.to_clip[axis][row] * shift;
        }
    }
    return frustum;
}

wn_result wn_render_lights_bin(const wn_frame_settings *settings, wn_lights_plan *plan) {
    if (!plan->bins) {
        return WN_OK;
    }
    plan->frustum = drawn_frustum(settings);
    return wn_light_bins_fill(plan->bins, settings->lights.set, &plan->frustum,
                              settings->lights.flags & WN_FRAME_LIGHTS_ONE_CELL);
}

void wn_render_lights_bind(wn_context *context, const wn_lights_plan *plan) {
    if (plan->bins) {
        const wn_range visible = wn_light_bins_visible(plan->bins);
        const wn_range lists = wn_light_bins_lists(plan->bins);
        wn_bind_storage(context, wn_spare_binding(context, 1), &visible, 1);
        wn_bind_storage(context, wn_spare_binding(context, 2), &lists, 1);
    }
}

void wn_render_lights_destroy(wn_render_lights *lights) {
    wn_destroy_owned(&lights->owned);
    lights->bins = NULL;
}

wn_light_bins *wn_renderer_light_bins(const wn_renderer *renderer) {
    return renderer ? renderer->lights.bins : NULL;
}

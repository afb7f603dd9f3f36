/* wn_renderer_draw: the stages of a frame, in order. */
#include "render/frame.h"

#include "render/raster_state.h"
#include "render/renderer.h"

#include <math.h>

enum {
    KNOWN_FLAGS = WN_FRAME_OCCLUSION | WN_FRAME_KEEP | WN_FRAME_TONE_MAP | WN_FRAME_LINEAR |
                  WN_FRAME_SOFT_SHADOWS,
    KNOWN_VIEWS =
        WN_SHOW_LEVELS | WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS | WN_SHOW_OVERDRAW | WN_SHOW_FRUSTUM,
    MAX_CORNER = 32767 /* the viewport bounds that every driver has */
};

static wn_result read_frame_desc(const wn_frame_desc *desc, wn_frame *frame) {
    wn_frame_desc *checked = &frame->desc;
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK_FLAGS("desc->flags", checked->flags, KNOWN_FLAGS);
    WN_CHECK_FLAGS("desc->show", checked->show, KNOWN_VIEWS);
    WN_CHECK(checked->exposure >= 0 && isfinite(checked->exposure),
             "desc->exposure (%g) must be finite and not negative", checked->exposure);
    WN_CHECK(WN_MAX(checked->x, checked->y) <= MAX_CORNER &&
                 WN_MIN(checked->x, checked->y) >= -MAX_CORNER,
             "desc->x and desc->y (%d, %d) must be within %d of 0", checked->x, checked->y,
             MAX_CORNER);
    checked->exposure = checked->exposure > 0 ? checked->exposure : 1;
    checked->view = checked->view ? checked->view : frame->renderer->view;
    WN_CHECK(wn_view_scene(checked->view) == frame->renderer->scene,
             "desc->view belongs to another scene than the renderer's");

    WN_TRY(wn_read_desc("desc->prepare", checked->prepare, &frame->prepare, sizeof frame->prepare));
    frame->prepare.struct_size = sizeof frame->prepare;
    if (frame->prepare.flags & WN_PREPARE_NO_OCCLUSION) {
        checked->flags &= ~(uint32_t)WN_FRAME_OCCLUSION;
    }
    if (!(checked->flags & WN_FRAME_OCCLUSION)) {
        frame->prepare.flags |= WN_PREPARE_NO_OCCLUSION;
    }
    return wn_lighting_from(checked, &frame->lighting);
}

static wn_result read_cameras(const wn_camera *camera, wn_frame *frame) {
    WN_TRY(wn_lens_from(camera, &frame->camera));
    frame->viewer = frame->camera;
    if (frame->desc.observer) {
        WN_TRY(wn_named("desc->observer", wn_lens_from(frame->desc.observer, &frame->viewer)));
    }
    for (int i = 0; i < 3; i++) {
        frame->origin[i] = (float)frame->viewer.world.eye[i];
    }
    return WN_OK;
}

static void set_up_light(wn_frame *frame) {
    const wn_frame_desc *desc = &frame->desc;
    wn_lighting_fill(&frame->lighting, frame->origin, &frame->light);
    wn_lens_rays(&frame->viewer, frame->light.rays);
    frame->light.exposure = desc->exposure;
    frame->light.texture_texel = 1 / (float)frame->renderer->textures.side;
    frame->switches = (desc->sun ? WN_WITH_SUN : 0) | (desc->lamp ? WN_WITH_LAMP : 0) |
                      (desc->show & WN_SHOW_LEVELS ? WN_WITH_LEVELS : 0) |
                      (frame->viewer.world.orthographic ? WN_WITH_ORTHOGRAPHIC : 0);
}

/* With an observer, the picture's depth is not the camera's, so occlusion needs a pass of
 * its own. */
static wn_result cull_hidden_apart(wn_frame *frame, wn_host_format format) {
    const wn_surfaces occluders = {frame->desc.view, WN_SHADING_UNSHADED, 0, false};
    const wn_target *target = NULL;
    WN_TRY(wn_target_for(frame, &frame->camera, format, &target));
    WN_TRY(wn_target_begin(frame, &frame->camera, target, format, false));
    WN_TRY(wn_pass_draw(frame, &occluders, WN_PASS_MAIN));
    return wn_view_prepare_late(frame->desc.view, target->depth.name);
}

static wn_result draw_opaque(wn_frame *frame, const wn_surfaces *surfaces,
                             const wn_target *target) {
    WN_TRY(wn_pass_draw(frame, surfaces, WN_PASS_MAIN));
    if ((frame->desc.flags & WN_FRAME_OCCLUSION) && !frame->desc.observer) {
        WN_TRY(wn_view_prepare_late(frame->desc.view, target->depth.name));
    }
    return wn_pass_draw(frame, surfaces, WN_PASS_LATE);
}

/* After the opaque surfaces, so that it is shaded only where it shows. */
static wn_result draw_sky(wn_frame *frame) {
    const GladGLContext *gl = &frame->context->gl;
    const double farthest = frame->viewer.world.reversed ? 0 : 1;
    WN_TRY(wn_shading_use(frame->context, &frame->renderer->programs, WN_SHADING_SKY,
                          frame->lighting.sky.clouds > 0 ? WN_WITH_CLOUDS : 0));
    gl->DepthRangeIndexed(0, farthest, farthest);
    wn_pass_draw_screen(frame);
    gl->DepthRangeIndexed(0, 0, 1);
    return WN_OK;
}

static wn_result draw_lit(wn_frame *frame, const wn_target *target) {
    const GladGLContext *gl = &frame->context->gl;
    const wn_surfaces lit = {frame->desc.view, WN_SHADING_LIT, frame->switches, false};
    WN_TRY(draw_opaque(frame, &lit, target));
    gl->DepthMask(GL_FALSE);
    if (!(frame->desc.flags & WN_FRAME_KEEP)) {
        WN_TRY(draw_sky(frame));
    }
    wn_set_blending(gl, GL_ONE_MINUS_SRC_ALPHA);
    return wn_pass_draw(frame, &lit, WN_PASS_BLENDED);
}

/* Depth is drawn first, as ever, for occlusion and for the host. */
static wn_result draw_overdraw(wn_frame *frame, const wn_target *target) {
    const GladGLContext *gl = &frame->context->gl;
    const wn_surfaces depth = {frame->desc.view, WN_SHADING_UNSHADED, 0, false};
    const wn_surfaces counted = {frame->desc.view, WN_SHADING_UNSHADED, WN_WITH_OVERDRAW, false};
    gl->ColorMaski(0, GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    WN_TRY(draw_opaque(frame, &depth, target));
    gl->ColorMaski(0, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->Disable(GL_DEPTH_TEST);
    wn_set_blending(gl, GL_ONE);
    return wn_pass_draw_all(frame, &counted);
}

static wn_result draw_picture(wn_frame *frame, wn_host_format format) {
    wn_scope_begin(frame->context, "drawing");
    WN_TRY(wn_light_upload(frame)); /* again, now with the shadows' part */
    if ((frame->desc.flags & WN_FRAME_OCCLUSION) && frame->desc.observer) {
        WN_TRY(cull_hidden_apart(frame, format));
    }
    const wn_target *target = NULL;
    WN_TRY(wn_target_for(frame, &frame->viewer, format, &target));
    WN_TRY(wn_target_begin(frame, &frame->viewer, target, format, true));
    WN_TRY(frame->desc.show & WN_SHOW_OVERDRAW ? draw_overdraw(frame, target)
                                               : draw_lit(frame, target));
    WN_TRY(wn_debug_views_draw(frame));
    WN_TRY(wn_picking_draw(frame));
    /* Last, so that a frame that fails leaves the host's pixels as they were. */
    WN_TRY(wn_target_present(frame, target, format));
    wn_scope_end(frame->context);
    return WN_OK;
}

static wn_result draw_stages(wn_frame *frame, const wn_camera *camera) {
    wn_host_format format;
    WN_TRY(wn_host_format_of(frame, &format));
    WN_TRY(wn_view_prepare(frame->desc.view, camera, &frame->prepare));
    frame->renderer->draw_calls = 0;
    frame->renderer->drawn_pipelines = 0;
    set_up_light(frame);
    WN_TRY(wn_light_upload(frame));
    WN_TRY(wn_shadows_draw(frame));
    return draw_picture(frame, format);
}

static wn_result draw_frame(wn_renderer *renderer, const wn_camera *camera,
                            const wn_frame_desc *desc) {
    wn_frame frame = {.renderer = renderer, .context = renderer->context};
    WN_TRY(read_frame_desc(desc, &frame));
    WN_TRY(read_cameras(camera, &frame));

    wn_raster_state host_state;
    wn_raster_begin(frame.context, &host_state);
    const wn_result result = draw_stages(&frame, camera);
    wn_raster_end(frame.context, &host_state);
    return result;
}

wn_result wn_renderer_draw(wn_renderer *renderer, const wn_camera *camera,
                           const wn_frame_desc *desc) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, draw_frame(renderer, camera, desc));
}

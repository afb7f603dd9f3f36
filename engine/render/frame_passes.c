#include "render/frame_passes.h"

#include "render/backs_first.h"
#include "render/receivers.h"
#include "render/uniforms.h"
#include "view/internal.h"

static wn_result upload_uniforms(wn_context *context, wn_storage uniforms, wn_frame_plan *plan) {
    wn_viewpoint *viewpoints[WN_MAX_VIEWPOINTS] = {&plan->settings.viewer, &plan->settings.camera};
    size_t count = 2;
    for (uint32_t i = 0; i < plan->shadows.faces.count; i++) {
        viewpoints[count++] = &plan->shadows.faces.all[i].viewpoint;
    }
    wn_publish(context); /* one barrier for this copy and for the draws */
    return wn_uniforms_upload(context, uniforms, &plan->block, &plan->settings, viewpoints, count);
}

static wn_result prepare_late(wn_encoder *encoder, const wn_frame_plan *plan, const wn_image *depth,
                              uint32_t width, uint32_t height) {
    /* OpenGL does not say what is read from an image of the bound framebuffer. */
    wn_raster_bind_framebuffer(&encoder->raster, plan->host.name);
    WN_TRY(wn_view_prepare_late_from(plan->settings.desc.view, depth, width, height));
    wn_encoder_bind_resources(encoder);
    return WN_OK;
}

/* With an observer, the picture's depth is not the camera's. */
static wn_result draw_occluders(wn_encoder *encoder, const wn_frame_plan *plan) {
    wn_encoder_begin(encoder, &plan->settings.camera, plan->occluders.framebuffers[0], 0, 0);
    WN_TRY(wn_draw_pass(encoder, plan->settings.desc.view, &plan->programs.depth, WN_PASS_MAIN));
    const wn_image *depth = &plan->occluders.depth;
    return prepare_late(encoder, plan, depth, depth->shape.width, depth->shape.height);
}

static bool has_prepass(const wn_frame_plan *plan) {
    return (plan->settings.desc.flags & WN_FRAME_DEPTH_PREPASS) != 0;
}

static void clear_color(wn_encoder *encoder) {
    static const GLfloat nothing[4] = {0};
    wn_raster_apply(&encoder->raster);
    encoder->context->gl.ClearBufferfv(GL_COLOR, 0, nothing);
}

static wn_result begin_picture(wn_encoder *encoder, const wn_frame_plan *plan) {
    if (plan->occluders.depth.name) {
        WN_TRY(draw_occluders(encoder, plan));
    }
    const GLuint framebuffer = plan->picture.framebuffers[0];
    wn_encoder_begin(encoder, &plan->settings.viewer, framebuffer, 0, 0);
    wn_encoder_set_viewport(encoder, framebuffer, 0, 0, plan->settings.drawn_width,
                            plan->settings.drawn_height);
    /* The sky fills what surfaces leave. But OpenGL lets two programs round an alpha test apart, so
     * a sample that a prepass covers may get neither. */
    if (plan->programs.sky && !has_prepass(plan)) {
        encoder->context->gl.InvalidateNamedFramebufferData(framebuffer, 1,
                                                            &(GLenum){GL_COLOR_ATTACHMENT0});
    } else {
        clear_color(encoder);
    }
    wn_identities_begin(encoder, &plan->identities);
    if (plan->settings.desc.flags & WN_FRAME_KEEP) {
        wn_take_host_depth(encoder, &plan->host, &plan->picture);
    }
    return WN_OK;
}

/* It finishes the picture's depth, and the camera's lists. */
static wn_result draw_opaque(wn_encoder *encoder, const wn_frame_plan *plan,
                             const wn_surface_programs *programs) {
    const wn_frame_desc *desc = &plan->settings.desc;
    WN_TRY(wn_draw_pass(encoder, desc->view, programs, WN_PASS_MAIN));
    if (wn_frame_occludes(desc) && !desc->observer) {
        WN_TRY(prepare_late(encoder, plan, &plan->picture.depth, plan->settings.drawn_width,
                            plan->settings.drawn_height));
    }
    return wn_draw_pass(encoder, desc->view, programs, WN_PASS_LATE);
}

static wn_result draw_depth(wn_encoder *encoder, const wn_frame_plan *plan) {
    wn_raster_write_color(&encoder->raster, 0, false);
    WN_TRY(draw_opaque(encoder, plan, &plan->programs.depth));
    wn_raster_write_color(&encoder->raster, 0, true);
    return WN_OK;
}

/* In the order of draw_opaque, so that the same surface wins a tie. */
static wn_result draw_over_depth(wn_encoder *encoder, const wn_frame_plan *plan) {
    const wn_view *view = plan->settings.desc.view;
    encoder->raster.wanted.depth_mask = GL_FALSE;
    WN_TRY(wn_draw_pass(encoder, view, &plan->programs.picture, WN_PASS_MAIN));
    return wn_draw_pass(encoder, view, &plan->programs.picture, WN_PASS_LATE);
}

/* After the opaque surfaces, so that it is shaded only where it shows. */
static void draw_sky(wn_encoder *encoder, GLuint program, bool reversed) {
    GLdouble *range = encoder->raster.wanted.depth_range;
    range[0] = range[1] = reversed ? 0 : 1;
    wn_draw_screen(encoder, program);
    range[0] = 0;
    range[1] = 1;
}

static wn_result draw_lit(wn_encoder *encoder, const wn_frame_plan *plan) {
    wn_identities_write(encoder, &plan->identities, true);
    WN_TRY(has_prepass(plan) ? draw_over_depth(encoder, plan)
                             : draw_opaque(encoder, plan, &plan->programs.picture));
    wn_identities_write(encoder, &plan->identities, false);
    encoder->raster.wanted.depth_mask = GL_FALSE;
    if (plan->programs.sky) {
        draw_sky(encoder, plan->programs.sky, plan->settings.viewer.world.reversed);
    }
    wn_raster_blend(&encoder->raster, GL_ONE_MINUS_SRC_ALPHA);
    const wn_view *view = plan->settings.desc.view;
    wn_identities_write(encoder, &plan->identities, true);
    WN_TRY(plan->blended_commands.name
               ? wn_backs_first_draw(encoder, plan->blended_commands, view, &plan->programs.picture)
               : wn_draw_pass(encoder, view, &plan->programs.picture, WN_PASS_BLENDED));
    wn_identities_write(encoder, &plan->identities, false);
    return WN_OK;
}

/* Depth is drawn first, as ever, for occlusion and for the host. */
static wn_result draw_overdraw(wn_encoder *encoder, const wn_frame_plan *plan) {
    wn_raster *raster = &encoder->raster;
    wn_raster_write_color(raster, 0, false);
    wn_identities_write(encoder, &plan->identities, true);
    WN_TRY(draw_opaque(encoder, plan, &plan->programs.depth));
    raster->wanted.depth_mask = GL_FALSE;
    WN_TRY(wn_draw_pass(encoder, plan->settings.desc.view, &plan->programs.depth, WN_PASS_BLENDED));
    wn_identities_write(encoder, &plan->identities, false);
    wn_raster_write_color(raster, 0, true);
    wn_raster_enable(raster, GL_DEPTH_TEST, false);
    wn_raster_blend(raster, GL_ONE);
    return wn_draw_all_passes(encoder, plan->settings.desc.view, &plan->programs.picture);
}

static wn_result draw_shadows(wn_encoder *encoder, const wn_frame_plan *plan, GLuint sampler) {
    WN_TRY(wn_shadows_draw(encoder, &plan->shadows, &plan->programs.casters, sampler));
    return wn_light_shadows_draw(encoder, &plan->light_shadows, &plan->programs.casters, sampler);
}

/* Leaves the picture's depth, and all the shadow maps. The encoder is then at the picture. */
static wn_result draw_prepass_and_shadows(wn_encoder *encoder, const wn_frame_plan *plan,
                                          const wn_targets *targets) {
    const wn_frame_settings *settings = &plan->settings;
    const bool receivers = wn_frame_finds_receivers(settings);
    wn_scope_begin(encoder->context, "prepass");
    WN_TRY(begin_picture(encoder, plan));
    WN_TRY(receivers ? draw_opaque(encoder, plan, &plan->programs.receivers)
                     : draw_depth(encoder, plan));
    wn_scope_end(encoder->context);

    const wn_raster_state at_picture = encoder->raster.wanted;
    if (receivers) {
        const wn_receivers_source source = {&plan->picture.color, targets->picture_sampler,
                                            &plan->programs.receivers, plan->host.name};
        WN_TRY(wn_receivers_prepare_cascades(encoder, settings, &source, &plan->shadows));
    }
    WN_TRY(draw_shadows(encoder, plan, targets->shadow_sampler));
    encoder->raster.wanted = at_picture;
    wn_bind_uniforms(encoder->context, WN_VIEWPOINT_BINDING, settings->viewer.block);
    if (receivers) {
        clear_color(encoder);
    }
    return WN_OK;
}

wn_result wn_frame_draw_passes(wn_renderer *renderer, wn_encoder *encoder, wn_frame_plan *plan) {
    wn_context *context = renderer->context;
    const wn_frame_settings *settings = &plan->settings;
    const wn_frame_programs *programs = &plan->programs;
    WN_TRY(upload_uniforms(context, renderer->uniforms, plan));
    wn_encoder_bind_resources(encoder);
    WN_TRY(has_prepass(plan) ? draw_prepass_and_shadows(encoder, plan, &renderer->targets)
                             : draw_shadows(encoder, plan, renderer->targets.shadow_sampler));

    wn_scope_begin(context, "drawing");
    WN_TRY(has_prepass(plan) ? WN_OK : begin_picture(encoder, plan));
    WN_TRY(settings->desc.show & WN_SHOW_OVERDRAW ? draw_overdraw(encoder, plan)
                                                  : draw_lit(encoder, plan));
    WN_TRY(wn_debug_views_draw(encoder, &renderer->debug_views, settings, programs));
    WN_TRY(wn_picking_draw(encoder, &renderer->picking, settings, &programs->pick));
    if (wn_frame_counts_pixels(&settings->desc)) {
        WN_TRY(wn_count_pixels(encoder, &renderer->pixel_counter, settings, &programs->pixel_stats,
                               &plan->nearest_models, renderer->targets.picture_sampler));
    }
    /* Last, so that a frame that fails leaves the host's pixels as they were. */
    wn_identities_resolve(encoder, &plan->identities, settings, programs->present);
    if (wn_frame_is_scaled(settings)) {
        wn_upscale_to_host(encoder, &plan->upscaler, &plan->host, &plan->picture, settings,
                           programs);
    } else {
        wn_present(encoder, &plan->host, &plan->picture, programs->present,
                   renderer->targets.picture_sampler, (settings->desc.flags & WN_FRAME_KEEP) != 0);
    }
    wn_scope_end(context);
    return WN_OK;
}

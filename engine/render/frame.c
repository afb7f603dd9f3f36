/* wn_renderer_draw: plan the frame, reserve all that it can be refused, prepare, and draw. */
#include "render/backs_first.h"
#include "render/host_framebuffer.h"
#include "render/identities.h"
#include "render/renderer.h"
#include "render/shadows.h"
#include "render/uniforms.h"
#include "render/upscale.h"
#include "view/internal.h"

#include <string.h>

typedef struct frame_plan {
    wn_frame_settings settings;
    wn_frame_block block;
    const wn_environment_item *environment; /* or NULL */
    wn_storage blended_commands;            /* only for drawing back faces first */
    wn_shadows shadows;
    wn_lights_plan lights;
    wn_light_shadows_plan light_shadows;
    wn_identities_plan identities;
    wn_frame_programs programs;
    wn_host_framebuffer host;
    wn_target picture;
    wn_target occluders; /* with an observer and occlusion: the camera's depth, drawn apart */
    wn_upscaler upscaler;
    wn_target nearest_models; /* for the pixel stats */
} frame_plan;

static void fill_block(const wn_frame_settings *settings, uint32_t texture_side,
                       wn_frame_block *block) {
    const wn_frame_desc *desc = &settings->desc;
    wn_lighting_fill(&settings->lighting, settings->origin, block);
    wn_split_position(settings->anchor, block->anchor_high, block->anchor_low);
    wn_viewpoint_rays(&settings->viewer, block->rays);
    block->orthographic = settings->viewer.world.orthographic;
    block->texture_texel = 1 / (float)texture_side;
    block->shows_levels = (desc->show & WN_SHOW_LEVELS) != 0;
    block->exposure = desc->exposure;
    block->tone_maps = (desc->flags & WN_FRAME_TONE_MAP) != 0;
    block->corner_x = wn_frame_is_scaled(settings) ? 0 : (float)desc->x;
    block->corner_y = wn_frame_is_scaled(settings) ? 0 : (float)desc->y;
    block->drawn_width = (float)settings->drawn_width;
    block->drawn_height = (float)settings->drawn_height;
    for (uint32_t i = 0; i < desc->outline_count; i++) {
        block->outline_layers[i] = desc->outlines[i].layers;
    }
}

static wn_result plan_frame(const wn_renderer *renderer, const wn_camera *camera,
                            const wn_frame_desc *desc, frame_plan *plan) {
    wn_frame_settings *settings = &plan->settings;
    WN_TRY(
        wn_frame_settings_from(camera, desc, renderer->view, renderer->double_precision, settings));
    WN_TRY(wn_environment_of(&renderer->environments, &settings->lighting.sky, &plan->environment));
    fill_block(settings, renderer->textures.side, &plan->block);
    plan->block.time = (float)renderer->time;
    plan->block.has_extras = renderer->geometries.extras.name != 0;
    return wn_shadow_faces_from(settings, wn_shadow_views_texel_grid(settings->desc.view),
                                &plan->block, &plan->shadows.faces);
}

static bool occludes(const wn_frame_desc *desc) {
    return (desc->flags & WN_FRAME_OCCLUSION) != 0;
}

static bool counts_pixels(const wn_frame_desc *desc) {
    return (desc->flags & WN_FRAME_PIXEL_STATS) != 0;
}

/* ---- Before the prepare --------------------------------------------------------------------- */

static wn_result find_programs(wn_renderer *renderer, bool picking, bool multisampled,
                               frame_plan *plan) {
    const wn_program_needs needs = {
        .materials = &renderer->materials,
        .double_precision = renderer->double_precision,
        .quads = wn_geometries_have_quads(&renderer->geometries),
        .picking = picking,
        .multisampled = multisampled,
        .environment = plan->environment != NULL,
    };
    if (wn_materials_blend_both_sides(&renderer->materials)) {
        WN_TRY(wn_backs_first_compile(renderer->context));
    }
    if (counts_pixels(&plan->settings.desc)) {
        WN_TRY(wn_pixel_counter_compile(renderer->context));
    }
    WN_TRY(wn_debug_views_compile(renderer->context, plan->settings.desc.show));
    WN_TRY(wn_render_lights_compile(renderer->context, &plan->settings));
    WN_TRY(wn_identities_compile(renderer->context, &plan->settings, multisampled));
    return wn_frame_programs_find(renderer->context, &plan->settings, &needs,
                                  &renderer->program_lists, &plan->programs);
}

static wn_result reserve_targets(wn_context *context, wn_raster *raster, wn_targets *targets,
                                 frame_plan *plan) {
    const wn_frame_settings *settings = &plan->settings;
    const char *label = "winnow picture";
    WN_TRY(wn_host_framebuffer_from(context, &settings->desc, &plan->host));
    WN_TRY(wn_shadows_reserve_maps(context, raster, targets, &settings->lighting, &plan->shadows));
    if (settings->desc.observer && occludes(&settings->desc)) {
        const wn_image_shape shape = wn_picture_shape(&plan->host, &settings->camera);
        WN_TRY(wn_target_reserve(context, raster, targets, shape, label, &plan->occluders));
    }
    const wn_image_shape shape = wn_picture_shape(&plan->host, &settings->viewer);
    if (wn_frame_may_scale(settings)) {
        WN_TRY(wn_upscaler_reserve(context, raster, targets, shape, &plan->upscaler));
    }
    if (counts_pixels(&settings->desc)) {
        WN_TRY(wn_scratch_reserve(context, raster, targets, shape, &plan->nearest_models));
    }
    WN_TRY(wn_target_reserve(context, raster, targets, shape, label, &plan->picture));
    return wn_identities_reserve(context, raster, targets, settings, &plan->picture,
                                 &plan->identities);
}

static wn_result reserve(wn_renderer *renderer, wn_raster *raster, const wn_camera *camera,
                         frame_plan *plan) {
    wn_context *context = renderer->context;
    const wn_frame_desc *desc = &plan->settings.desc;
    WN_TRY(wn_render_lights_reserve(context, &renderer->lights, &plan->settings, &plan->lights));
    WN_TRY(wn_light_shadows_reserve(context, raster, &renderer->targets, &renderer->light_shadows,
                                    &plan->settings, &plan->light_shadows));
    WN_TRY(reserve_targets(context, raster, &renderer->targets, plan));
    WN_TRY(find_programs(renderer, renderer->picking.asked, plan->host.samples > 1, plan));
    WN_TRY(wn_shadow_views_reserve(context, &renderer->shadow_views, desc->view,
                                   &plan->shadows.faces, plan->shadows.views));
    WN_TRY(wn_picking_reserve(context, &renderer->picking));
    if (counts_pixels(desc)) {
        WN_TRY(wn_pixel_counter_reserve(context, &renderer->pixel_counter, renderer->scene));
    }
    WN_TRY(wn_debug_views_reserve(context, &renderer->debug_views, desc));
    if (wn_materials_blend_both_sides(&renderer->materials)) {
        WN_TRY(wn_backs_first_reserve(context, &renderer->blended_commands, desc->view));
        plan->blended_commands = renderer->blended_commands;
    }
    return occludes(desc) ? wn_view_reserve_late(desc->view, camera) : WN_OK;
}

static bool skip(const char **text, const char *start) {
    const bool found = strncmp(*text, start, strlen(start)) == 0;
    *text += found ? strlen(start) : 0;
    return found;
}

/* A view's message names the arguments of our call to it. This names the host's in their place. */
static wn_result in_frames_terms(wn_result result) {
    if (result == WN_OK) {
        return WN_OK;
    }
    const char *message = wn_last_error(), *subject = "";
    (void)skip(&message, "wn_view_compile: ");
    (void)skip(&message, "wn_views_prepare: ");
    if (!skip(&message, "requests[0]: ") && skip(&message, "requests[")) {
        message += strspn(message, "0123456789]: ");
        subject = "a shadow's view: ";
    }
    if (skip(&message, "desc->")) {
        subject = "desc->prepare->";
    }
    return WN_FAIL(result, "%s%s", subject, message);
}

static wn_result prepare_views(const wn_camera *camera, const frame_plan *plan) {
    const wn_shadows *shadows = &plan->shadows;
    wn_view_request requests[1 + WN_MAX_SHADOW_FACES + WN_MAX_LIGHT_SHADOW_VIEWS] = {
        {plan->settings.desc.view, camera, &plan->settings.prepare}};
    for (uint32_t i = 0; i < shadows->faces.count; i++) {
        const wn_shadow_face *face = &shadows->faces.all[i];
        requests[1 + i] = (wn_view_request){shadows->views[i], &face->camera, &face->prepare};
    }
    size_t count = 1 + shadows->faces.count;
    count += wn_light_shadows_requests(&plan->light_shadows, requests + count);
    return in_frames_terms(wn_views_prepare(count, requests));
}

static wn_result prepare(wn_renderer *renderer, const wn_camera *camera, frame_plan *plan) {
    wn_context *context = renderer->context;
    WN_TRY(wn_skinning_place_attached(&renderer->skinning));
    WN_TRY(wn_render_lights_bin(context, &renderer->lights, &plan->settings, &plan->lights));
    WN_TRY(wn_light_shadows_choose(context, &plan->settings, &plan->lights, &plan->light_shadows));
    return prepare_views(camera, plan);
}

/* ---- After it, only a failing device stops the frame ---------------------------------------- */

static wn_result upload_uniforms(wn_context *context, wn_storage uniforms, frame_plan *plan) {
    wn_viewpoint *viewpoints[WN_MAX_VIEWPOINTS] = {&plan->settings.viewer, &plan->settings.camera};
    size_t count = 2;
    for (uint32_t i = 0; i < plan->shadows.faces.count; i++) {
        viewpoints[count++] = &plan->shadows.faces.all[i].viewpoint;
    }
    wn_publish(context); /* one barrier for this copy and for the draws */
    return wn_uniforms_upload(context, uniforms, &plan->block, &plan->settings, viewpoints, count);
}

static wn_result prepare_late(wn_encoder *encoder, const frame_plan *plan, const wn_image *depth,
                              uint32_t width, uint32_t height) {
    /* OpenGL does not say what is read from an image of the bound framebuffer. */
    wn_raster_bind_framebuffer(&encoder->raster, plan->host.name);
    WN_TRY(wn_view_prepare_late_from(plan->settings.desc.view, depth, width, height));
    wn_encoder_bind_resources(encoder);
    return WN_OK;
}

/* With an observer, the picture's depth is not the camera's. */
static wn_result draw_occluders(wn_encoder *encoder, const frame_plan *plan) {
    wn_encoder_begin(encoder, &plan->settings.camera, plan->occluders.framebuffers[0], 0, 0);
    WN_TRY(wn_draw_pass(encoder, plan->settings.desc.view, &plan->programs.depth, WN_PASS_MAIN));
    const wn_image *depth = &plan->occluders.depth;
    return prepare_late(encoder, plan, depth, depth->shape.width, depth->shape.height);
}

static void begin_picture(wn_encoder *encoder, const frame_plan *plan) {
    static const GLfloat nothing[4] = {0};
    const GladGLContext *gl = &encoder->context->gl;
    const GLuint framebuffer = plan->picture.framebuffers[0];
    wn_encoder_begin(encoder, &plan->settings.viewer, framebuffer, 0, 0);
    wn_encoder_set_viewport(encoder, framebuffer, 0, 0, plan->settings.drawn_width,
                            plan->settings.drawn_height);
    if (plan->programs.sky) { /* it fills what surfaces leave */
        gl->InvalidateNamedFramebufferData(framebuffer, 1, &(GLenum){GL_COLOR_ATTACHMENT0});
    } else {
        gl->ClearBufferfv(GL_COLOR, 0, nothing);
    }
    wn_identities_begin(encoder, &plan->identities);
    if (plan->settings.desc.flags & WN_FRAME_KEEP) {
        wn_take_host_depth(encoder, &plan->host, &plan->picture);
    }
}

static wn_result draw_opaque(wn_encoder *encoder, const frame_plan *plan,
                             const wn_surface_programs *programs) {
    const wn_frame_desc *desc = &plan->settings.desc;
    WN_TRY(wn_draw_pass(encoder, desc->view, programs, WN_PASS_MAIN));
    if (occludes(desc) && !desc->observer) {
        WN_TRY(prepare_late(encoder, plan, &plan->picture.depth, plan->settings.drawn_width,
                            plan->settings.drawn_height));
    }
    return wn_draw_pass(encoder, desc->view, programs, WN_PASS_LATE);
}

/* After the opaque surfaces, so that it is shaded only where it shows. */
static void draw_sky(wn_encoder *encoder, GLuint program, bool reversed) {
    GLdouble *range = encoder->raster.wanted.depth_range;
    range[0] = range[1] = reversed ? 0 : 1;
    wn_draw_screen(encoder, program);
    range[0] = 0;
    range[1] = 1;
}

static wn_result draw_lit(wn_encoder *encoder, const frame_plan *plan) {
    wn_identities_write(encoder, &plan->identities, true);
    WN_TRY(draw_opaque(encoder, plan, &plan->programs.picture));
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
static wn_result draw_overdraw(wn_encoder *encoder, const frame_plan *plan) {
    wn_raster *raster = &encoder->raster;
    wn_raster_write_color(raster, 0, false);
    WN_TRY(draw_opaque(encoder, plan, &plan->programs.depth));
    wn_raster_write_color(raster, 0, true);
    wn_raster_enable(raster, GL_DEPTH_TEST, false);
    wn_raster_blend(raster, GL_ONE);
    return wn_draw_all_passes(encoder, plan->settings.desc.view, &plan->programs.picture);
}

static wn_result draw(wn_renderer *renderer, wn_encoder *encoder, frame_plan *plan) {
    wn_context *context = renderer->context;
    const wn_frame_settings *settings = &plan->settings;
    const wn_frame_programs *programs = &plan->programs;
    WN_TRY(upload_uniforms(context, renderer->uniforms, plan));
    wn_encoder_bind_resources(encoder);
    WN_TRY(wn_shadows_draw(encoder, &plan->shadows, &programs->casters,
                           renderer->targets.shadow_sampler));
    WN_TRY(wn_light_shadows_draw(encoder, &plan->light_shadows, &programs->casters,
                                 renderer->targets.shadow_sampler));

    wn_scope_begin(context, "drawing");
    if (plan->occluders.depth.name) {
        WN_TRY(draw_occluders(encoder, plan));
    }
    begin_picture(encoder, plan);
    WN_TRY(settings->desc.show & WN_SHOW_OVERDRAW ? draw_overdraw(encoder, plan)
                                                  : draw_lit(encoder, plan));
    WN_TRY(wn_debug_views_draw(encoder, &renderer->debug_views, settings, programs));
    WN_TRY(wn_picking_draw(encoder, &renderer->picking, settings, &programs->pick));
    if (counts_pixels(&settings->desc)) {
        WN_TRY(wn_count_pixels(encoder, &renderer->pixel_counter, settings, &programs->pixel_stats,
                               &plan->nearest_models, renderer->targets.picture_sampler));
    }
    /* Last, so that a frame that fails leaves the host's pixels as they were. */
    if (wn_frame_is_scaled(settings)) {
        wn_upscale_to_host(encoder, &plan->upscaler, &plan->host, &plan->picture, settings,
                           programs);
    } else {
        wn_present(encoder, &plan->host, &plan->picture, programs->present,
                   renderer->targets.picture_sampler, (settings->desc.flags & WN_FRAME_KEEP) != 0);
    }
    wn_identities_finish(encoder, &plan->identities, settings, &plan->host, &renderer->targets);
    wn_scope_end(context);
    return WN_OK;
}

/* ---- The calls ------------------------------------------------------------------------------ */

static void commit(wn_renderer *renderer, const frame_plan *plan, wn_draw_counts drawn) {
    wn_frame_clock_tick(&renderer->clock, renderer->context->stats.frames);
    wn_targets_commit(renderer->context, &renderer->targets, &renderer->clock);
    wn_shadow_views_commit(&renderer->shadow_views, &plan->settings, &plan->shadows.faces,
                           renderer->clock.frame);
    wn_light_shadows_commit(&renderer->light_shadows, &plan->light_shadows, renderer->clock.frame);
    renderer->drawn = drawn;
    renderer->drawn.pipelines =
        wn_count_pipelines(plan->settings.desc.view, &plan->programs.picture);
}

static wn_result try_frame(wn_renderer *renderer, const wn_camera *camera,
                           const wn_frame_desc *desc, bool *made_room) {
    frame_plan plan = {0};
    WN_TRY(plan_frame(renderer, camera, desc, &plan));
    wn_encoder encoder = {
        .context = renderer->context,
        .geometries = &renderer->geometries,
        .textures = &renderer->textures,
        .materials = &renderer->materials,
        .environments = &renderer->environments,
        .environment = plan.environment,
        .skinning = &renderer->skinning,
        .lights = &plan.lights,
        .light_shadows = &plan.light_shadows,
        .empty_array = renderer->empty_array,
    };
    wn_raster_begin(&encoder.raster, renderer->context, renderer->compatibility);
    wn_result result = reserve(renderer, &encoder.raster, camera, &plan);
    result = result == WN_OK ? prepare(renderer, camera, &plan) : result;
    result = result == WN_OK ? draw(renderer, &encoder, &plan) : result;
    wn_raster_end(&encoder.raster);

    if (result == WN_OK) {
        commit(renderer, &plan, encoder.drawn);
    } else {
        *made_room = result == WN_ERROR_MEMORY &&
                     wn_targets_give_back_unreserved(renderer->context, &renderer->targets);
        wn_targets_roll_back(renderer->context, &renderer->targets);
        wn_shadow_views_roll_back(plan.settings.desc.view);
        wn_light_shadows_roll_back(&renderer->light_shadows, &plan.light_shadows);
    }
    return result;
}

static wn_result draw_frame(wn_renderer *renderer, const wn_camera *camera,
                            const wn_frame_desc *desc) {
    bool made_room = false;
    const wn_result result = try_frame(renderer, camera, desc, &made_room);
    return made_room ? try_frame(renderer, camera, desc, &made_room) : result;
}

wn_result wn_renderer_draw(wn_renderer *renderer, const wn_camera *camera,
                           const wn_frame_desc *desc) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, draw_frame(renderer, camera, desc));
}

static wn_result compile_views(wn_renderer *renderer, frame_plan *plan) {
    wn_view *view = plan->settings.desc.view;
    wn_shadows *shadows = &plan->shadows;
    WN_TRY(in_frames_terms(wn_view_compile(view, &plan->settings.prepare)));
    WN_TRY(wn_shadow_views_reserve(renderer->context, &renderer->shadow_views, view,
                                   &shadows->faces, shadows->views));
    for (uint32_t i = 0; i < shadows->faces.count; i++) {
        WN_TRY(wn_view_compile(shadows->views[i], &shadows->faces.all[i].prepare));
    }
    return wn_light_shadows_compile(renderer->context, &renderer->light_shadows, &plan->settings);
}

static wn_result compile_frame(wn_renderer *renderer, const wn_camera *camera,
                               const wn_frame_desc *desc) {
    frame_plan plan = {0};
    WN_TRY(plan_frame(renderer, camera, desc, &plan));
    for (int multisampled = 0; multisampled < 2; multisampled++) {
        WN_TRY(find_programs(renderer, true, multisampled, &plan));
    }
    const wn_result result = compile_views(renderer, &plan);
    wn_shadow_views_roll_back(plan.settings.desc.view);
    return result;
}

wn_result wn_renderer_compile(wn_renderer *renderer, const wn_camera *camera,
                              const wn_frame_desc *desc) {
    WN_REQUIRE(renderer);
    return WN_CALL(renderer->context, compile_frame(renderer, camera, desc));
}

#include "render/encoder.h"

#include "render/light_shadows.h"

void wn_encoder_bind_resources(wn_encoder *encoder) {
    wn_context *context = encoder->context;
    wn_texture_arrays_bind(context, &encoder->textures->arrays, encoder->materials->arrays);
    wn_materials_bind(context, encoder->materials);
    if (encoder->environment) {
        wn_environment_bind(context, encoder->environments, encoder->environment);
        wn_raster_enable(&encoder->raster, GL_TEXTURE_CUBE_MAP_SEAMLESS, true);
    }
    wn_geometries_bind(context, encoder->geometries);
    wn_skinning_bind(context, encoder->skinning);
    wn_render_lights_bind(context, encoder->lights);
    wn_light_shadows_bind(context, encoder->light_shadows);
}

void wn_encoder_set_viewport(wn_encoder *encoder, GLuint framebuffer, int64_t x, int64_t y,
                             uint32_t width, uint32_t height) {
    wn_raster_state *state = &encoder->raster.wanted;
    state->draw_framebuffer = (GLint)framebuffer;
    state->viewport[0] = (float)x;
    state->viewport[1] = (float)y;
    state->viewport[2] = (float)width;
    state->viewport[3] = (float)height;
}

void wn_encoder_begin(wn_encoder *encoder, const wn_viewpoint *viewpoint, GLuint framebuffer,
                      int64_t x, int64_t y) {
    const wn_frustum *frustum = &viewpoint->world;
    wn_raster *raster = &encoder->raster;
    wn_bind_uniforms(encoder->context, WN_VIEWPOINT_BINDING, viewpoint->block);
    wn_encoder_set_viewport(encoder, framebuffer, x, y, frustum->width, frustum->height);
    raster->wanted.clip.depth = frustum->zero_to_one ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE;
    raster->wanted.front_face = viewpoint->mirrored ? GL_CW : GL_CCW;
    raster->wanted.depth_func = frustum->reversed ? GL_GEQUAL : GL_LEQUAL;
    raster->wanted.depth_mask = GL_TRUE;
    wn_raster_enable(raster, GL_DEPTH_TEST, true);
    wn_raster_enable(raster, GL_DEPTH_CLAMP, viewpoint->clamped);
    wn_raster_blend(raster, GL_ZERO);
    wn_raster_apply(raster);

    /* Clears go through the binding: by name, Intel's Windows driver is known to skip them. */
    const GLfloat farthest = frustum->reversed ? 0.0f : 1.0f;
    encoder->context->gl.ClearBufferfv(GL_DEPTH, 0, &farthest);
}

void wn_encoder_ready(wn_encoder *encoder, GLuint program, GLuint vertex_array, uint32_t calls) {
    wn_bind_program(encoder->context, program);
    encoder->raster.wanted.vertex_array = (GLint)vertex_array;
    wn_raster_apply(&encoder->raster);
    encoder->drawn.calls += calls;
}

void wn_encoder_ready_surfaces(wn_encoder *encoder, uint32_t pipeline, GLuint program,
                               uint32_t calls) {
    const wn_geometries *geometries = encoder->geometries;
    wn_raster_enable(&encoder->raster, GL_CULL_FACE,
                     !(pipeline & (WN_PIPELINE_DOUBLE_SIDED | WN_PIPELINE_BLENDED)));
    wn_encoder_ready(encoder, program,
                     pipeline & WN_PIPELINE_TRIANGLES ? geometries->triangle_array
                                                      : geometries->quad_array,
                     calls);
}

static wn_result draw_subset(wn_encoder *encoder, const wn_view *view, wn_pass pass,
                             uint32_t pipeline, wn_subset subset, GLuint program) {
    wn_draw_list list = {.struct_size = sizeof list};
    WN_TRY(wn_view_draw_list(view, pass, pipeline, &list));
    const uint32_t calls = (subset == WN_SUBSET_FADING ? 0 : list.solid_draws) +
                           (subset == WN_SUBSET_SOLID ? 0 : list.fading_draws);
    if (calls == 0) {
        return WN_OK;
    }
    wn_encoder_ready_surfaces(encoder, pipeline, program, calls);
    const wn_draw_desc desc = {
        .struct_size = sizeof desc,
        .pass = pass,
        .batch = pipeline,
        .subset = subset,
        .mode = GL_TRIANGLES,
        .index_type = GL_UNSIGNED_INT,
        .front_face = (uint32_t)encoder->raster.wanted.front_face,
    };
    return wn_view_draw_subset(view, &desc);
}

wn_result wn_draw_pass(wn_encoder *encoder, const wn_view *view,
                       const wn_surface_programs *programs, wn_pass pass) {
    for (size_t i = 0; i < programs->count; i++) {
        const wn_pipeline_programs *each = &programs->all[i];
        if (wn_is_in_pass(each->pipeline, pass) && each->solid) {
            WN_TRY(draw_subset(encoder, view, pass, each->pipeline, WN_SUBSET_SOLID, each->solid));
        }
    }
    for (size_t i = 0; i < programs->count; i++) {
        const wn_pipeline_programs *each = &programs->all[i];
        if (wn_is_in_pass(each->pipeline, pass) && each->discarding) {
            const wn_subset rest = each->solid ? WN_SUBSET_FADING : WN_SUBSET_ALL;
            WN_TRY(draw_subset(encoder, view, pass, each->pipeline, rest, each->discarding));
        }
    }
    return WN_OK;
}

wn_result wn_draw_all_passes(wn_encoder *encoder, const wn_view *view,
                             const wn_surface_programs *programs) {
    WN_TRY(wn_draw_pass(encoder, view, programs, WN_PASS_MAIN));
    WN_TRY(wn_draw_pass(encoder, view, programs, WN_PASS_LATE));
    return wn_draw_pass(encoder, view, programs, WN_PASS_BLENDED);
}

uint32_t wn_count_pipelines(const wn_view *view, const wn_surface_programs *programs) {
    uint32_t count = 0;
    for (size_t i = 0; i < programs->count; i++) {
        const uint32_t pipeline = programs->all[i].pipeline;
        const wn_pass pass = pipeline & WN_PIPELINE_BLENDED ? WN_PASS_BLENDED : WN_PASS_MAIN;
        wn_draw_list list = {.struct_size = sizeof list};
        count += wn_view_draw_list(view, pass, pipeline, &list) == WN_OK &&
                 list.solid_draws + list.fading_draws > 0;
    }
    return count;
}

void wn_draw_screen(wn_encoder *encoder, GLuint program) {
    wn_raster_enable(&encoder->raster, GL_CULL_FACE, false);
    wn_encoder_ready(encoder, program, encoder->empty_array, 1);
    encoder->context->gl.DrawArrays(GL_TRIANGLES, 0, 3);
}

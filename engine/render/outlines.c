#include "render/outlines.h"

#include "shaders/render/identity_units.h"

#include "embedded/render/outline_edges.frag.h"
#include "embedded/render/outline_rows.frag.h"

#include <math.h>

enum { REACH_LOCATION, WIDTHS_LOCATION, COLORS_LOCATION }; /* in outlines.glsl */

static const wn_shader edge_fragments = WN_SHADER(render_outline_edges_frag);
static const wn_shader row_fragments = WN_SHADER(render_outline_rows_frag);

wn_result wn_outlines_compile(wn_context *context, const wn_frame_desc *desc, wn_variant samples,
                              wn_outlines_plan *plan) {
    if (desc->outline_count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_screen_program_find(context, &edge_fragments, samples, &plan->edges_program));
    return wn_screen_program_find(context, &row_fragments, 0, &plan->rows_program);
}

wn_result wn_outlines_reserve(wn_context *context, wn_targets *targets, const wn_frame_desc *desc,
                              wn_image_shape picture, wn_outlines_plan *plan) {
    if (desc->outline_count == 0) {
        return WN_OK;
    }
    WN_TRY(wn_plane_reserve(context, targets, picture, GL_RGBA8, "winnow outline edges",
                            &plan->edges));
    return wn_plane_reserve(context, targets, picture, GL_RGBA8, "winnow outline rows",
                            &plan->rows);
}

static void set_uniforms(const GladGLContext *gl, const wn_frame_settings *settings, GLuint rows,
                         GLuint present) {
    const float scale = (float)settings->drawn_height / (float)settings->viewer.world.height;
    float widths[WN_MAX_OUTLINES] = {0}, colors[WN_MAX_OUTLINES][4] = {{0}};
    GLint reach = 0;
    for (uint32_t i = 0; i < settings->desc.outline_count; i++) {
        const wn_outline *outline = &settings->outlines[i];
        widths[i] = outline->width * scale;
        reach = WN_MAX(reach, (GLint)ceilf(widths[i]));
        for (int k = 0; k < 4; k++) {
            colors[i][k] = outline->color[3] * (k < 3 ? outline->color[k] : 1);
        }
    }
    gl->ProgramUniform1i(rows, REACH_LOCATION, reach);
    gl->ProgramUniform1i(present, REACH_LOCATION, reach);
    gl->ProgramUniform4fv(present, WIDTHS_LOCATION, 1, widths);
    gl->ProgramUniform4fv(present, COLORS_LOCATION, WN_MAX_OUTLINES, colors[0]);
}

/* Its result is bound for the next pass. */
static void draw_pass(wn_encoder *encoder, const wn_frame_settings *settings, GLuint program,
                      const wn_target *plane, GLuint sampler) {
    wn_encoder_set_viewport(encoder, plane->framebuffers[0], 0, 0, settings->drawn_width,
                            settings->drawn_height);
    wn_draw_screen(encoder, program);
    wn_bind_texture(encoder->context, WN_UNIT_DISTANCES, GL_TEXTURE_2D, plane->color.name, sampler);
}

void wn_outlines_draw(wn_encoder *encoder, const wn_outlines_plan *plan,
                      const wn_frame_settings *settings, GLuint sampler, GLuint present) {
    if (settings->desc.outline_count > 0) {
        set_uniforms(&encoder->context->gl, settings, plan->rows_program, present);
        draw_pass(encoder, settings, plan->edges_program, &plan->edges, sampler);
        draw_pass(encoder, settings, plan->rows_program, &plan->rows, sampler);
    }
}

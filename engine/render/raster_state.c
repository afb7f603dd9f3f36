#include "render/raster_state.h"

#include "gpu/image.h"

#include <assert.h>
#include <string.h>

/* These exist only in the compatibility profile, where they affect shaders' fragments too. */
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42, LINE_STIPPLE = 0x0B24, OLD_CAPABILITIES = 3 };

/* Only the first is on in our state. */
static const GLenum capabilities[] = {
    GL_MULTISAMPLE,
    GL_CULL_FACE,
    GL_DEPTH_TEST,
    GL_DEPTH_CLAMP,
    GL_STENCIL_TEST,
    GL_POLYGON_OFFSET_FILL,
    GL_POLYGON_SMOOTH,
    GL_LINE_SMOOTH,
    GL_RASTERIZER_DISCARD,
    GL_PRIMITIVE_RESTART,
    GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_SAMPLE_SHADING,
    GL_COLOR_LOGIC_OP,
    GL_DITHER,
    GL_FRAMEBUFFER_SRGB,
    GL_TEXTURE_CUBE_MAP_SEAMLESS,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
    ALPHA_TEST,
    POLYGON_STIPPLE,
    LINE_STIPPLE,
};

static const wn_raster_state ours = {
    .capabilities = 1,
    .depth_mask = GL_TRUE,
    .color_masks = {{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}},
    .depth_func = GL_LESS,
    .front_face = GL_CCW,
    .cull_face = GL_BACK,
    .polygon_mode = {GL_FILL, GL_FILL},
    .clip = {GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE},
    .blend_factors = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
    .line_width = 1,
    .polygon_offset = {1, 2, 0}, /* for shadow maps, which alone enable it */
    .depth_range = {0, 1},
};

/* NVIDIA's driver can report no profile at all for a context that has the old state. */
bool wn_is_compatibility_context(const GladGLContext *gl) {
    return !(wn_gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) &&
           !(wn_gl_integer(gl, GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT);
}

static uint32_t capability_count(bool compatibility) {
    return (uint32_t)WN_COUNT_OF(capabilities) - (compatibility ? 0 : OLD_CAPABILITIES);
}

static void read_blending(const GladGLContext *gl, wn_raster_state *state) {
    static const GLenum factors[] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                     GL_BLEND_DST_ALPHA};
    state->blend = gl->IsEnabledi(GL_BLEND, 0);
    state->second_blends = gl->IsEnabledi(GL_BLEND, 1);
    for (size_t i = 0; i < WN_COUNT_OF(factors); i++) {
        gl->GetIntegeri_v(factors[i], 0, &state->blend_factors[i]);
    }
    gl->GetIntegeri_v(GL_BLEND_EQUATION_RGB, 0, &state->blend_equations[0]);
    gl->GetIntegeri_v(GL_BLEND_EQUATION_ALPHA, 0, &state->blend_equations[1]);
    for (GLuint i = 0; i < WN_GUARDED_DRAW_BUFFERS; i++) {
        gl->GetBooleani_v(GL_COLOR_WRITEMASK, i, state->color_masks[i]);
    }
}

static void read_state(const GladGLContext *gl, bool compatibility, wn_raster_state *state) {
    *state = (wn_raster_state){.scissor = gl->IsEnabledi(GL_SCISSOR_TEST, 0)};
    for (uint32_t i = 0; i < capability_count(compatibility); i++) {
        state->capabilities |= (uint32_t)(gl->IsEnabled(capabilities[i]) != GL_FALSE) << i;
    }
    read_blending(gl, state);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->draw_framebuffer);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_func);
    gl->GetIntegerv(GL_FRONT_FACE, &state->front_face);
    gl->GetIntegerv(GL_CULL_FACE_MODE, &state->cull_face);
    gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->GetIntegerv(GL_CLIP_ORIGIN, &state->clip.origin);
    gl->GetIntegerv(GL_CLIP_DEPTH_MODE, &state->clip.depth);
    gl->GetFloati_v(GL_VIEWPORT, 0, state->viewport);
    gl->GetDoublei_v(GL_DEPTH_RANGE, 0, state->depth_range);
    gl->GetFloatv(GL_LINE_WIDTH, &state->line_width);
    gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &state->polygon_offset[0]);
    gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &state->polygon_offset[1]);
    if (gl->VERSION_4_6) {
        gl->GetFloatv(GL_POLYGON_OFFSET_CLAMP, &state->polygon_offset[2]);
    }
}

/* The writers below go `from` one state, or from an unknown one if it is NULL, `to` another. */
#define CHANGES(field) (!from || memcmp(&from->field, &to->field, sizeof to->field) != 0)

static void write_capabilities(const GladGLContext *gl, const wn_raster_state *from,
                               const wn_raster_state *to, bool compatibility) {
    const uint32_t changed = from ? from->capabilities ^ to->capabilities : UINT32_MAX;
    for (uint32_t i = 0; i < capability_count(compatibility) && changed >> i; i++) {
        if (changed >> i & 1) {
            (to->capabilities >> i & 1 ? gl->Enable : gl->Disable)(capabilities[i]);
        }
    }
    if (CHANGES(scissor)) {
        (to->scissor ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    }
    if (CHANGES(blend)) {
        (to->blend ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
    }
    if (CHANGES(second_blends)) {
        (to->second_blends ? gl->Enablei : gl->Disablei)(GL_BLEND, 1);
    }
}

static void write_color_state(const GladGLContext *gl, const wn_raster_state *from,
                              const wn_raster_state *to) {
    const GLint *factors = to->blend_factors, *equations = to->blend_equations;
    if (CHANGES(blend_factors)) {
        gl->BlendFuncSeparatei(0, factors[0], factors[1], factors[2], factors[3]);
    }
    if (CHANGES(blend_equations)) {
        if (equations[0] == equations[1]) { /* the only way to set an advanced equation */
            gl->BlendEquationi(0, equations[0]);
        } else {
            gl->BlendEquationSeparatei(0, equations[0], equations[1]);
        }
    }
    if (!from) {
        static const wn_raster_state nothing_written = {0};
        gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        from = &nothing_written;
    }
    for (GLuint i = 0; i < WN_GUARDED_DRAW_BUFFERS; i++) {
        if (CHANGES(color_masks[i])) {
            const GLboolean *mask = to->color_masks[i];
            gl->ColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
        }
    }
}

static void write_depth_state(const GladGLContext *gl, const wn_raster_state *from,
                              const wn_raster_state *to) {
    if (CHANGES(depth_mask)) {
        gl->DepthMask(to->depth_mask);
    }
    if (CHANGES(depth_func)) {
        gl->DepthFunc(to->depth_func);
    }
    if (CHANGES(depth_range)) {
        gl->DepthRangeIndexed(0, to->depth_range[0], to->depth_range[1]);
    }
    if (CHANGES(polygon_offset)) {
        const GLfloat *offset = to->polygon_offset;
        if (gl->VERSION_4_6) {
            gl->PolygonOffsetClamp(offset[0], offset[1], offset[2]);
        } else {
            gl->PolygonOffset(offset[0], offset[1]);
        }
    }
}

static void write_primitive_state(const GladGLContext *gl, const wn_raster_state *from,
                                  const wn_raster_state *to, bool compatibility) {
    if (CHANGES(vertex_array)) {
        gl->BindVertexArray(to->vertex_array);
    }
    if (CHANGES(front_face)) {
        gl->FrontFace(to->front_face);
    }
    if (CHANGES(cull_face)) {
        gl->CullFace(to->cull_face);
    }
    /* A core context has one mode, and may report only that. */
    if (CHANGES(polygon_mode[0]) || (compatibility && CHANGES(polygon_mode[1]))) {
        gl->PolygonMode(GL_FRONT_AND_BACK, to->polygon_mode[0]);
        if (compatibility) {
            gl->PolygonMode(GL_BACK, to->polygon_mode[1]);
        }
    }
    if (CHANGES(clip)) {
        gl->ClipControl(to->clip.origin, to->clip.depth);
    }
    if (CHANGES(viewport)) {
        gl->ViewportIndexedfv(0, to->viewport);
    }
    if (CHANGES(line_width)) {
        gl->LineWidth(to->line_width);
    }
}

void wn_raster_begin(wn_raster *raster, const wn_context *context, bool compatibility) {
    *raster = (wn_raster){
        .wanted = ours,
        .set.draw_framebuffer = -1, /* no name, so that the first binding is made */
        .restores = !context->owns_state,
        .compatibility = compatibility,
        .gl = &context->gl,
    };
    if (raster->restores) {
        read_state(raster->gl, compatibility, &raster->host);
        raster->set = raster->host;
        raster->set_is_known = true;
    }
}

void wn_raster_bind_framebuffer(wn_raster *raster, GLuint framebuffer) {
    if (raster->set.draw_framebuffer != (GLint)framebuffer) {
        raster->gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        raster->set.draw_framebuffer = (GLint)framebuffer;
    }
}

void wn_raster_apply(wn_raster *raster) {
    const wn_raster_state *from = raster->set_is_known ? &raster->set : NULL, *to = &raster->wanted;
    wn_raster_bind_framebuffer(raster, (GLuint)to->draw_framebuffer);
    write_capabilities(raster->gl, from, to, raster->compatibility);
    write_color_state(raster->gl, from, to);
    write_depth_state(raster->gl, from, to);
    write_primitive_state(raster->gl, from, to, raster->compatibility);
    raster->set = *to;
    raster->set_is_known = true;
}

void wn_raster_end(wn_raster *raster) {
    if (raster->restores) {
        raster->wanted = raster->host;
        wn_raster_apply(raster);
    }
}

void wn_raster_enable(wn_raster *raster, GLenum capability, bool on) {
    uint32_t i = 0;
    while (i + 1 < WN_COUNT_OF(capabilities) && capabilities[i] != capability) {
        i++;
    }
    assert(capabilities[i] == capability);
    raster->wanted.capabilities = (raster->wanted.capabilities & ~(1u << i)) | (uint32_t)on << i;
}

void wn_raster_write_color(wn_raster *raster, GLuint draw_buffer, bool on) {
    memset(raster->wanted.color_masks[draw_buffer], on, sizeof raster->wanted.color_masks[0]);
}

void wn_raster_blend(wn_raster *raster, GLenum kept) {
    raster->wanted.blend = kept != GL_ZERO;
    if (raster->wanted.blend) {
        raster->wanted.blend_factors[1] = raster->wanted.blend_factors[3] = (GLint)kept;
    }
}

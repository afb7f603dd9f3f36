#include "view/depth_pyramid.h"

#include "gpu/context.h"

#include <cglm/vec3.h>

#include <float.h>
#include <math.h>

#include "embedded/view/pyramid_base.comp.h"
#include "embedded/view/pyramid_reduce.comp.h"

static const wn_legacy_kernel base_kernel = {"view/pyramid_base", view_pyramid_base_comp, "MULTISAMPLE"};
static const wn_legacy_kernel reduce_kernel = {"view/pyramid_reduce", view_pyramid_reduce_comp, ""};

enum { WIDEST_TEST = 4 }; /* texels that a test reads across; no coarser level is needed */

static GLint texture_parameter(const GladGLContext *gl, GLuint texture, GLenum name) {
    GLint value = 0;
    gl->GetTextureParameteriv(texture, name, &value);
    return value;
}

static uint32_t level_parameter(const GladGLContext *gl, GLuint texture, GLenum name) {
    GLint value = 0;
    const GLint level = texture_parameter(gl, texture, GL_TEXTURE_BASE_LEVEL);
    gl->GetTextureLevelParameteriv(texture, level, name, &value);
    return (uint32_t)value;
}

static wn_result check_texture(const wn_context *context, GLuint texture, const wn_frustum *frustum,
                               bool *multisample) {
    const GladGLContext *gl = &context->gl;
    WN_CHECK(gl->IsTexture(texture), "depth_texture (%u) is not a texture", texture);
    const GLenum target = wn_target_of_texture(context, texture);
    *multisample = target == GL_TEXTURE_2D_MULTISAMPLE;
    WN_CHECK(target == GL_TEXTURE_2D || *multisample, "depth_texture must be 2D or 2D multisample");
    WN_CHECK(level_parameter(gl, texture, GL_TEXTURE_DEPTH_SIZE) > 0,
             "depth_texture has no depth format");
    const uint32_t width = level_parameter(gl, texture, GL_TEXTURE_WIDTH);
    const uint32_t height = level_parameter(gl, texture, GL_TEXTURE_HEIGHT);
    WN_CHECK(width == frustum->width && height == frustum->height,
             "depth_texture is %u x %u, and the camera %u x %u", width, height, frustum->width,
             frustum->height);
    return WN_OK;
}

/* Gives the words of all the levels. They come in pairs after the first, as the kernel
 * makes them. */
static size_t lay_out_levels(wn_pyramid_params *params) {
    size_t words = 0;
    for (uint32_t level = 0;; level++) {
        const size_t pixels = (size_t)1 << (WN_PYRAMID_BASE_SHIFT + level);
        uint32_t *place = params->levels[level];
        place[0] = (uint32_t)words;
        place[1] = (uint32_t)wn_divide_up(params->width, pixels);
        place[2] = (uint32_t)wn_divide_up(params->height, pixels);
        words += (size_t)place[1] * place[2];
        if (level % 2 == 0 && WN_MAX(place[1], place[2]) <= WIDEST_TEST) {
            params->level_count = level + 1;
            return words;
        }
    }
}

/* A box along the view's own axes lies tightest around a sphere on screen. */
static void set_projection(const wn_frustum *frustum, wn_pyramid_params *params) {
    vec3 axes[3];
    for (size_t i = 0; i < 16; i++) {
        params->to_clip[i / 4][i % 4] = (float)frustum->to_clip[i / 4][i % 4];
    }
    for (size_t i = 0; i < 3; i++) {
        axes[0][i] = (float)frustum->planes[WN_PLANE_LEFT][i];
        axes[2][i] = (float)frustum->forward[i];
    }
    glm_vec3_cross(axes[2], axes[0], axes[1]);
    if (glm_vec3_norm(axes[1]) < 1e-2f) { /* a side plane all but faces the view axis */
        glm_vec3_cross(axes[2], (vec3){axes[2][1], -axes[2][2], axes[2][0] + 2}, axes[1]);
    }
    glm_vec3_normalize(axes[1]);
    glm_vec3_cross(axes[1], axes[2], axes[0]);
    for (size_t i = 0; i < 12; i++) {
        vec3 row = {params->to_clip[0][i % 4], params->to_clip[1][i % 4],
                    params->to_clip[2][i % 4]};
        params->view_axes[i / 4][i % 4] = glm_vec3_dot(row, axes[i / 4]) * 1.0001f;
    }
}

static void set_depth(const GladGLContext *gl, GLuint texture, const wn_frustum *frustum,
                      wn_pyramid_params *params) {
    const float toward_far = frustum->reversed ? -1.0f : 1.0f;
    const bool floating = level_parameter(gl, texture, GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT;
    const float step =
        floating ? 0 : ldexpf(1, -(int)level_parameter(gl, texture, GL_TEXTURE_DEPTH_SIZE));
    params->depth[0] = toward_far * (frustum->zero_to_one ? 1 : 0.5f);
    params->depth[1] = toward_far * (frustum->zero_to_one ? 0 : 0.5f);
    params->depth[2] = frustum->reversed ? 0 : 1;
    params->depth[3] = 2 * step + (frustum->zero_to_one ? 0 : 2 * FLT_EPSILON);
}

static wn_result create_sampler(wn_context *context, GLuint *sampler) {
    const GladGLContext *gl = &context->gl;
    gl->CreateSamplers(1, sampler);
    if (!*sampler) {
        return WN_FAIL(WN_ERROR_MEMORY, "the driver refused a sampler");
    }
    gl->ObjectLabel(GL_SAMPLER, *sampler, -1, "winnow depth");
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl->SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return WN_OK;
}

wn_result wn_pyramid_fit(wn_context *context, wn_depth_pyramid *pyramid, const wn_frustum *frustum,
                         GLuint depth_texture) {
    const GladGLContext *gl = &context->gl;
    WN_TRY(wn_check_device(context));
    bool multisample = false;
    WN_TRY(check_texture(context, depth_texture, frustum, &multisample));
    wn_pyramid_params *params = &pyramid->params;
    *params = (wn_pyramid_params){.width = frustum->width, .height = frustum->height};
    if (multisample) {
        const uint32_t samples = level_parameter(gl, depth_texture, GL_TEXTURE_SAMPLES);
        params->samples = WN_MAX(samples, 1);
    }
    set_projection(frustum, params);
    set_depth(gl, depth_texture, frustum, params);

    const size_t size = lay_out_levels(params) * sizeof(float);
    if (size > context->limits.binding_size) {
        return WN_FAIL(WN_ERROR_LIMIT, "depth_texture is too large for the driver's bindings");
    }
    WN_TRY(wn_storage_reserve(context, &pyramid->depths, size, "winnow depth pyramid"));
    WN_TRY(wn_storage_reserve(context, &pyramid->uniforms, sizeof *params, "winnow pyramid shape"));
    return pyramid->sampler ? WN_OK : create_sampler(context, &pyramid->sampler);
}

wn_result wn_pyramid_run(wn_context *context, const wn_depth_pyramid *pyramid, wn_legacy_launch *launch) {
    wn_bind_uniforms(context, 1, wn_whole(pyramid->uniforms));
    launch->buffers[WN_BIND_SECOND] = wn_whole(pyramid->depths);
    return wn_legacy_run(context, launch);
}

static size_t groups_for(const wn_depth_pyramid *pyramid, uint32_t level) {
    const uint32_t *place = pyramid->params.levels[level];
    return wn_divide_up((size_t)place[1] * place[2], 64);
}

/* These two belong to the texture, so no sampler of ours can override them. */
typedef struct reading {
    GLint mode, swizzle;
} reading;

static void change_reading(const GladGLContext *gl, GLuint texture, reading from, reading to) {
    if (from.mode != to.mode || from.swizzle != to.swizzle) {
        gl->TextureParameteri(texture, GL_DEPTH_STENCIL_TEXTURE_MODE, to.mode);
        gl->TextureParameteri(texture, GL_TEXTURE_SWIZZLE_R, to.swizzle);
    }
}

static wn_result read_depth(wn_context *context, wn_depth_pyramid *pyramid, GLuint texture) {
    const GladGLContext *gl = &context->gl;
    const bool multisample = pyramid->params.samples > 0;
    const reading ours = {GL_DEPTH_COMPONENT, GL_RED};
    const reading theirs = {texture_parameter(gl, texture, GL_DEPTH_STENCIL_TEXTURE_MODE),
                            texture_parameter(gl, texture, GL_TEXTURE_SWIZZLE_R)};
    wn_bind_texture(context, 0, multisample ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, texture,
                    pyramid->sampler);
    wn_legacy_launch launch = {
        .kernel = &base_kernel, .variant = multisample, .groups = groups_for(pyramid, 0)};
    change_reading(gl, texture, theirs, ours);
    const wn_result result = wn_pyramid_run(context, pyramid, &launch);
    change_reading(gl, texture, ours, theirs);
    return result;
}

wn_result wn_pyramid_build(wn_context *context, wn_depth_pyramid *pyramid, GLuint depth_texture) {
    wn_scope_begin(context, "pyramid");
    WN_TRY(wn_upload(context, &pyramid->params,
                     wn_part(pyramid->uniforms, 0, sizeof pyramid->params)));
    WN_TRY(read_depth(context, pyramid, depth_texture));
    for (uint32_t source = 0; source + 2 < pyramid->params.level_count; source += 2) {
        wn_legacy_launch launch = {
            .kernel = &reduce_kernel, WN_PARAMS(source), .groups = groups_for(pyramid, source + 2)};
        WN_TRY(wn_pyramid_run(context, pyramid, &launch));
    }
    wn_scope_end(context);
    return WN_OK;
}

void wn_pyramid_destroy(wn_context *context, wn_depth_pyramid *pyramid) {
    wn_storage_destroy(context, &pyramid->depths);
    wn_storage_destroy(context, &pyramid->uniforms);
    if (pyramid->sampler) {
        context->gl.DeleteSamplers(1, &pyramid->sampler);
    }
}

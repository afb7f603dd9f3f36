#include "view/depth_texture.h"

static GLint texture_parameter(const GladGLContext *gl, GLuint texture, GLenum name) {
    GLint value = 0;
    gl->GetTextureParameteriv(texture, name, &value);
    return value;
}

static uint32_t level_parameter(const GladGLContext *gl, GLuint texture, GLint level, GLenum name) {
    GLint value = 0;
    gl->GetTextureLevelParameteriv(texture, level, name, &value);
    return (uint32_t)value;
}

wn_result wn_depth_texture_query(wn_context *context, GLuint name, const wn_frustum *frustum,
                                 wn_depth_texture *texture) {
    const GladGLContext *gl = &context->gl;
    WN_TRY(wn_check_device(context));
    WN_CHECK(gl->IsTexture(name), "depth_texture (%u) is not a texture", name);
    const GLenum target = wn_target_of_texture(context, name);
    const bool multisample = target == GL_TEXTURE_2D_MULTISAMPLE;
    WN_CHECK(target == GL_TEXTURE_2D || multisample, "depth_texture must be 2D or 2D multisample");
    const GLint level = texture_parameter(gl, name, GL_TEXTURE_BASE_LEVEL);
    const uint32_t bits = level_parameter(gl, name, level, GL_TEXTURE_DEPTH_SIZE);
    WN_CHECK(bits > 0, "depth_texture has no depth format");
    const uint32_t width = level_parameter(gl, name, level, GL_TEXTURE_WIDTH);
    const uint32_t height = level_parameter(gl, name, level, GL_TEXTURE_HEIGHT);
    WN_CHECK(width == frustum->width && height == frustum->height,
             "depth_texture is %u x %u, and the camera %u x %u", width, height, frustum->width,
             frustum->height);

    const bool floating = level_parameter(gl, name, level, GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT;
    *texture = (wn_depth_texture){.name = name, .fixed_bits = floating ? 0 : bits};
    if (multisample) {
        const uint32_t samples = level_parameter(gl, name, level, GL_TEXTURE_SAMPLES);
        texture->samples = WN_MAX(samples, 1);
    }
    return WN_OK;
}

static uint32_t fixed_bits_of(GLenum format) {
    switch (format) {
    case GL_DEPTH_COMPONENT32F:
    case GL_DEPTH32F_STENCIL8:
        return 0;
    case GL_DEPTH_COMPONENT16:
        return 16;
    default: /* a driver may give GL_DEPTH_COMPONENT32 no more */
        return 24;
    }
}

wn_depth_texture wn_depth_texture_of(const wn_image *image) {
    const bool multisample = image->shape.target == GL_TEXTURE_2D_MULTISAMPLE;
    return (wn_depth_texture){image->name, multisample ? image->shape.samples : 0,
                              fixed_bits_of(image->shape.format)};
}

/* The mode and the swizzle belong to the texture, so no sampler of ours can override them. And the
 * specification does not say what a kernel reads of a texture that the bound framebuffer holds. */
static void change_reading(const GladGLContext *gl, GLuint name, wn_depth_reading from,
                           wn_depth_reading to) {
    if (from.mode != to.mode || from.swizzle != to.swizzle) {
        gl->TextureParameteri(name, GL_DEPTH_STENCIL_TEXTURE_MODE, to.mode);
        gl->TextureParameteri(name, GL_TEXTURE_SWIZZLE_R, to.swizzle);
    }
    if (from.framebuffer != to.framebuffer) {
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)to.framebuffer);
    }
}

static const wn_depth_reading ours = {GL_DEPTH_COMPONENT, GL_RED, 0};

wn_depth_reading wn_depth_reading_begin(const GladGLContext *gl, GLuint name) {
    const wn_depth_reading host = {texture_parameter(gl, name, GL_DEPTH_STENCIL_TEXTURE_MODE),
                                   texture_parameter(gl, name, GL_TEXTURE_SWIZZLE_R),
                                   wn_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING)};
    change_reading(gl, name, host, ours);
    return host;
}

void wn_depth_reading_end(const GladGLContext *gl, GLuint name, wn_depth_reading host) {
    change_reading(gl, name, ours, host);
}

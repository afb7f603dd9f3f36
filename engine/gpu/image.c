#include "gpu/image.h"

#include <string.h>

static wn_result put_label(wn_context *context, GLenum kind, GLuint name, const char *label) {
    if (!name) {
        return wn_refused(context, label);
    }
    context->gl.ObjectLabel(kind, name, -1, label);
    return WN_OK;
}

wn_result wn_texture_name_create(wn_context *context, GLenum target, const char *label,
                                 GLuint *name) {
    if (*name) {
        return WN_OK;
    }
    wn_bindings_forget_units(context);
    context->gl.CreateTextures(target, 1, name);
    return put_label(context, GL_TEXTURE, *name, label);
}

wn_result wn_vertex_array_create(wn_context *context, const char *label, GLuint *name) {
    if (*name) {
        return WN_OK;
    }
    context->gl.CreateVertexArrays(1, name);
    return put_label(context, GL_VERTEX_ARRAY, *name, label);
}

wn_result wn_framebuffer_create(wn_context *context, const char *label, GLuint *name) {
    if (*name) {
        return WN_OK;
    }
    context->gl.CreateFramebuffers(1, name);
    return put_label(context, GL_FRAMEBUFFER, *name, label);
}

wn_result wn_sampler_create(wn_context *context, const char *label, GLint min_filter, GLint wrap,
                            GLuint *name) {
    if (*name) {
        return WN_OK;
    }
    const GladGLContext *gl = &context->gl;
    wn_bindings_forget_units(context);
    gl->CreateSamplers(1, name);
    WN_TRY(put_label(context, GL_SAMPLER, *name, label));
    gl->SamplerParameteri(*name, GL_TEXTURE_MIN_FILTER, min_filter);
    gl->SamplerParameteri(*name, GL_TEXTURE_MAG_FILTER,
                          min_filter == GL_NEAREST ? GL_NEAREST : GL_LINEAR);
    gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_S, wrap);
    gl->SamplerParameteri(*name, GL_TEXTURE_WRAP_T, wrap);
    return WN_OK;
}

static size_t texel_bytes(GLenum format) {
    switch (format) {
    case GL_R16:
    case GL_DEPTH_COMPONENT16:
        return 2;
    case GL_RGBA16:
    case GL_RGBA16F:
    case GL_DEPTH32F_STENCIL8:
        return 8;
    case GL_RGBA32F:
    case GL_RGBA32UI:
        return 16;
    default:
        return 4;
    }
}

/* Of 4 x 4 texels; 0 for a format that is not compressed. */
static size_t block_bytes(GLenum format) {
    switch (format) {
    case GL_COMPRESSED_RGBA_S3TC_DXT1_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT:
    case GL_COMPRESSED_RED_RGTC1:
        return 8;
    case GL_COMPRESSED_RGBA_S3TC_DXT3_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT:
    case GL_COMPRESSED_RGBA_S3TC_DXT5_EXT:
    case GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT:
    case GL_COMPRESSED_RG_RGTC2:
    case GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT:
    case GL_COMPRESSED_RGBA_BPTC_UNORM:
    case GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM:
        return 16;
    default:
        return 0;
    }
}

size_t wn_image_level_bytes(wn_image_shape shape, uint32_t level) {
    const size_t width = WN_MAX(shape.width >> level, 1), height = WN_MAX(shape.height >> level, 1);
    const size_t block = block_bytes(shape.format);
    return block ? wn_divide_up(width, 4) * wn_divide_up(height, 4) * block
                 : width * height * texel_bytes(shape.format);
}

static uint64_t bytes_of(wn_image_shape shape) {
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < shape.levels; level++) {
        bytes += wn_image_level_bytes(shape, level);
    }
    const uint64_t layers = shape.target == GL_TEXTURE_CUBE_MAP ? 6 : shape.layers;
    return bytes * layers * shape.samples;
}

static wn_result check_limits(const wn_limits *limits, wn_image_shape shape, const char *label) {
    const uint32_t side =
        shape.target == GL_TEXTURE_CUBE_MAP ? limits->cube_side : limits->texture_side;
    if (WN_MAX(shape.width, shape.height) > side) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s of %u x %u: the driver's longest side is %u", label,
                       shape.width, shape.height, side);
    }
    if (shape.samples > limits->samples) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s of %u samples: the driver's textures have at most %u",
                       label, shape.samples, limits->samples);
    }
    return WN_OK;
}

static bool allocate(const GladGLContext *gl, GLuint name, wn_image_shape shape) {
    const GLsizei width = (GLsizei)shape.width, height = (GLsizei)shape.height;
    if (shape.target == GL_TEXTURE_2D_MULTISAMPLE) {
        gl->TextureStorage2DMultisample(name, (GLsizei)shape.samples, shape.format, width, height,
                                        GL_TRUE);
    } else if (shape.target == GL_TEXTURE_2D_ARRAY) {
        gl->TextureStorage3D(name, (GLsizei)shape.levels, shape.format, width, height,
                             (GLsizei)shape.layers);
    } else {
        gl->TextureStorage2D(name, (GLsizei)shape.levels, shape.format, width, height);
    }
    /* glGetError would swallow an error of the host's; a refused texture has no width. Intel's
     * Windows driver tells no cube map's width, but a refused one has not become immutable. */
    GLint held = 0;
    if (shape.target == GL_TEXTURE_CUBE_MAP) {
        gl->GetTextureParameteriv(name, GL_TEXTURE_IMMUTABLE_FORMAT, &held);
        return held != GL_FALSE;
    }
    gl->GetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &held);
    return held == width;
}

wn_result wn_image_reserve(wn_context *context, wn_image *image, wn_image_shape shape,
                           const char *label) {
    shape.layers = WN_MAX(shape.layers, 1);
    shape.levels = WN_MAX(shape.levels, 1);
    shape.samples = WN_MAX(shape.samples, 1);
    if (image->name && memcmp(&image->shape, &shape, sizeof shape) == 0) {
        return WN_OK;
    }
    WN_TRY(check_limits(&context->limits, shape, label));
    wn_image created = {.shape = shape, .bytes = bytes_of(shape)};
    WN_TRY(wn_texture_name_create(context, shape.target, label, &created.name));
    if (!allocate(&context->gl, created.name, shape)) {
        context->gl.DeleteTextures(1, &created.name);
        return wn_refused(context, label);
    }
    context->stats.gpu_bytes += created.bytes;
    wn_image_destroy(context, image);
    *image = created;
    return WN_OK;
}

void wn_image_destroy(wn_context *context, wn_image *image) {
    if (image->name) {
        context->gl.DeleteTextures(1, &image->name);
    }
    context->stats.gpu_bytes -= image->bytes;
    *image = (wn_image){0};
}

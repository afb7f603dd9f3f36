/* The limits that the library is told. The host sees the driver's own. */
#include "support/strict/layer.h"

strict_limits strict_least_limits(void) {
    return (strict_limits){.storage_bindings = 8,
                           .vertex_storage_blocks = 0,
                           .storage_block_bytes = 128U << 20U,
                           .offset_alignment = 256,
                           .group_count = 65535};
}

strict_limits strict_usual_limits(void) {
    strict_limits limits = strict_least_limits();
    limits.vertex_storage_blocks = limits.storage_bindings;
    limits.buffer_texels = 1U << 27;
    return limits;
}

void strict_set_limits(strict_gl *strict, strict_limits limits) {
    strict->limits = limits;
    strict->gl.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &strict->drivers_block_bytes);
}

void strict_check_limit(strict_gl *strict, const char *what, uint64_t value, uint64_t limit) {
    if (value > limit) {
        strict_fault(strict, STRICT_LIMIT, "%s: %llu is past the limit of %llu", what,
                     (unsigned long long)value, (unsigned long long)limit);
    }
}

static GLint64 ceiling_of(const strict_limits *limits, GLenum name) {
    switch (name) {
    case GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS:
    case GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS:
    case GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS:
    case GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS:
        return limits->storage_bindings;
    case GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS:
        return limits->vertex_storage_blocks;
    case GL_MAX_COMPUTE_WORK_GROUP_COUNT:
        return limits->group_count;
    case GL_MAX_COMPUTE_SHARED_MEMORY_SIZE:
        return 32768;
    case GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS:
        return 1024;
    case GL_MAX_UNIFORM_BLOCK_SIZE:
    case GL_MAX_TEXTURE_SIZE:
    case GL_MAX_RENDERBUFFER_SIZE:
        return 16384;
    case GL_MAX_ARRAY_TEXTURE_LAYERS:
        return 2048;
    case GL_MAX_TEXTURE_BUFFER_SIZE:
        return limits->buffer_texels ? limits->buffer_texels : 65536;
    case GL_MAX_TEXTURE_IMAGE_UNITS:
        return limits->fragment_textures ? limits->fragment_textures : 16;
    case GL_MAX_IMAGE_UNITS:
        return 8;
    default:
        return INT64_MAX;
    }
}

static GLint64 told(const strict_gl *strict, GLenum name, GLint64 actual) {
    if (strict->side == STRICT_HOST) {
        return actual;
    }
    if (name == GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT ||
        name == GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT) {
        return actual > strict->limits.offset_alignment ? actual : strict->limits.offset_alignment;
    }
    if (name == GL_MAX_SHADER_STORAGE_BLOCK_SIZE) {
        return strict->limits.storage_block_bytes;
    }
    if (name == GL_RESET_NOTIFICATION_STRATEGY && strict->limits.reports_resets) {
        return GL_LOSE_CONTEXT_ON_RESET;
    }
    const GLint64 ceiling = ceiling_of(&strict->limits, name);
    return actual < ceiling ? actual : ceiling;
}

static void GLAD_API_PTR get_int(GLenum name, GLint *value) {
    const strict_gl *strict = strict_current();
    strict->gl.GetIntegerv(name, value);
    *value = (GLint)told(strict, name, *value);
}

static void GLAD_API_PTR get_int64(GLenum name, GLint64 *value) {
    const strict_gl *strict = strict_current();
    strict->gl.GetInteger64v(name, value);
    *value = told(strict, name, *value);
}

static void GLAD_API_PTR get_indexed_int(GLenum name, GLuint index, GLint *value) {
    const strict_gl *strict = strict_current();
    strict->gl.GetIntegeri_v(name, index, value);
    *value = (GLint)told(strict, name, *value);
}

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    const strict_gl *strict = strict_current();
    const bool poses = strict->side == STRICT_LIBRARY && strict->limits.poses_as_gpu;
    return poses && name == GL_RENDERER ? (const GLubyte *)"A GPU" : strict->gl.GetString(name);
}

static void check_bindings(strict_gl *strict, GLenum target, GLuint first, GLsizei count) {
    if (strict->side == STRICT_LIBRARY && target == GL_SHADER_STORAGE_BUFFER) {
        strict_check_limit(strict, "storage bindings", (uint64_t)first + (uint64_t)count,
                           strict->limits.storage_bindings);
    }
}

static void GLAD_API_PTR bind_range(GLenum target, GLuint index, GLuint buffer, GLintptr offset,
                                    GLsizeiptr size) {
    strict_gl *strict = strict_current();
    check_bindings(strict, target, index, 1);
    strict->gl.BindBufferRange(target, index, buffer, offset, size);
}

static void GLAD_API_PTR bind_ranges(GLenum target, GLuint first, GLsizei count,
                                     const GLuint *buffers, const GLintptr *offsets,
                                     const GLsizeiptr *sizes) {
    strict_gl *strict = strict_current();
    check_bindings(strict, target, first, count);
    strict->gl.BindBuffersRange(target, first, count, buffers, offsets, sizes);
}

static void GLAD_API_PTR get_level(GLuint texture, GLint level, GLenum name, GLint *value) {
    strict_gl *strict = strict_current();
    GLint target = GL_NONE;
    if (strict->side == STRICT_LIBRARY && strict->gl.IsTexture(texture)) {
        strict->gl.GetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
    }
    if (target == GL_TEXTURE_CUBE_MAP) {
        strict_fault(strict, STRICT_DEBUG, "Intel's Windows driver answers this for no cube map");
    }
    strict->gl.GetTextureLevelParameteriv(texture, level, name, value);
}

void strict_hook_limits(strict_table *hooked) {
    hooked->GetTextureLevelParameteriv = get_level;
    hooked->GetString = get_string;
    hooked->GetIntegerv = get_int;
    hooked->GetInteger64v = get_int64;
    hooked->GetIntegeri_v = get_indexed_int;
    hooked->BindBufferRange = bind_range;
    hooked->BindBuffersRange = bind_ranges;
}

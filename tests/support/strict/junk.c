/* A GPU's new memory holds whatever was there before, while a software driver's holds zeros. So the
 * library's new buffers and textures are filled with junk. */
#include "support/strict/layer.h"

/* As an index it is far out of range, and as a float it is large and negative. */
static const GLuint junk_words[4] = {0xCDCDCDCD, 0xCDCDCDCD, 0xCDCDCDCD, 0xCDCDCDCD};

void strict_spoil_buffer(const strict_gl *strict, GLuint buffer) {
    /* Mesa reads a clear's value through the host's unpacking state. */
    static const GLenum skips[] = {GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_IMAGES};
    GLint host[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        strict->gl.GetIntegerv(skips[i], &host[i]);
        strict->gl.PixelStorei(skips[i], 0);
    }
    strict->gl.ClearNamedBufferData(buffer, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, junk_words);
    for (size_t i = 0; i < 3; i++) {
        strict->gl.PixelStorei(skips[i], host[i]);
    }
}

static GLint level_parameter(const strict_gl *strict, GLuint texture, GLenum name) {
    GLint value = 0;
    strict->gl.GetTextureLevelParameteriv(texture, 0, name, &value);
    return value;
}

void strict_spoil_texture(const strict_gl *strict, GLuint texture, GLsizei levels) {
    if (strict->side != STRICT_LIBRARY || level_parameter(strict, texture, GL_TEXTURE_COMPRESSED)) {
        return;
    }
    GLenum format = GL_RGBA, type = GL_UNSIGNED_INT;
    const GLint red = level_parameter(strict, texture, GL_TEXTURE_RED_TYPE);
    if (level_parameter(strict, texture, GL_TEXTURE_STENCIL_SIZE) > 0) {
        format = GL_DEPTH_STENCIL;
        type = GL_UNSIGNED_INT_24_8;
    } else if (level_parameter(strict, texture, GL_TEXTURE_DEPTH_SIZE) > 0) {
        format = GL_DEPTH_COMPONENT;
    } else if (red == GL_INT || red == GL_UNSIGNED_INT) {
        format = GL_RGBA_INTEGER;
    }
    for (GLint level = 0; level < levels; level++) {
        strict->gl.ClearTexImage(texture, level, format, type, junk_words);
    }
}

/* What the driver tells of a host's framebuffer; 0 is the window's. Nothing here binds it. A
 * failure calls it by `argument`, its name in the public call. */
#ifndef WN_GPU_FRAMEBUFFER_H
#define WN_GPU_FRAMEBUFFER_H

#include "gpu/context.h"

/* A texture of this format takes the framebuffer's depth by a plain copy, every sample of it. */
typedef struct wn_framebuffer_format {
    GLenum depth;     /* 0 if it has none */
    uint32_t samples; /* at least 1 */
    GLenum holder;    /* of the depth: GL_TEXTURE, GL_RENDERBUFFER or GL_FRAMEBUFFER_DEFAULT */
} wn_framebuffer_format;

/* It must be complete. */
WN_INTERNAL wn_result wn_framebuffer_query(wn_context *context, GLuint name, const char *argument,
                                           wn_framebuffer_format *format);
/* False where OpenGL does not tell, as of a window. */
bool wn_framebuffer_depth_size(const wn_context *context, GLuint name, wn_framebuffer_format format,
                               GLint size[2]);

#endif

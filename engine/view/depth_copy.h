/* A kernel cannot read a window or a renderbuffer, so their depth is first copied to a texture.
 *
 * The copy has the framebuffer's format and all its samples. A blit that resolved them would keep
 * one, which may be nearer than the rest. */
#ifndef WN_VIEW_DEPTH_COPY_H
#define WN_VIEW_DEPTH_COPY_H

#include "base/frustum.h"
#include "gpu/image.h"

/* The camera's viewport in a host's framebuffer. */
typedef struct wn_depth_source {
    GLuint framebuffer;
    GLint x, y;
} wn_depth_source;

/* All zero until the first copy. */
typedef struct wn_depth_copy {
    wn_image image;
    GLuint framebuffer;
    bool cleared; /* since the image was made */
} wn_depth_copy;

/* Checks the source, and makes room for it. */
wn_result wn_depth_copy_reserve(wn_context *context, wn_depth_copy *copy, wn_depth_source source,
                                const wn_frustum *frustum);
void wn_depth_copy_take(wn_context *context, wn_depth_copy *copy, wn_depth_source source,
                        const wn_frustum *frustum);
void wn_depth_copy_destroy(wn_context *context, wn_depth_copy *copy);

#endif

/* A depth texture, as the pyramid needs to know it. */
#ifndef WN_VIEW_DEPTH_TEXTURE_H
#define WN_VIEW_DEPTH_TEXTURE_H

#include "base/frustum.h"
#include "gpu/image.h"

typedef struct wn_depth_texture {
    GLuint name;
    uint32_t samples;    /* 0 unless it is a multisample texture */
    uint32_t fixed_bits; /* 0 for floating point */
} wn_depth_texture;

/* What the host had set, while its texture is read. */
typedef struct wn_depth_reading {
    GLint mode, swizzle, framebuffer;
} wn_depth_reading;

/* Asks the driver about the host's texture, and checks it against the camera. */
wn_result wn_depth_texture_query(wn_context *context, GLuint name, const wn_frustum *frustum,
                                 wn_depth_texture *texture);
wn_depth_texture wn_depth_texture_of(const wn_image *image);

/* Between these, a kernel can read the host's texture, however that was set up. */
wn_depth_reading wn_depth_reading_begin(const GladGLContext *gl, GLuint name);
void wn_depth_reading_end(const GladGLContext *gl, GLuint name, wn_depth_reading host);

#endif

/* A frame is drawn into a picture of our own, in linear light, and then presented to the host.
 *
 * The picture has the sample count and depth format of the host's framebuffer, so that depth goes
 * either way by a plain copy. */
#ifndef WN_RENDER_HOST_FRAMEBUFFER_H
#define WN_RENDER_HOST_FRAMEBUFFER_H

#include "render/encoder.h"
#include "render/targets.h"

typedef struct wn_host_framebuffer {
    GLuint name;
    GLint x, y;          /* the viewport's corner */
    GLenum depth_format; /* 0 if it has no depth */
    uint32_t samples;
} wn_host_framebuffer;

wn_result wn_host_framebuffer_from(wn_context *context, const wn_frame_desc *desc,
                                   wn_host_framebuffer *host);
/* The shape of a picture's depth, for wn_target_reserve. */
wn_image_shape wn_picture_shape(const wn_host_framebuffer *host, const wn_viewpoint *viewpoint);

/* Copies the host's depth, if it has any, into the picture. */
void wn_take_host_depth(wn_encoder *encoder, const wn_host_framebuffer *host,
                        const wn_target *picture);
/* Gives the host colour and depth: in place of its colour, or `over` it. */
void wn_present(wn_encoder *encoder, const wn_host_framebuffer *host, const wn_target *picture,
                GLuint program, GLuint sampler, bool over);

#endif

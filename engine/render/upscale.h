/* A frame with a render scale draws into the lower left part of a picture of the viewport's size,
 * so that the scale can change with no new target. This stretches that part over the whole. */
#ifndef WN_RENDER_UPSCALE_H
#define WN_RENDER_UPSCALE_H

#include "render/host_framebuffer.h"

typedef struct wn_upscaler {
    wn_target scratch;
    GLuint nearest, bilinear;
} wn_upscaler;

wn_result wn_upscaler_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                              wn_image_shape picture, wn_upscaler *upscaler);

/* In place of wn_present. */
void wn_upscale_to_host(wn_encoder *encoder, const wn_upscaler *upscaler,
                        const wn_host_framebuffer *host, const wn_target *picture,
                        const wn_frame_settings *settings, const wn_frame_programs *programs);

#endif

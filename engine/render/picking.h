/* Picking draws the frame's lists again around one pixel, so the answer is what showed there,
 * and frames that pick nothing pay nothing. */
#ifndef WN_RENDER_PICKING_H
#define WN_RENDER_PICKING_H

#include "gpu/image.h"
#include "gpu/readback.h"
#include "render/encoder.h"

typedef struct wn_picking {
    bool asked;
    uint32_t x, y;
    wn_image answer, depth; /* the answer's two layers: object and position */
    GLuint framebuffer;
    wn_storage staging;
    wn_readback readback;
    double anchors[WN_READBACK_PARTS][3]; /* of the frames whose answers are on their way */
} wn_picking;

/* Both do nothing unless a request is waiting. The second answers it, after the view's last prepare
 * of the frame. */
wn_result wn_picking_reserve(wn_context *context, wn_picking *picking);
wn_result wn_picking_draw(wn_encoder *encoder, wn_picking *picking,
                          const wn_frame_settings *settings, const wn_surface_programs *programs);
void wn_picking_destroy(wn_context *context, wn_picking *picking);

#endif

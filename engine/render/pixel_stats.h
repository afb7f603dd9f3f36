/* Pixels and fragments by model. The frame's lists are drawn once more: each fragment counts
 * itself, and the depth test leaves the nearest model in each pixel, where a kernel counts it. */
#ifndef WN_RENDER_PIXEL_STATS_H
#define WN_RENDER_PIXEL_STATS_H

#include "gpu/readback.h"
#include "render/encoder.h"
#include "render/targets.h"

typedef struct wn_counted_frame {
    uint64_t prepare; /* of the camera's view */
    uint32_t width, height;
} wn_counted_frame;

/* All zero until a frame has WN_FRAME_PIXEL_STATS. */
typedef struct wn_pixel_counter {
    wn_storage counters; /* see shaders/render/pixel_counters.h */
    wn_readback readback;
    wn_readback larger; /* takes its place once the frame can no longer be refused */
    wn_counted_frame frames[WN_READBACK_PARTS]; /* by part of the ring */
    bool asked;                                 /* some frame had the flag */
    WN_ARRAY(wn_model_pixels) models;           /* what the host was last given, */
    wn_counted_frame frame;                     /* and which frame that describes */
} wn_pixel_counter;

wn_result wn_pixel_counter_compile(wn_context *context);
wn_result wn_pixel_counter_reserve(wn_context *context, wn_pixel_counter *counter,
                                   const wn_scene *scene);
/* After the view's last prepare of the frame. */
wn_result wn_count_pixels(wn_encoder *encoder, wn_pixel_counter *counter,
                          const wn_frame_settings *settings, const wn_surface_programs *programs,
                          const wn_target *scratch, GLuint sampler);
wn_result wn_pixel_counter_read(wn_context *context, wn_pixel_counter *counter, bool wait,
                                wn_pixel_stats *stats);

/* Keeps the figures that were read, or are yet to be. */
void wn_pixel_counter_trim(wn_context *context, wn_pixel_counter *counter);
void wn_pixel_counter_destroy(wn_context *context, wn_pixel_counter *counter);

#endif

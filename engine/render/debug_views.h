/* The debug views that are lines over the picture: bounds, clusters and the frustum. */
#ifndef WN_RENDER_DEBUG_VIEWS_H
#define WN_RENDER_DEBUG_VIEWS_H

#include "render/encoder.h"

typedef struct wn_debug_views {
    wn_storage circle_commands; /* after their count and a circle's indices */
    GLuint circle_array, box_array;
} wn_debug_views;

/* Compiles the kernels that these WN_SHOW_ views need. */
wn_result wn_debug_views_compile(wn_context *context, uint32_t show);
wn_result wn_debug_views_reserve(wn_context *context, wn_debug_views *views,
                                 const wn_frame_desc *desc);
/* Into the viewer's picture, after all else. */
wn_result wn_debug_views_draw(wn_encoder *encoder, const wn_debug_views *views,
                              const wn_frame_settings *settings, const wn_frame_programs *programs);
void wn_debug_views_destroy(wn_context *context, wn_debug_views *views);

#endif

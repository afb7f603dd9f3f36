/* Outlines, by a distance transform of the identities: two passes here, and the last as the picture
 * is presented. shaders/render/outline_distances.glsl describes them. */
#ifndef WN_RENDER_OUTLINES_H
#define WN_RENDER_OUTLINES_H

#include "render/encoder.h"
#include "render/targets.h"

/* One frame's. */
typedef struct wn_outlines_plan {
    wn_target edges, rows;
    GLuint edges_program, rows_program;
} wn_outlines_plan;

/* Each of these does nothing in a frame without outlines. */
wn_result wn_outlines_compile(wn_context *context, const wn_frame_desc *desc, wn_variant samples,
                              wn_outlines_plan *plan);
wn_result wn_outlines_reserve(wn_context *context, wn_targets *targets, const wn_frame_desc *desc,
                              wn_image_shape picture, wn_outlines_plan *plan);
/* With the identities bound, and blending off. It leaves bound, and sets, all that
 * the program `present` needs for the last pass. */
void wn_outlines_draw(wn_encoder *encoder, const wn_outlines_plan *plan,
                      const wn_frame_settings *settings, GLuint sampler, GLuint present);

#endif

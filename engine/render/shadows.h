/* A frame's shadow maps: the sun's cascades and the lamp's cube. */
#ifndef WN_RENDER_SHADOWS_H
#define WN_RENDER_SHADOWS_H

#include "render/encoder.h"
#include "render/shadow_faces.h"
#include "render/targets.h"

typedef struct wn_shadows {
    wn_shadow_faces faces;
    wn_view *views[WN_MAX_SHADOW_FACES]; /* in the order of the faces */
    wn_target sun, lamp;                 /* all zero for a light that casts none */
    wn_storage receiver_maps;            /* in a frame that finds receivers */
} wn_shadows;

/* One for each face, in their order. */
void wn_shadows_requests(const wn_shadows *shadows, wn_view_request *requests);

wn_result wn_shadows_reserve_maps(wn_context *context, wn_raster *raster, wn_targets *targets,
                                  const wn_lighting *lighting, wn_shadows *shadows);
/* After the views are prepared. Draws the maps, and binds them with `sampler`. */
wn_result wn_shadows_draw(wn_encoder *encoder, const wn_shadows *shadows,
                          const wn_surface_programs *casters, GLuint sampler);

#endif

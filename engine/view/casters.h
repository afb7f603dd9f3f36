/* Which casters a shadow map's view can do without: a wn_casters_desc, checked and worked out. */
#ifndef WN_VIEW_CASTERS_H
#define WN_VIEW_CASTERS_H

#include "base/frustum.h"
#include "shaders/view/params.h"

#include <winnow/view.h>

typedef struct wn_casters {
    /* The receivers' frustum swept toward the light, in the form of the light's wn_frustum. */
    double planes[WN_SWEPT_PLANES][4];
    uint32_t plane_count;
    float min_texels;
} wn_casters;

/* `light` is the frustum of the view that draws the map. */
wn_result wn_casters_from(const wn_casters_desc *desc, const wn_frustum *light,
                          wn_casters *casters);
/* The part that follows from those two, for positions that may be off by `error`. */
wn_caster_params wn_caster_params_of(const wn_casters *casters, const wn_frustum *light,
                                     double error);

#endif

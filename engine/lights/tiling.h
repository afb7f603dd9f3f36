/* A camera's screen cut into tiles: the way from a position to its tile and depth, and back. */
#ifndef WN_LIGHTS_TILING_H
#define WN_LIGHTS_TILING_H

#include "base/frustum.h"
#include "shaders/lights/params.h"

/* Fills all of the header but its count, and the parameters of the beams. A projection that
 * flattens space gets no tiles. */
void wn_light_tiling(const wn_frustum *frustum, wn_visible_header *header,
                     wn_light_bin_params *params);

#endif

/* A frame's sun, lamp and sky: checked, given their defaults, and put in the shaders' block. */
#ifndef WN_RENDER_LIGHTING_H
#define WN_RENDER_LIGHTING_H

#include "base/error.h"
#include "shaders/render/blocks.h"

#include <winnow/render.h>

/* A light that is absent is all zero. Directions have unit length. */
typedef struct wn_lighting {
    wn_sun sun;
    wn_lamp lamp;
    double lamp_position[3]; /* from either of its fields */
    wn_sky sky;
} wn_lighting;

wn_result wn_lighting_from(const wn_frame_desc *desc, wn_lighting *lighting);

/* Fills all that does not depend on the viewer or on shadows. */
void wn_lighting_fill(const wn_lighting *lighting, const double origin[3], wn_frame_block *block);

/* Refuses a colour whose red, green or blue is negative or not finite. */
wn_result wn_check_color(const char *name, const float color[3]);
/* A unit vector at right angles to another. */
void wn_perpendicular(const float direction[3], float result[3]);

#endif

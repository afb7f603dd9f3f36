/* A frame's point and spot lights: binned for its viewer, and bound for its surfaces. */
#ifndef WN_RENDER_LIGHTS_H
#define WN_RENDER_LIGHTS_H

#include "gpu/context.h"
#include "render/settings.h"

/* What lasts from frame to frame. */
typedef struct wn_render_lights {
    wn_light_bins *bins; /* made by the first frame that has lights */
    wn_owned *owned;     /* the same */
} wn_render_lights;

/* One frame's; all zero if it has no lights. */
typedef struct wn_lights_plan {
    wn_light_bins *bins;
    wn_frustum frustum; /* that they are for: the viewer's, about the settings' `origin` */
} wn_lights_plan;

/* The further switches of its lit surfaces. */
wn_variant wn_render_lights_variant(const wn_context *context, const wn_frame_settings *settings);

/* Each of these does nothing in a frame without lights. */
wn_result wn_render_lights_compile(wn_context *context, const wn_frame_settings *settings);
wn_result wn_render_lights_reserve(wn_context *context, wn_render_lights *lights,
                                   const wn_frame_settings *settings, wn_lights_plan *plan);
/* Before the views' prepare. */
wn_result wn_render_lights_bin(const wn_frame_settings *settings, wn_lights_plan *plan);
void wn_render_lights_bind(wn_context *context, const wn_lights_plan *plan);

/* Also a trim: the next frame makes what it needs. */
void wn_render_lights_destroy(wn_render_lights *lights);

#endif

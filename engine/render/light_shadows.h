/* The shadows of a frame's most important lights. One kernel chooses the lights and aims their
 * maps' faces, and one view culls for all of those, so the CPU never learns which lights cast. */
#ifndef WN_RENDER_LIGHT_SHADOWS_H
#define WN_RENDER_LIGHT_SHADOWS_H

#include "render/encoder.h"
#include "render/lights.h"
#include "render/targets.h"

enum { WN_MAX_LIGHT_SHADOW_VIEWS = 1 };

/* Each camera's view has slots of its own, which go when that view does. */
typedef struct wn_shadow_slots wn_shadow_slots;

/* What lasts from frame to frame. */
typedef struct wn_light_shadows {
    wn_owned *all;
    wn_shadow_slots *latest; /* the last frame's, or NULL */
} wn_light_shadows;

/* One frame's; all zero but for `unused` if it has none. */
struct wn_light_shadows_plan {
    wn_shadow_slots *slots;
    wn_shadow_slots *unused; /* the camera's, from an earlier frame */
    uint64_t set;            /* the serial number of the lights' */
    uint32_t count, size;
    wn_target atlas;
    double view[16];
    wn_camera camera; /* points at that */
    wn_prepare_desc prepare;
};

/* Each of these does nothing in a frame without them. */
wn_result wn_light_shadows_compile(wn_context *context, wn_light_shadows *shadows,
                                   const wn_frame_settings *settings);
/* A frame that calls it ends with a commit or a roll-back. */
wn_result wn_light_shadows_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                                   wn_light_shadows *shadows, const wn_frame_settings *settings,
                                   wn_light_shadows_plan *plan);
/* After the lights are binned, and before the views' prepare. The choice counts once committed. */
wn_result wn_light_shadows_choose(wn_context *context, const wn_frame_settings *settings,
                                  const wn_lights_plan *lights, wn_light_shadows_plan *plan);
/* Gives the views to prepare with the camera's, and returns their number. */
size_t wn_light_shadows_requests(const wn_light_shadows_plan *plan, wn_view_request *requests);
wn_result wn_light_shadows_draw(wn_encoder *encoder, const wn_light_shadows_plan *plan,
                                const wn_surface_programs *casters, GLuint sampler);
void wn_light_shadows_bind(wn_context *context, const wn_light_shadows_plan *plan);
/* In this `frame` of the clock. Slots that the camera has long done without are given back. */
void wn_light_shadows_commit(wn_light_shadows *shadows, const wn_light_shadows_plan *plan,
                             uint64_t frame);
void wn_light_shadows_roll_back(const wn_light_shadows_plan *plan);

/* The view that culled for the last frame's, or NULL. */
wn_view *wn_light_shadows_latest_view(const wn_light_shadows *shadows);

/* Before the scene goes. */
void wn_light_shadows_destroy(wn_light_shadows *shadows);

#endif

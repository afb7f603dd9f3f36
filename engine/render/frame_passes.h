/* The passes of a frame, once it is planned and its views are prepared. */
#ifndef WN_RENDER_FRAME_PASSES_H
#define WN_RENDER_FRAME_PASSES_H

#include "render/host_framebuffer.h"
#include "render/identities.h"
#include "render/renderer.h"
#include "render/shadows.h"
#include "render/upscale.h"

typedef struct wn_frame_plan {
    wn_frame_settings settings;
    wn_frame_block block;
    const wn_environment_item *environment; /* or NULL */
    wn_storage blended_commands;            /* only for drawing back faces first */
    wn_shadows shadows;
    wn_lights_plan lights;
    wn_light_shadows_plan light_shadows;
    wn_identities_plan identities;
    wn_frame_programs programs;
    wn_host_framebuffer host;
    wn_target picture;
    wn_target occluders; /* with an observer and occlusion: the camera's depth, drawn apart */
    wn_upscaler upscaler;
    wn_target nearest_models; /* for the pixel stats */
} wn_frame_plan;

/* Only a failing device stops it. */
wn_result wn_frame_draw_passes(wn_renderer *renderer, wn_encoder *encoder, wn_frame_plan *plan);

#endif

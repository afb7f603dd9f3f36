/* The renderer: all that lasts from frame to frame. */
#ifndef WN_RENDER_RENDERER_H
#define WN_RENDER_RENDERER_H

#include "render/debug_views.h"
#include "render/encoder.h"
#include "render/frame_clock.h"
#include "render/geometry.h"
#include "render/light_shadows.h"
#include "render/materials.h"
#include "render/picking.h"
#include "render/pixel_stats.h"
#include "render/shadow_views.h"
#include "render/targets.h"
#include "render/textures.h"

struct wn_renderer {
    wn_owned link;        /* the context owns it */
    wn_owned *dependents; /* what winnow::streaming makes from it */
    wn_context *context;
    bool compatibility;    /* the context's profile */
    bool double_precision; /* its scene has WN_SCENE_DOUBLE_PRECISION */
    wn_scene *scene;
    wn_view *view;

    wn_geometries geometries;
    wn_textures textures;
    wn_materials materials;
    wn_environments environments;
    wn_skinning skinning;
    double time; /* seconds */

    wn_storage uniforms;
    wn_storage blended_commands; /* see backs_first.h */
    GLuint empty_array;
    wn_targets targets;
    wn_shadow_view_sets shadow_views;
    wn_render_lights lights;
    wn_light_shadows light_shadows;
    wn_program_lists program_lists;
    wn_picking picking;
    wn_pixel_counter pixel_counter;
    wn_debug_views debug_views;

    wn_frame_clock clock;
    wn_draw_counts drawn; /* by the last frame */
};

#endif

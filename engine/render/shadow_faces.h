/* Where a frame's shadow maps look: a face is one of the sun's cascades, or one side of the lamp's
 * cube. Each is culled by a view of its own, which takes its levels from the camera's. */
#ifndef WN_RENDER_SHADOW_FACES_H
#define WN_RENDER_SHADOW_FACES_H

#include "render/shadow_cascades.h"

enum { WN_CUBE_SIDES = 6, WN_MAX_SHADOW_FACES = WN_MAX_CASCADES + WN_CUBE_SIDES };

typedef struct wn_shadow_face {
    uint32_t number; /* a cascade's, or WN_MAX_CASCADES + a side's */
    double view[16];
    float projection[16];
    wn_camera camera; /* points at those two */
    wn_casters_desc casters;
    wn_prepare_desc prepare; /* may point at those */
    wn_viewpoint viewpoint;
} wn_shadow_face;

typedef struct wn_shadow_faces {
    wn_shadow_face all[WN_MAX_SHADOW_FACES]; /* the cascades come last */
    uint32_t count;
    wn_texel_grid grid;
} wn_shadow_faces;

/* Also fills the shadows' part of the frame's block. `last` is the camera's last frame's. */
wn_result wn_shadow_faces_from(const wn_frame_settings *settings, wn_texel_grid last,
                               wn_frame_block *block, wn_shadow_faces *faces);

#endif

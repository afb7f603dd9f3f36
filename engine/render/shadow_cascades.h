/* Where the sun's cascades lie, and which part of the camera's frustum each one serves. */
#ifndef WN_RENDER_SHADOW_CASCADES_H
#define WN_RENDER_SHADOW_CASCADES_H

#include "render/settings.h"

/* The cascades move by whole texels from `corner`, so their texels stay put while it does. */
typedef struct wn_texel_grid {
    double corner[3];
    double eye[3]; /* the camera's, in the frame that used it */
    bool used;
} wn_texel_grid;

/* A cube along the frame's `sun_axes`. */
typedef struct wn_cascade {
    double center[3];
    float half_side;
    /* No pixel that is nearer or farther along the camera's view axis looks it up. */
    float near_depth, far_depth;
} wn_cascade;

/* `last` is that of the camera's last frame. */
wn_texel_grid wn_texel_grid_from(const wn_frame_settings *settings, wn_texel_grid last);
/* Also fills the sun's shadows' part of the frame's block. */
void wn_cascades_place(const wn_frame_settings *settings, const wn_texel_grid *grid,
                       wn_frame_block *block, wn_cascade cascades[WN_MAX_CASCADES]);

#endif

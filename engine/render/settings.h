/* What the host asks of one frame: checked, and given its defaults. */
#ifndef WN_RENDER_SETTINGS_H
#define WN_RENDER_SETTINGS_H

#include "render/lighting.h"
#include "render/viewpoint.h"

typedef struct wn_frame_settings {
    wn_frame_desc desc;
    wn_prepare_desc prepare; /* for the camera's view */
    wn_lighting lighting;    /* without the shadows that the frame would not show */
    wn_frame_lights lights;  /* all zero if there are none */
    wn_outline outlines[WN_MAX_OUTLINES];
    const wn_camera *given_camera;
    wn_viewpoint camera;                /* culls */
    wn_viewpoint viewer;                /* draws: the observer, or else the camera */
    uint32_t drawn_width, drawn_height; /* the viewer's size, times the render scale */
    bool double_precision;              /* the scene has WN_SCENE_DOUBLE_PRECISION */
    double anchor[3];                   /* what vertices are placed from: see blocks.h */
    double origin[3]; /* of the shaders' positions: the viewer's eye, a float from the anchor */
} wn_frame_settings;

wn_result wn_frame_settings_from(const wn_camera *camera, const wn_frame_desc *desc,
                                 wn_view *main_view, bool double_precision,
                                 wn_frame_settings *settings);

static inline bool wn_frame_occludes(const wn_frame_desc *desc) {
    return (desc->flags & WN_FRAME_OCCLUSION) != 0;
}

static inline bool wn_frame_counts_pixels(const wn_frame_desc *desc) {
    return (desc->flags & WN_FRAME_PIXEL_STATS) != 0;
}

static inline bool wn_frame_finds_receivers(const wn_frame_settings *settings) {
    return (settings->desc.flags & WN_FRAME_DEPTH_PREPASS) &&
           !(settings->desc.flags & WN_FRAME_ALL_CASTERS) &&
           settings->lighting.sun.shadow_distance > 0;
}

static inline bool wn_frame_has_identities(const wn_frame_settings *settings) {
    return settings->desc.outline_count > 0 || settings->desc.identity_texture != 0;
}

static inline bool wn_frame_is_scaled(const wn_frame_settings *settings) {
    return settings->drawn_width < settings->viewer.world.width ||
           settings->drawn_height < settings->viewer.world.height;
}

/* It is, or the next one may be: it keeps ready what that takes. */
static inline bool wn_frame_may_scale(const wn_frame_settings *settings) {
    return settings->desc.render_scale > 0;
}

#endif

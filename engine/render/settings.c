#include "render/settings.h"

#include "base/descriptor.h"
#include "base/numbers.h"

#include <math.h>

enum {
    KNOWN_FLAGS = WN_FRAME_OCCLUSION | WN_FRAME_KEEP | WN_FRAME_TONE_MAP | WN_FRAME_LINEAR |
                  WN_FRAME_SOFT_SHADOWS | WN_FRAME_ANY_ORDER,
    KNOWN_VIEWS =
        WN_SHOW_LEVELS | WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS | WN_SHOW_OVERDRAW | WN_SHOW_FRUSTUM,
    MAX_CORNER = 32767 /* the viewport bounds that every driver has */
};

static wn_result read_frame_desc(const wn_frame_desc *desc, wn_view *main_view,
                                 wn_frame_desc *checked) {
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK_FLAGS("desc->flags", checked->flags, KNOWN_FLAGS);
    WN_CHECK_FLAGS("desc->show", checked->show, KNOWN_VIEWS);
    WN_CHECK(checked->exposure >= 0 && isfinite(checked->exposure),
             "desc->exposure (%g) must be finite and not negative", checked->exposure);
    WN_CHECK(WN_MAX(checked->x, checked->y) <= MAX_CORNER &&
                 WN_MIN(checked->x, checked->y) >= -MAX_CORNER,
             "desc->x and desc->y (%d, %d) must be within %d of 0", checked->x, checked->y,
             MAX_CORNER);
    checked->exposure = checked->exposure > 0 ? checked->exposure : 1;
    checked->view = checked->view ? checked->view : main_view;
    WN_CHECK(wn_view_scene(checked->view) == wn_view_scene(main_view),
             "desc->view belongs to another scene than the renderer's");
    return WN_OK;
}

static wn_result read_prepare_desc(wn_frame_desc *desc, wn_prepare_desc *prepare) {
    WN_TRY(wn_read_desc("desc->prepare", desc->prepare, prepare, sizeof *prepare));
    prepare->struct_size = sizeof *prepare;
    if (prepare->flags & WN_PREPARE_NO_OCCLUSION) {
        desc->flags &= ~(uint32_t)WN_FRAME_OCCLUSION;
    }
    prepare->flags |= WN_PREPARE_SPLIT_FADING |
                      (desc->flags & WN_FRAME_OCCLUSION ? 0 : WN_PREPARE_NO_OCCLUSION) |
                      (desc->flags & WN_FRAME_ANY_ORDER ? 0 : WN_PREPARE_STEADY_ORDER);
    return WN_OK;
}

static wn_result read_cameras(const wn_camera *camera, wn_frame_settings *settings) {
    WN_TRY(wn_viewpoint_from(camera, &settings->camera));
    settings->viewer = settings->camera;
    if (settings->desc.observer) {
        WN_TRY(wn_named("desc->observer",
                        wn_viewpoint_from(settings->desc.observer, &settings->viewer)));
    }
    for (int i = 0; i < 3; i++) {
        settings->origin[i] = (float)settings->viewer.world.eye[i];
    }
    return WN_OK;
}

wn_result wn_frame_settings_from(const wn_camera *camera, const wn_frame_desc *desc,
                                 wn_view *main_view, wn_frame_settings *settings) {
    WN_TRY(read_frame_desc(desc, main_view, &settings->desc));
    WN_TRY(read_prepare_desc(&settings->desc, &settings->prepare));
    WN_TRY(wn_lighting_from(&settings->desc, &settings->lighting));
    if (settings->desc.show & WN_SHOW_OVERDRAW) {
        settings->lighting.sun.shadow_distance = 0;
        settings->lighting.lamp.shadow_size = 0;
    }
    return read_cameras(camera, settings);
}

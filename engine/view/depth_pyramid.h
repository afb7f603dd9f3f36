/* The depth pyramid that the late pass tests against; shaders/view/pyramid.glsl describes it. */
#ifndef WN_VIEW_DEPTH_PYRAMID_H
#define WN_VIEW_DEPTH_PYRAMID_H

#include "base/frustum.h"
#include "gpu/context.h"
#include "shaders/view/layout.h"

typedef struct wn_depth_pyramid {
    wn_pyramid_params params;
    wn_storage depths, uniforms;
    GLuint sampler; /* the host's texture may have a compare mode, or lack its mip levels */
} wn_depth_pyramid;

/* Checks the host's texture against the camera, and makes room for its pyramid. */
wn_result wn_pyramid_fit(wn_context *context, wn_depth_pyramid *pyramid, const wn_frustum *frustum,
                         GLuint depth_texture);
wn_result wn_pyramid_build(wn_context *context, wn_depth_pyramid *pyramid, GLuint depth_texture);
/* Runs a kernel that reads the pyramid. */
wn_result wn_pyramid_run(wn_context *context, const wn_depth_pyramid *pyramid, wn_legacy_launch *launch);
void wn_pyramid_destroy(wn_context *context, wn_depth_pyramid *pyramid);

#endif

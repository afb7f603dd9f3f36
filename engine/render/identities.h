/* The picture's identities: given to the host, and turned into outlines. */
#ifndef WN_RENDER_IDENTITIES_H
#define WN_RENDER_IDENTITIES_H

#include "render/encoder.h"
#include "render/host_framebuffer.h"
#include "render/targets.h"

/* One frame's; all zero if it has none. */
typedef struct wn_identities_plan {
    int unused;
} wn_identities_plan;

/* Each of these does nothing in a frame without them. */
wn_result wn_identities_compile(wn_context *context, const wn_frame_settings *settings,
                                bool multisampled);
/* After the picture is reserved, whose framebuffer it may exchange. */
wn_result wn_identities_reserve(wn_context *context, wn_raster *raster, wn_targets *targets,
                                const wn_frame_settings *settings, wn_target *picture,
                                wn_identities_plan *plan);
/* Once the picture is bound and its colour cleared. */
void wn_identities_begin(wn_encoder *encoder, const wn_identities_plan *plan);
/* Just before, and just after, each run of lit surfaces. */
void wn_identities_write(wn_encoder *encoder, const wn_identities_plan *plan, bool on);
/* After the picture has gone to the host. */
void wn_identities_finish(wn_encoder *encoder, const wn_identities_plan *plan,
                          const wn_frame_settings *settings, const wn_host_framebuffer *host,
                          const wn_targets *targets);

#endif

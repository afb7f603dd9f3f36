/* Surfaces write their objects' identities beside their colours. Those go to the host's texture,
 * and outlines are found in them. */
#ifndef WN_RENDER_IDENTITIES_H
#define WN_RENDER_IDENTITIES_H

#include "render/outlines.h"

/* One frame's; all zero if it has none. */
typedef struct wn_identities_plan {
    wn_target plane;
    GLuint sampler;
    GLuint delivery; /* the program that fills the host's texture */
    wn_outlines_plan outlines;
} wn_identities_plan;

/* Each of these does nothing in a frame without them. */
wn_result wn_identities_compile(wn_context *context, const wn_frame_settings *settings,
                                bool multisampled);
/* After the picture is reserved, whose framebuffer it exchanges. */
wn_result wn_identities_attach(wn_context *context, wn_targets *targets,
                               const wn_frame_settings *settings, wn_target *picture,
                               wn_identities_plan *plan);
/* Once the picture is bound. */
void wn_identities_begin(wn_encoder *encoder, const wn_identities_plan *plan);
/* Just before, and just after, each run of draws whose programs write identities. */
void wn_identities_write(wn_encoder *encoder, const wn_identities_plan *plan, bool on);
/* Just before the picture is presented, by the program `present`. */
void wn_identities_resolve(wn_encoder *encoder, const wn_identities_plan *plan,
                           const wn_frame_settings *settings, GLuint present);

#endif

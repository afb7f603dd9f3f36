/* Receivers: the places in the sun's cascades that a frame's pixels will look up. The prepass
 * leaves those of opaque surfaces in the picture's colour; receivers.frag says why depth would not
 * do. */
#ifndef WN_RENDER_RECEIVERS_H
#define WN_RENDER_RECEIVERS_H

#include "render/shadows.h"

typedef struct wn_receivers_source {
    const wn_image *lookups; /* the picture's colour */
    GLuint sampler;
    const wn_surface_programs *programs;
    GLuint other_framebuffer; /* to bind while that is read */
} wn_receivers_source;

wn_result wn_receivers_compile(wn_context *context, bool multisampled);
/* After the prepass, with the encoder still at the picture. Marks the receivers, blended ones too,
 * and finishes the prepare of the cascades' views against them. */
wn_result wn_receivers_prepare_cascades(wn_encoder *encoder, const wn_frame_settings *settings,
                                        const wn_receivers_source *source,
                                        const wn_shadows *shadows);

#endif

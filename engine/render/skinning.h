/* The renderer's animator. */
#ifndef WN_RENDER_SKINNING_H
#define WN_RENDER_SKINNING_H

#include "gpu/context.h"

#include <winnow/render.h>

typedef struct wn_skinning {
    wn_animator *animator; /* NULL until it is needed */
    GLuint texture;        /* the animator's */
} wn_skinning;

/* Makes the animator, if there is none yet. */
wn_result wn_skinning_require(wn_renderer *renderer);
wn_result wn_skinning_set_time(wn_skinning *skinning, double seconds);
/* Before a frame's prepare. */
wn_result wn_skinning_place_attached(wn_skinning *skinning);
void wn_skinning_bind(wn_context *context, const wn_skinning *skinning);
wn_result wn_skinning_trim(wn_skinning *skinning);
/* Before the scene goes. */
void wn_skinning_destroy(wn_skinning *skinning);

#endif

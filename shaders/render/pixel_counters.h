/* The counters of the pixel stats, for C and GLSL alike. A model has two sums, and each is spread
 * over stripes, so that neighbouring pixels do not queue at one atomic. */
#ifndef WN_RENDER_PIXEL_COUNTERS_H
#define WN_RENDER_PIXEL_COUNTERS_H

#include "shaders/gpu/shared_types.h"

#define WN_SUM_PIXELS 0u
#define WN_SUM_FRAGMENTS 1u
#define WN_PIXEL_SUMS 2u
#define WN_FIRST_STRIPE(model, sum, stripes) (((model)*WN_PIXEL_SUMS + (sum)) * (stripes))

/* Stripes repeat in tiles of at most this side. */
#define WN_STRIPE_TILE 8u

/* The picture holds a model's index plus one as two digits of this base: half floats keep them. */
#define WN_MODEL_DIGIT 1024u

WN_STRUCT(wn_pixel_row) {
    wn_uint generation, pixels, fragments_low, fragments_high;
};
WN_SIZE_IS(wn_pixel_row, 16)

#endif

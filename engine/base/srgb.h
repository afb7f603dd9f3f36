/* The sRGB transfer function. */
#ifndef WN_BASE_SRGB_H
#define WN_BASE_SRGB_H

#include <math.h>

/* Both run from 0 to 1. */
static inline float wn_srgb_to_linear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

#endif

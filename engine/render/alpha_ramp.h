/* How to read a filtered alpha as coverage: see shaders/render/alpha_test.glsl. */
#ifndef WN_RENDER_ALPHA_RAMP_H
#define WN_RENDER_ALPHA_RAMP_H

#include "gpu/image.h"

/* From mip level `onset` on, texels mix what passes the alpha test with what fails it. Coverage
 * then rises from 0 at the mean alpha of what fails, `low`, to 1 at that of what passes, `high`.
 * All zero: nothing mixes, and the plain test is right at any distance. */
typedef struct wn_alpha_ramp {
    float low, high, onset;
} wn_alpha_ramp;

typedef struct wn_alpha_profile {
    uint32_t histogram[UINT8_MAX + 1]; /* of the largest level */
    float onset;
} wn_alpha_profile;

/* `chain` is as wn_resample_chain leaves it. */
void wn_alpha_profile_of(const uint8_t *chain, wn_image_shape shape, wn_alpha_profile *profile);
wn_alpha_ramp wn_alpha_ramp_at(const wn_alpha_profile *profile, float cutoff);

#endif

/* A host's transforms: column-major 4x4 matrices, of floats or of doubles. */
#ifndef WN_SCENE_TRANSFORMS_H
#define WN_SCENE_TRANSFORMS_H

#include <winnow/base.h>

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct wn_transforms {
    const void *first;
    size_t count;
    size_t stride; /* in bytes */
    bool doubles;
} wn_transforms;

/* Checks the arguments that describe an array, and not its matrices. Fills in a stride of 0. */
wn_result wn_transforms_check_array(wn_transforms *transforms);
wn_result wn_transforms_check(const wn_transforms *transforms);

static inline const void *wn_transform_as_given(const wn_transforms *transforms, size_t i) {
    return (const char *)transforms->first + i * transforms->stride;
}

/* As floats: the host's own, or else those that it writes to `rounded`. */
static inline const float *wn_transform_at(const wn_transforms *transforms, size_t i,
                                           float rounded[16]) {
    if (!transforms->doubles) {
        return wn_transform_as_given(transforms, i);
    }
    const double *exact = wn_transform_as_given(transforms, i);
    for (size_t k = 0; k < 16; k++) {
        rounded[k] = (float)exact[k];
    }
    return rounded;
}

/* With no branch, and two floats to a word: adding to the exponent carries into the sign only for
 * infinity and NaN. */
static inline bool wn_transform_is_finite(const float *m) {
    const uint64_t both = 0x100000001, signs = both * 0x80000000u, increments = both * 0x800000u;
    uint64_t carries = 0;
    for (size_t i = 0; i < 16; i += 2) {
        uint64_t pair;
        memcpy(&pair, m + i, sizeof pair);
        carries |= (pair & ~signs) + increments;
    }
    return (carries & signs) == 0;
}

/* Inverting a general 4x4 matrix leaves rounding error in the last row. */
static inline bool wn_transform_is_affine(const float *m) {
    return fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) < 1e-4f;
}

/* In double precision, where no product of floats vanishes. */
static inline bool wn_transform_is_mirrored(const float *m) {
    const double determinant = m[0] * ((double)m[5] * m[10] - (double)m[6] * m[9]) +
                               m[1] * ((double)m[6] * m[8] - (double)m[4] * m[10]) +
                               m[2] * ((double)m[4] * m[9] - (double)m[5] * m[8]);
    return determinant < 0;
}

#endif

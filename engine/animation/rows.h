/* An affine matrix as the GPU keeps it: its first three rows. */
#ifndef WN_ANIMATION_ROWS_H
#define WN_ANIMATION_ROWS_H

#include "base/descriptor.h"

#include <math.h>

typedef struct wn_rows {
    float at[3][4];
} wn_rows;

static inline wn_rows wn_identity_rows(void) {
    return (wn_rows){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

/* Of 16 floats, column-major. It allows for the rounding of an inverse. */
static inline bool wn_is_affine(const float *m) {
    return fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) <= 0.01f;
}

#define WN_NOT_AFFINE "is not affine: give 16 floats, column-major, whose last row is 0, 0, 0, 1"

/* Of 16 floats, column-major. */
static inline wn_rows wn_rows_from(const float *m) {
    return (wn_rows){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

static inline wn_rows wn_rows_product(const wn_rows *outer, const wn_rows *inner) {
    wn_rows product;
    for (int row = 0; row < 3; row++) {
        const float *a = outer->at[row];
        for (int column = 0; column < 4; column++) {
            product.at[row][column] = a[0] * inner->at[0][column] + a[1] * inner->at[1][column] +
                                      a[2] * inner->at[2][column] + (column == 3 ? a[3] : 0);
        }
    }
    return product;
}

#endif

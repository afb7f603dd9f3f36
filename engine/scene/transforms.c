#include "scene/transforms.h"

#include "base/error.h"

enum { MATRIX_SIZE = 16 * sizeof(float) };

wn_result wn_transforms_from(const float *first, size_t count, size_t stride,
                             wn_transforms *transforms) {
    WN_CHECK(count == 0 || first != NULL, "transforms is NULL");
    WN_CHECK(stride == 0 || (stride >= MATRIX_SIZE && stride % sizeof(float) == 0),
             "stride (%zu) must be 0, or a multiple of 4 from %d up", stride, MATRIX_SIZE);
    *transforms = (wn_transforms){first, count, stride ? stride / sizeof(float) : 16};
    return WN_OK;
}

wn_result wn_transforms_check(const wn_transforms *transforms) {
    for (size_t i = 0; i < transforms->count; i++) {
        const float *m = wn_transform_at(transforms, i);
        WN_CHECK(wn_transform_is_finite(m), "transforms[%zu] is not finite", i);
        WN_CHECK(wn_transform_is_affine(m),
                 "transforms[%zu] is not affine: column-major, its last row is (0, 0, 0, 1)", i);
    }
    return WN_OK;
}

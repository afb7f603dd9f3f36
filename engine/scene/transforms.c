#include "scene/transforms.h"

#include "base/error.h"

wn_result wn_transforms_check_array(wn_transforms *transforms) {
    const size_t number = transforms->doubles ? sizeof(double) : sizeof(float);
    const size_t matrix = 16 * number, stride = transforms->stride;
    WN_CHECK(transforms->count == 0 || transforms->first != NULL, "transforms is NULL");
    WN_CHECK(stride == 0 || (stride >= matrix && stride % number == 0),
             "stride (%zu) must be 0, or a multiple of %zu from %zu up", stride, number, matrix);
    transforms->stride = stride ? stride : matrix;
    return WN_OK;
}

wn_result wn_transforms_check(const wn_transforms *transforms) {
    for (size_t i = 0; i < transforms->count; i++) {
        float rounded[16];
        const float *m = wn_transform_at(transforms, i, rounded);
        WN_CHECK(wn_transform_is_finite(m), "transforms[%zu] is not finite%s", i,
                 transforms->doubles ? ", or is past a float's range" : "");
        WN_CHECK(wn_transform_is_affine(m),
                 "transforms[%zu] is not affine: column-major, its last row is (0, 0, 0, 1)", i);
    }
    return WN_OK;
}

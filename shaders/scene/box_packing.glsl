// Writing a box. The kernel includes scene/wide_params.glsl.
#include "scene/slots.glsl"

wn_packed_box pack_box(Box box) {
    return wn_packed_box(widened(vec4(box.low, box.high.x)), box.high.y, box.high.z,
                         floatBitsToUint(box.reach), box.touched);
}

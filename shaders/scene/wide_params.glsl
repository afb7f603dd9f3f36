// The parameters and layouts of a kernel that changes slots, with vectors in 64-bit components. It
// comes first, and the kernel declares `buffer Tags { wn_wide_uvec2 tags[]; }`.
#include "gpu/wide_loads.glsl"
#define WN_CULLING_VEC4 wn_wide_vec4
#define WN_CULLING_UVEC2 wn_wide_uvec2
#include "scene/params.h"

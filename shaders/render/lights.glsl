// The light of the point and spot lights that reach a fragment.
#ifdef LIGHT_SHADOWS
#include "render/light_shadows.glsl"
#endif

vec3 binned_light(Surface surface, vec3 unmapped_normal) {
    return vec3(0.0);
}

// What another prepare made of an object that it left no history of. It passes over the clusters
// outside its frustum and those that are all too small, so its camera tells the rest.
// Needs Models, and a uniform array `wn_other_prepare others[]`.
#include "scene/slots.glsl"

// `center` and `layers` are as the object had them then. The loop is one that compilers cannot
// unroll: few objects need the planes, and they would stay in registers throughout.
uint inferred_level(uint other, uint model, uint layers, vec3 center, float radius) {
    if ((layers & others[other].layers) == 0u) {
        return WN_LEVEL_OUTSIDE;
    }
    float nearest = FLOAT_MAX;
    for (uint i = 0u; i < others[other].plane_count; i++) {
        nearest = min(nearest, dot(others[other].planes[i], vec4(center, 1.0)));
    }
    vec4 lod_eye = others[other].lod_eye;
    float range = others[other].orthographic != 0u ? 1.0 : distance(center, lod_eye.xyz);
    vec4 size = vec4(range > 0.0 ? min(lod_eye.w * radius / range, FLOAT_MAX) : FLOAT_MAX);
    uvec4 above = uvec4(greaterThan(unpacked(models[model].min_pixels[0]), size)) +
                  uvec4(greaterThan(unpacked(models[model].min_pixels[1]), size));
    return nearest >= -radius ? above.x + above.y + above.z + above.w : WN_LEVEL_OUTSIDE;
}

// What another prepare made of an object that it left no history of. It passes over the clusters
// outside its frustum and those that are all too small, so its camera tells the rest. Centres are
// where objects were then. Needs Models, and a uniform array `wn_other_prepare others[]`.
#include "scene/slots.glsl"

bool was_inside(uint other, uint plane_count, vec3 center, float radius) {
    float nearest = FLOAT_MAX;
    for (uint i = 0u; i < plane_count; i++) {
        nearest = min(nearest, dot(others[other].planes[i], vec4(center, 1.0)));
    }
    return nearest >= -radius;
}

mat2x4 limits_of(uint model) {
    return mat2x4(unpacked(models[model].min_pixels[0]), unpacked(models[model].min_pixels[1]));
}

uint level_by_size(uint other, mat2x4 limits, vec3 center, float radius) {
    vec4 lod_eye = others[other].lod_eye;
    float range = others[other].orthographic != 0u ? 1.0 : distance(center, lod_eye.xyz);
    vec4 size = vec4(range > 0.0 ? min(lod_eye.w * radius / range, FLOAT_MAX) : FLOAT_MAX);
    uvec4 above = uvec4(greaterThan(limits[0], size)) + uvec4(greaterThan(limits[1], size));
    return above.x + above.y + above.z + above.w;
}

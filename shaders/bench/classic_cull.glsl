// The test that both passes of the cull-twice baseline run on every object.
#include "bench/plain_types.h"

layout(local_size_x = PLAIN_GROUP_SIZE) in;

layout(location = PLAIN_UNIFORM_COUNT) uniform uint object_count;
layout(location = PLAIN_UNIFORM_EYE) uniform vec4 eye; // w: pixels across a unit sphere at distance 1
layout(location = PLAIN_UNIFORM_PLANES) uniform vec4 planes[6];

layout(std430, binding = PLAIN_BINDING_MODELS) readonly buffer Models { plain_model models[]; };
layout(std430, binding = PLAIN_BINDING_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = PLAIN_BINDING_MODEL_OF) readonly buffer ModelOf { uint model_of[]; };
layout(std430, binding = PLAIN_BINDING_COUNTERS) buffer Counters {
    uint counts[PLAIN_BINS];
    uint cursors[PLAIN_BINS];
};

// Whether the object is listed, and for which command. Only a listed one's model is read.
bool cull(uint object, out uint bin) {
#ifdef TUNED
    // After an early return, llvmpipe loads each uniform once for every thread.
    vec4 sphere = spheres[min(object, object_count - 1u)];
#else
    if (object >= object_count) {
        return false;
    }
    vec4 sphere = spheres[object];
#endif
    float nearest = dot(planes[0].xyz, sphere.xyz) + planes[0].w;
    for (int i = 1; i < 6; i++) {
        nearest = min(nearest, dot(planes[i].xyz, sphere.xyz) + planes[i].w);
    }
    float size = sphere.w * eye.w / distance(sphere.xyz, eye.xyz);
    if (nearest < -sphere.w || object >= object_count) {
        return false;
    }

    uint model = model_of[object];
    vec2 limits = models[model].min_pixels.xy;
    bin = model * PLAIN_LEVELS + uint(size < limits.x) + uint(size < limits.y);
#ifdef DROPS_SMALL
    return size >= models[model].min_pixels.z;
#else
    return true;
#endif
}

#version 450
// Copies a host's arrays into one buffer, for an update that has too few bindings to read them in
// place.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_gather_params params; };
layout(std430, binding = 0) writeonly buffer Scratch { uint scratch[]; };
layout(std430, binding = 1) readonly buffer Transforms { uint transforms[]; };
layout(std430, binding = 2) readonly buffer Indices { uint indices[]; };
layout(std430, binding = 3) readonly buffer Layers { uint layers[]; };
layout(std430, binding = 4) readonly buffer Data { uint data[]; };
layout(std430, binding = 5) readonly buffer Models { uint models[]; };
layout(std430, binding = 6) readonly buffer Generations { uint generations[]; };
layout(std430, binding = 7) readonly buffer Count { uint count[]; };

#define COPY(source, array, item) \
    for (uint word = 0u; word < params.copies[source].w; word++) { \
        uvec4 copy = params.copies[source]; \
        scratch[copy.z + item * copy.w + word] = array[copy.x + item * copy.y + word]; \
    }

void main() {
    uint i = thread_index();
    if (i < params.count) {
        COPY(WN_SOURCE_TRANSFORMS, transforms, i)
        COPY(WN_SOURCE_INDICES, indices, i)
        COPY(WN_SOURCE_LAYERS, layers, i)
        COPY(WN_SOURCE_DATA, data, i)
        COPY(WN_SOURCE_MODELS, models, i)
        COPY(WN_SOURCE_GENERATIONS, generations, i)
    }
    if (i == 0u) {
        COPY(WN_SOURCE_COUNT, count, 0u)
    }
}

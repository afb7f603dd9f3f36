#version 450
// Brings the pairs home after an odd number of digits. A buffer copy cannot follow the GPU's count.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = 256) in;
layout(std140, binding = 0) uniform Params { wn_copy_pairs_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer FromKeys { uint from_keys[]; };
layout(std430, binding = 2) readonly buffer FromValues { uint from_values[]; };
layout(std430, binding = 3) writeonly buffer ToKeys { uint to_keys[]; };
layout(std430, binding = 4) writeonly buffer ToValues { uint to_values[]; };

#include "sort/tiles.glsl"

void main() {
    wn_pair_moves moves = params.moves;
    uvec2 tile = tile_of_group();
    for (uint i = tile.x + gl_LocalInvocationIndex; i < tile.x + tile.y; i += gl_WorkGroupSize.x) {
        to_keys[moves.to_keys_first + i] = from_keys[moves.from_keys_first + i];
        if (moves.to_values_first != WN_NO_WORD) {
            to_values[moves.to_values_first + i] = from_values[moves.from_values_first + i];
        }
    }
}

#version 450
// Moves a tile's pairs to their places. It first orders the tile in shared memory, so that
// neighbouring threads write neighbouring words.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

layout(local_size_x = WN_RADIX_DIGITS) in;
layout(std140, binding = 0) uniform Params { wn_radix_scatter_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer FromKeys { uint from_keys[]; };
layout(std430, binding = 2) readonly buffer FromValues { uint from_values[]; };
layout(std430, binding = 3) writeonly buffer ToKeys { uint to_keys[]; };
layout(std430, binding = 4) writeonly buffer ToValues { uint to_values[]; };
layout(std430, binding = 5) readonly buffer Table { uint table[]; };

#include "sort/keys.glsl"
#include "sort/tiles.glsl"

const uint PAIRS_EACH = WN_RADIX_TILE / gl_WorkGroupSize.x;

// All the shared memory, which limits how many workgroups a GPU runs at once. It serves in turn for
// ranking, for the ordered keys with an offset for each digit, and for the ordered values.
shared uint workspace[2u * WN_RADIX_TILE];
#define to_output(digit) workspace[WN_RADIX_TILE + (digit)]

// This thread's keys, their digits, and their places in the ordered tile.
uint keys[PAIRS_EACH], digits[PAIRS_EACH], places[PAIRS_EACH];

// The last tile is padded with the highest digit, which leaves the padding at its end.
void load_keys(uvec2 tile, uvec2 mine) {
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        uint index = mine.x + i * mine.y;
        keys[i] = from_keys[params.moves.from_keys_first + tile.x + min(index, tile.y - 1u)];
        digits[i] = index < tile.y ? digit_of(keys[i]) : WN_RADIX_DIGITS - 1u;
    }
}

// The tile is cut into runs, and a few threads rank each. Both files define first_and_stride(),
// which says where a thread's keys lie in the tile, and rank_keys(), which fills `places`.
#ifdef WN_SUBGROUPS
#include "sort/radix_rank_ballots.glsl"
#else
#include "sort/radix_rank_atomics.glsl"
#endif

// Of the keys in the first `tiles` tiles, those with a digit below this one.
uint count_below(uint tiles, uint digit) {
    return digit == 0u ? 0u : table[tiles * WN_RADIX_DIGITS + digit - 1u];
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uvec2 tile = tile_of_group(), mine = first_and_stride();
    if (tile.y == 0u) {
        return;
    }
    load_keys(tile, mine);

    // Each thread looks after one digit, too.
    uint earlier_below = count_below(group_index(), thread);
    uint start_in_tile = count_below(group_index() + 1u, thread) - earlier_below;
    uint start_in_output = count_below(divide_up(lowered_count(), WN_RADIX_TILE), thread) +
                           count_below(group_index(), thread + 1u) - earlier_below;
    rank_keys(start_in_tile);

    for (uint i = 0u; i < PAIRS_EACH; i++) {
        workspace[places[i]] = keys[i];
    }
    to_output(thread) = start_in_output - start_in_tile;
    barrier();
    uint outputs[PAIRS_EACH];
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        uint place = thread + i * gl_WorkGroupSize.x, key = workspace[place];
        outputs[i] = place + to_output(digit_of(key));
        if (place < tile.y) {
            to_keys[params.moves.to_keys_first + outputs[i]] = key;
        }
    }
    if (params.moves.to_values_first == WN_NO_WORD) {
        return;
    }

    barrier();
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        uint index = tile.x + min(mine.x + i * mine.y, tile.y - 1u);
        workspace[places[i]] = from_values[params.moves.from_values_first + index];
    }
    barrier();
    for (uint i = 0u; i < PAIRS_EACH; i++) {
        uint place = thread + i * gl_WorkGroupSize.x;
        if (place < tile.y) {
            to_values[params.moves.to_values_first + outputs[i]] = workspace[place];
        }
    }
}

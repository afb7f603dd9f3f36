#version 450
// Sums the table down its columns: a tile's row becomes the sum of all the tiles before it, and
// the row after the last becomes the totals. A workgroup takes a few columns, cut into bands.
#include "gpu/dispatch.glsl"
#include "sort/params.h"

const uint BANDS = 16u;

layout(local_size_x = WN_RADIX_COLUMNS * BANDS) in;
layout(std140, binding = 0) uniform Params { wn_count_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) buffer Table { uint table[]; };

#include "sort/count.glsl"

shared uint band_sums[WN_RADIX_COLUMNS * BANDS];

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint column = thread % WN_RADIX_COLUMNS;
    uint digit = group_index() * WN_RADIX_COLUMNS + column;
    uint tiles = digit < WN_RADIX_DIGITS ? divide_up(lowered_count(), WN_RADIX_TILE) : 0u;
    uint band_size = divide_up(tiles, BANDS);
    uint first = thread / WN_RADIX_COLUMNS * band_size;
    uint end = min(first + band_size, tiles);

    uint sum = 0u;
    for (uint tile = first; tile < end; tile++) {
        sum += table[tile * WN_RADIX_DIGITS + digit];
    }
    band_sums[thread] = sum;
    barrier();
    if (first >= end) {
        return;
    }

    uint before = 0u;
    for (uint above = column; above < thread; above += WN_RADIX_COLUMNS) {
        before += band_sums[above];
    }
    for (uint tile = first; tile < end; tile++) {
        uint count = table[tile * WN_RADIX_DIGITS + digit];
        table[tile * WN_RADIX_DIGITS + digit] = before;
        before += count;
    }
    if (end == tiles) {
        table[tiles * WN_RADIX_DIGITS + digit] = before;
    }
}

// How a tile is cut in depth: evenly at first, then by octaves.
#include "lights/records.h"

uint wn_slice_count(wn_light_tile wn_tile) {
    return wn_tile.size & WN_SLICE_BITS;
}

// The first and the last slice have no outer end. `wn_slack` is in slices.
uint wn_slice_at(wn_light_tile wn_tile, float wn_depth, float wn_slack) {
    float wn_octaves = log2(1.0 + max(wn_depth - wn_tile.start, 0.0) * wn_tile.density);
    float wn_slice = wn_octaves * uintBitsToFloat(wn_tile.size & ~WN_SLICE_BITS) + wn_slack;
    return min(uint(clamp(wn_slice, 0.0, float(WN_SLICE_BITS))), wn_slice_count(wn_tile) - 1u);
}

// A radix sort gives each workgroup one tile of the keys.
#include "sort/count.glsl"

// This workgroup's keys: the first, and how many. A group past the last tile has none.
uvec2 tile_of_group() {
    uint count = lowered_count();
    uint first = min(group_index() * WN_RADIX_TILE, count);
    return uvec2(first, min(count - first, WN_RADIX_TILE));
}

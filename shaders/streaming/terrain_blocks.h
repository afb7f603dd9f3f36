/* The parameters of the terrain's kernel, for C and GLSL alike. Members start with wn_, out of the
 * way of a host's macros. */
#ifndef WN_STREAMING_TERRAIN_BLOCKS_H
#define WN_STREAMING_TERRAIN_BLOCKS_H

#include "shaders/gpu/shared_types.h"

#define WN_TILE_BATCH 32
#define WN_TILE_MAX_CELLS 128u
/* The rows of vertices that one workgroup makes; the usual tile has three such bands. */
#define WN_TILE_BAND_ROWS 11u

WN_STRUCT(wn_tile_params) {
    wn_uvec4 wn_tiles[WN_TILE_BATCH]; /* x, z, the finest cells in one of its cells, cache entry */
    float wn_origin_x, wn_origin_z, wn_finest_cell, wn_texture_scale;
    float wn_min_height, wn_max_height;
    wn_uint wn_cells, wn_bands, wn_tile_count;
    wn_uint wn_first_entry,
        wn_first_vertex; /* the first entry that is bound, and where it starts */
    wn_uint wn_unused;
};
WN_SIZE_IS(wn_tile_params, 560)

/* As fractions of the terrain's height range: a band's highest point, and 1 less its lowest. */
WN_STRUCT(wn_band_range) {
    float wn_highest, wn_below_top;
};
WN_SIZE_IS(wn_band_range, 8)

#endif

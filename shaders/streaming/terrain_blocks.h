/* The parameters of the terrain's kernel, for C and GLSL alike. Members start with wn_, out of the
 * way of a host's macros. */
#ifndef WN_STREAMING_TERRAIN_BLOCKS_H
#define WN_STREAMING_TERRAIN_BLOCKS_H

#include "shaders/gpu/shared_types.h"

#define WN_TILE_BATCH 32
#define WN_TILE_MAX_CELLS 128u
/* The rows of vertices that one workgroup makes; the usual tile has three such bands. */
#define WN_TILE_BAND_ROWS 11u
/* A tile's error is measured on a lattice of this many cells to a side, or else the finest level's.
 */
#define WN_TILE_ERROR_CELLS 256u

WN_STRUCT(wn_tile_params) {
    wn_uvec4 wn_tiles[WN_TILE_BATCH]; /* x, z, the finest cells in one of its cells, cache entry */
    float wn_origin_x, wn_origin_z, wn_finest_cell, wn_texture_scale;
    float wn_min_height, wn_max_height;
    wn_uint wn_cells, wn_bands, wn_tile_count;
    wn_uint wn_first_entry,
        wn_first_vertex; /* the first entry that is bound, and where it starts */
    wn_uint wn_band_floats;
};
WN_SIZE_IS(wn_tile_params, 560)

/* The floats that each band reports, as fractions of the terrain's height range. */
#define WN_BAND_HIGHEST 0u
#define WN_BAND_BELOW_TOP 1u /* 1 less its lowest point */
#define WN_BAND_ERROR 2u     /* only if the terrain measures errors */

#endif

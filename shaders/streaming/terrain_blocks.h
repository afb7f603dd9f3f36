/* The parameters of the terrain's kernel, for C and GLSL alike. */
#ifndef WN_STREAMING_TERRAIN_BLOCKS_H
#define WN_STREAMING_TERRAIN_BLOCKS_H

#include "shaders/gpu/shared_types.h"

#define WN_TILE_BATCH 16
#define WN_TILE_GROUP_SIZE 64

WN_STRUCT(wn_tile_params) {
    wn_uvec4 tiles[WN_TILE_BATCH]; /* x, z, the finest cells in one of its cells, cache entry */
    float origin_x, origin_z, finest_cell, texture_scale;
    float min_height, max_height;
    wn_uint cells, unused;
};
WN_SIZE_IS(wn_tile_params, 288)

#endif

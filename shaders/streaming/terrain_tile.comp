#version 450 core
// Makes a batch of terrain tiles, straight into the renderer's vertices. A workgroup takes a band
// of one tile: it samples the heights of its vertices and of a ring around them, then builds the
// vertices from those. Every name starts with wn_, even a local's or a member's, since the
// host's GLSL comes first and its macros would replace any other.
#include "shaders/streaming/terrain_blocks.h"

layout(local_size_x = 128) in;
layout(std140, binding = 0) uniform wn_TileParams { wn_tile_params wn_params; };
layout(std430, binding = 0) writeonly buffer wn_TileVertices {
    uvec4 wn_vertices[]; // two for each wn_vertex
};
layout(std430, binding = 1) writeonly buffer wn_TileRanges {
    wn_band_range wn_ranges[]; // by cache entry and band, in mapped memory
};

float wn_terrain_height(vec2 wn_xz);
#ifdef COLORED
vec3 color(vec3 wn_position, vec3 wn_normal);
#endif

shared float wn_heights[(WN_TILE_BAND_ROWS + 2u) * (WN_TILE_MAX_CELLS + 3u)];
shared uint wn_highest, wn_below_top; // floats that are not negative, in the order of their bits

// From whole numbers of the finest cells, so that tiles of any level agree on a point to the bit.
vec2 wn_place(uvec4 wn_tile, ivec2 wn_vertex) {
    ivec2 wn_lattice = (ivec2(wn_tile.xy * wn_params.wn_cells) + wn_vertex) * int(wn_tile.z);
    precise vec2 wn_xz = vec2(wn_params.wn_origin_x, wn_params.wn_origin_z) +
                         vec2(wn_lattice) * wn_params.wn_finest_cell;
    return wn_xz;
}

// `wn_at` is its place in wn_heights.
void wn_write_vertex(uvec4 wn_tile, uvec2 wn_vertex, uint wn_at) {
    uint wn_row = wn_params.wn_cells + 3u, wn_side = wn_params.wn_cells + 1u;
    vec2 wn_xz = wn_place(wn_tile, ivec2(wn_vertex));
    vec3 wn_position = vec3(wn_xz.x, wn_heights[wn_at], wn_xz.y);
    vec3 wn_normal = normalize(vec3(wn_heights[wn_at - 1u] - wn_heights[wn_at + 1u],
                                    2.0 * wn_params.wn_finest_cell * float(wn_tile.z),
                                    wn_heights[wn_at - wn_row] - wn_heights[wn_at + wn_row]));
#ifdef COLORED
    vec3 wn_rgb = color(wn_position, wn_normal);
#else
    vec3 wn_rgb = vec3(1.0);
#endif
    // Whole repeats are left out, which keeps coordinates small and so precise.
    vec2 wn_corner = wn_place(wn_tile, ivec2(0)),
         wn_origin = vec2(wn_params.wn_origin_x, wn_params.wn_origin_z);
    vec2 wn_uv = fract((wn_corner - wn_origin) * wn_params.wn_texture_scale) +
                 (wn_xz - wn_corner) * wn_params.wn_texture_scale;
    uint wn_index = wn_params.wn_first_vertex +
                    ((wn_tile.w - wn_params.wn_first_entry) * wn_side + wn_vertex.y) * wn_side +
                    wn_vertex.x;
    wn_vertices[2u * wn_index] =
        uvec4(floatBitsToUint(wn_position), packSnorm4x8(vec4(wn_normal, 0.0)));
    wn_vertices[2u * wn_index + 1u] =
        uvec4(floatBitsToUint(wn_uv), packUnorm2x16(wn_rgb.rg), packUnorm2x16(vec2(wn_rgb.b, 1.0)));
}

void main() {
    uint wn_group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (wn_group >= wn_params.wn_tile_count * wn_params.wn_bands) {
        return;
    }
    uvec4 wn_tile = wn_params.wn_tiles[wn_group / wn_params.wn_bands];
    uint wn_band = wn_group % wn_params.wn_bands, wn_first_row = wn_band * WN_TILE_BAND_ROWS;
    uint wn_row = wn_params.wn_cells + 3u, wn_side = wn_params.wn_cells + 1u;
    uint wn_rows = min(wn_side - wn_first_row, WN_TILE_BAND_ROWS);

    for (uint wn_i = gl_LocalInvocationIndex; wn_i < (wn_rows + 2u) * wn_row;
         wn_i += gl_WorkGroupSize.x) {
        wn_heights[wn_i] = wn_terrain_height(
            wn_place(wn_tile, ivec2(wn_i % wn_row, wn_first_row + wn_i / wn_row) - 1));
    }
    if (gl_LocalInvocationIndex == 0u) {
        wn_highest = wn_below_top = 0u;
    }
    barrier();

    float wn_span = max(wn_params.wn_max_height - wn_params.wn_min_height, 1e-30);
    uvec2 wn_extremes = uvec2(0u);
    for (uint wn_i = gl_LocalInvocationIndex; wn_i < wn_rows * wn_side;
         wn_i += gl_WorkGroupSize.x) {
        uint wn_at = (wn_i / wn_side + 1u) * wn_row + wn_i % wn_side + 1u;
        wn_write_vertex(wn_tile, uvec2(wn_i % wn_side, wn_first_row + wn_i / wn_side), wn_at);
        float wn_fraction = (wn_heights[wn_at] - wn_params.wn_min_height) / wn_span;
        wn_extremes = max(wn_extremes, floatBitsToUint(abs(vec2(wn_fraction, 1.0 - wn_fraction))));
    }
    atomicMax(wn_highest, wn_extremes.x);
    atomicMax(wn_below_top, wn_extremes.y);
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        wn_ranges[wn_tile.w * wn_params.wn_bands + wn_band] =
            wn_band_range(uintBitsToFloat(wn_highest), uintBitsToFloat(wn_below_top));
    }
}

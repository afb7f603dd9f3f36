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
    float wn_ranges[]; // by cache entry and band, in mapped memory
};

float wn_terrain_height(vec2 wn_xz);
#ifdef COLORED
vec3 color(vec3 wn_position, vec3 wn_normal);
#endif

shared float wn_heights[(WN_TILE_BAND_ROWS + 2u) * (WN_TILE_MAX_CELLS + 3u)];
shared uint wn_highest, wn_below_top; // floats that are not negative, in the order of their bits
#ifdef TILE_ERRORS
shared uint wn_error;
#endif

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

#ifdef TILE_ERRORS
// The height of the band's triangles, `wn_within` the cell whose first vertex is at `wn_at`.
float wn_drawn_height(uint wn_at, vec2 wn_within) {
    uint wn_row = wn_params.wn_cells + 3u;
    float wn_between = wn_heights[wn_at + (wn_within.x > wn_within.y ? 1u : wn_row)];
    return mix(wn_heights[wn_at], wn_between, max(wn_within.x, wn_within.y)) +
           (wn_heights[wn_at + wn_row + 1u] - wn_between) * min(wn_within.x, wn_within.y);
}

// The farthest that this thread finds the band from the true heights.
float wn_measure_error(uvec4 wn_tile, uint wn_first_row, uint wn_rows) {
    uint wn_steps = min(wn_tile.z, WN_TILE_ERROR_CELLS / wn_params.wn_cells); // in a cell
    uvec4 wn_finer = uvec4(wn_tile.xy * wn_steps, wn_tile.z / wn_steps, 0u);
    uint wn_side = wn_params.wn_cells * wn_steps + 1u, wn_first = wn_first_row * wn_steps;
    uint wn_count = wn_steps > 1u ? wn_side * min(wn_rows * wn_steps, wn_side - wn_first) : 0u;
    float wn_worst = 0.0;
    for (uint wn_i = gl_LocalInvocationIndex; wn_i < wn_count; wn_i += gl_WorkGroupSize.x) {
        uvec2 wn_point = uvec2(wn_i % wn_side, wn_i / wn_side);
        uvec2 wn_cell = (wn_point >> findLSB(wn_steps)) + 1u;
        float wn_drawn = wn_drawn_height(wn_cell.y * (wn_params.wn_cells + 3u) + wn_cell.x,
                                         vec2(wn_point & (wn_steps - 1u)) / float(wn_steps));
        vec2 wn_xz = wn_place(wn_finer, ivec2(wn_point.x, wn_first + wn_point.y));
        wn_worst = max(wn_worst, abs(wn_terrain_height(wn_xz) - wn_drawn));
    }
    // A sharp peak between the points is higher by about the error's share of a step.
    return wn_finer.z > 1u ? wn_worst * (1.0 + 2.0 / float(wn_steps)) : wn_worst;
}
#endif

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
#ifdef TILE_ERRORS
        wn_error = 0u;
#endif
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
#ifdef TILE_ERRORS
    atomicMax(wn_error, floatBitsToUint(wn_measure_error(wn_tile, wn_first_row, wn_rows) / wn_span));
#endif
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint wn_at = (wn_tile.w * wn_params.wn_bands + wn_band) * wn_params.wn_band_floats;
        wn_ranges[wn_at + WN_BAND_HIGHEST] = uintBitsToFloat(wn_highest);
        wn_ranges[wn_at + WN_BAND_BELOW_TOP] = uintBitsToFloat(wn_below_top);
#ifdef TILE_ERRORS
        wn_ranges[wn_at + WN_BAND_ERROR] = uintBitsToFloat(wn_error);
#endif
    }
}

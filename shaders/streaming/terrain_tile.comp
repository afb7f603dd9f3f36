#version 450 core
// Makes a batch of terrain tiles, straight into the renderer's vertices. A workgroup takes a band
// of one tile: it samples the heights of its vertices and of a ring around them, then builds the
// vertices from those. Names start with wn_, since the host's GLSL is compiled with them.
#include "shaders/streaming/terrain_blocks.h"

layout(local_size_x = 128) in;
layout(std140, binding = 0) uniform wn_TileParams { wn_tile_params wn_params; };
layout(std430, binding = 0) writeonly buffer wn_TileVertices {
    uvec4 wn_vertices[]; // two for each wn_vertex
};
layout(std430, binding = 1) writeonly buffer wn_TileRanges {
    wn_band_range wn_ranges[]; // by cache entry and band, in mapped memory
};

float wn_terrain_height(vec2 xz);
#ifdef COLORED
vec3 color(vec3 position, vec3 normal);
#endif

shared float wn_heights[(WN_TILE_BAND_ROWS + 2u) * (WN_TILE_MAX_CELLS + 3u)];
shared uint wn_highest, wn_below_top; // floats that are not negative, in the order of their bits

// From whole numbers of the finest cells, so that tiles of any level agree on a point to the bit.
vec2 wn_place(uvec4 tile, ivec2 vertex) {
    ivec2 lattice = (ivec2(tile.xy * wn_params.cells) + vertex) * int(tile.z);
    precise vec2 xz =
        vec2(wn_params.origin_x, wn_params.origin_z) + vec2(lattice) * wn_params.finest_cell;
    return xz;
}

// `at` is its place in wn_heights.
void wn_write_vertex(uvec4 tile, uvec2 vertex, uint at) {
    uint row = wn_params.cells + 3u, side = wn_params.cells + 1u;
    vec2 xz = wn_place(tile, ivec2(vertex));
    vec3 position = vec3(xz.x, wn_heights[at], xz.y);
    vec3 normal = normalize(vec3(wn_heights[at - 1u] - wn_heights[at + 1u],
                                 2.0 * wn_params.finest_cell * float(tile.z),
                                 wn_heights[at - row] - wn_heights[at + row]));
#ifdef COLORED
    vec3 rgb = color(position, normal);
#else
    vec3 rgb = vec3(1.0);
#endif
    // Whole repeats are left out, which keeps coordinates small and so precise.
    vec2 corner = wn_place(tile, ivec2(0)), origin = vec2(wn_params.origin_x, wn_params.origin_z);
    vec2 uv = fract((corner - origin) * wn_params.texture_scale) +
              (xz - corner) * wn_params.texture_scale;
    uint index = wn_params.first_vertex +
                 ((tile.w - wn_params.first_entry) * side + vertex.y) * side + vertex.x;
    wn_vertices[2u * index] = uvec4(floatBitsToUint(position), packSnorm4x8(vec4(normal, 0.0)));
    wn_vertices[2u * index + 1u] =
        uvec4(floatBitsToUint(uv), packUnorm2x16(rgb.rg), packUnorm2x16(vec2(rgb.b, 1.0)));
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (group >= wn_params.tile_count * wn_params.bands) {
        return;
    }
    uvec4 tile = wn_params.tiles[group / wn_params.bands];
    uint band = group % wn_params.bands, first_row = band * WN_TILE_BAND_ROWS;
    uint row = wn_params.cells + 3u, side = wn_params.cells + 1u;
    uint rows = min(side - first_row, WN_TILE_BAND_ROWS);

    for (uint i = gl_LocalInvocationIndex; i < (rows + 2u) * row; i += gl_WorkGroupSize.x) {
        wn_heights[i] = wn_terrain_height(wn_place(tile, ivec2(i % row, first_row + i / row) - 1));
    }
    if (gl_LocalInvocationIndex == 0u) {
        wn_highest = wn_below_top = 0u;
    }
    barrier();

    float span = max(wn_params.max_height - wn_params.min_height, 1e-30);
    uvec2 extremes = uvec2(0u);
    for (uint i = gl_LocalInvocationIndex; i < rows * side; i += gl_WorkGroupSize.x) {
        uint at = (i / side + 1u) * row + i % side + 1u;
        wn_write_vertex(tile, uvec2(i % side, first_row + i / side), at);
        float fraction = (wn_heights[at] - wn_params.min_height) / span;
        extremes = max(extremes, floatBitsToUint(abs(vec2(fraction, 1.0 - fraction))));
    }
    atomicMax(wn_highest, extremes.x);
    atomicMax(wn_below_top, extremes.y);
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        wn_ranges[tile.w * wn_params.bands + band] =
            wn_band_range(uintBitsToFloat(wn_highest), uintBitsToFloat(wn_below_top));
    }
}

#version 450 core
// Makes a batch of terrain tiles, one for each row of workgroups. HEIGHTS samples the height
// function once for each vertex and for a ring around them; the second pass builds vertices from
// those. Names start with wn_, since the host's GLSL is compiled with them.
// variants: HEIGHTS COLORED
#include "shaders/streaming/terrain_blocks.h"

layout(local_size_x = WN_TILE_GROUP_SIZE) in;

layout(std140, binding = 0) uniform wn_TileParams {
    wn_tile_params wn_params;
};
layout(std430, binding = 0) buffer wn_TileHeights {
    float wn_heights[];
};
// By cache entry, as fractions of the height range: the highest point, and 1 less the lowest.
layout(std430, binding = 1) buffer wn_TileRanges {
    uvec2 wn_ranges[];
};

uvec4 wn_tile() {
    return wn_params.tiles[gl_WorkGroupID.y];
}

// From whole numbers of the finest cells, so that tiles of any level agree on a point to the bit.
vec2 wn_place(ivec2 vertex) {
    ivec2 lattice = (ivec2(wn_tile().xy * wn_params.cells) + vertex) * int(wn_tile().z);
    precise vec2 xz =
        vec2(wn_params.origin_x, wn_params.origin_z) + vec2(lattice) * wn_params.finest_cell;
    return xz;
}

uint wn_sample_index(ivec2 vertex) {
    uint side = wn_params.cells + 3u;
    return (gl_WorkGroupID.y * side + uint(vertex.y + 1)) * side + uint(vertex.x + 1);
}

#ifdef HEIGHTS
float wn_terrain_height(vec2 xz);

void main() {
    uint side = wn_params.cells + 3u, i = gl_GlobalInvocationID.x;
    if (i < side * side) {
        ivec2 vertex = ivec2(i % side, i / side) - 1;
        wn_heights[wn_sample_index(vertex)] = wn_terrain_height(wn_place(vertex));
    }
    if (i == 0u) {
        wn_ranges[wn_tile().w] = uvec2(0u);
    }
}
#else
layout(std430, binding = 2) writeonly buffer wn_TileVertices {
    uvec4 wn_vertices[]; // two for each wn_vertex
};
shared uint wn_highest, wn_lowest;

vec3 color(vec3 position, vec3 normal);

vec3 wn_normal_at(ivec2 vertex) {
    uint at = wn_sample_index(vertex), row = wn_params.cells + 3u;
    return normalize(vec3(wn_heights[at - 1u] - wn_heights[at + 1u],
                          2.0 * wn_params.finest_cell * float(wn_tile().z),
                          wn_heights[at - row] - wn_heights[at + row]));
}

float wn_write_vertex(ivec2 vertex, uint index) {
    vec2 xz = wn_place(vertex);
    vec3 position = vec3(xz.x, wn_heights[wn_sample_index(vertex)], xz.y);
    vec3 normal = wn_normal_at(vertex);
#ifdef COLORED
    vec3 rgb = color(position, normal);
#else
    vec3 rgb = vec3(1.0);
#endif
    // Whole repeats are left out, which keeps coordinates small and so precise.
    vec2 corner = wn_place(ivec2(0)), origin = vec2(wn_params.origin_x, wn_params.origin_z);
    vec2 uv = fract((corner - origin) * wn_params.texture_scale) +
              (xz - corner) * wn_params.texture_scale;
    wn_vertices[2u * index] = uvec4(floatBitsToUint(position), packSnorm4x8(vec4(normal, 0.0)));
    wn_vertices[2u * index + 1u] =
        uvec4(floatBitsToUint(uv), packUnorm2x16(rgb.rg), packUnorm2x16(vec2(rgb.b, 1.0)));
    return position.y;
}

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        wn_highest = wn_lowest = 0u;
    }
    barrier();
    uint side = wn_params.cells + 1u, i = gl_GlobalInvocationID.x;
    if (i < side * side) {
        float y = wn_write_vertex(ivec2(i % side, i / side), gl_WorkGroupID.y * side * side + i);
        float fraction =
            (y - wn_params.min_height) / max(wn_params.max_height - wn_params.min_height, 1e-30);
        // Floats that are not negative are in the order of their bits.
        atomicMax(wn_highest, floatBitsToUint(abs(fraction)));
        atomicMax(wn_lowest, floatBitsToUint(abs(1.0 - fraction)));
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        atomicMax(wn_ranges[wn_tile().w].x, wn_highest);
        atomicMax(wn_ranges[wn_tile().w].y, wn_lowest);
    }
}
#endif

#version 450
// A workgroup lists one tile's lights, cuts the tile into slices that suit them, and lists each
// slice's. Both lists are counted and then written, from bit masks, so they keep the lights' order.
// Whatever finds no room makes do with the list before it: the tile's, or that of all in view.
#include "gpu/dispatch.glsl"
#include "lights/params.h"

// A tile has few lights as a rule, and a software driver pays for idle threads as for busy ones.
#ifdef NARROW_GROUPS
layout(local_size_x = 16) in;
#else
layout(local_size_x = WN_LIGHT_GROUP) in;
#endif
layout(std140, binding = 0) uniform Params { wn_light_bin_params params; };
layout(std430, binding = 0) restrict readonly buffer Visible {
    wn_visible_header header;
    wn_visible_light visible[];
};
layout(std430, binding = 1) restrict readonly buffer Masks { uint masks[]; };
layout(std430, binding = 2) restrict coherent buffer Lists { uint lists[]; };
layout(std430, binding = 3) restrict coherent buffer Totals { wn_light_report totals; };
layout(std430, binding = 4) restrict writeonly buffer Report { wn_light_report report; };
layout(std430, binding = 5) restrict buffer Peak { wn_light_demand peak; };
layout(std430, binding = 6) restrict readonly buffer Areas { uint areas[WN_LIGHT_MERGES]; };

#include "lights/beam.glsl"
#include "lights/slices.glsl"
#include "sort/group_scan.glsl"

const uint THREADS = gl_WorkGroupSize.x, MOST_SLICES = 256u;
// In typical ranges of the tile's lights: the first slice's depth, and how far they stay that thin.
const float THINNEST = 0.4, EVEN_RUN = 48.0;
const uint NO_ROOM = 0u;

// For each slice in turn, a bit for each of the tile's lights. The more lights, the fewer slices.
// With more than 4 KiB of shared memory in all, a GPU would keep too few groups resident.
shared uint slice_masks[896];
shared uint claimed;
shared int nearest, farthest, octave_sum;

// Each thread takes a run of consecutive words.
uvec2 run_of(uint words) {
    uint each = divide_up(words, THREADS);
    return min(each * (gl_LocalInvocationIndex + uvec2(0u, 1u)), words);
}

// An integer that rises with the float, and its inverse.
int sortable(int bits) {
    return bits ^ (bits >> 31 & 0x7FFFFFFF);
}

// What the tiles' lists take after so many merges.
uint tile_words(uint merge) {
    return min(areas[merge], 0xFFFFFFFFu / WN_LIGHT_AREA_UNIT) * WN_LIGHT_AREA_UNIT;
}

uint within_room(uint before, uint words) {
    return before + words <= params.room ? params.start + before : NO_ROOM;
}

// Also notes the lights' depths and sizes. All threads get the tile, which has no slices yet.
wn_light_tile list_tile(uvec2 place) {
    uint words = divide_up(header.count, 32u);
    uint column = place.x * words, row = (header.columns + place.y) * words;
    uvec2 run = run_of(words);
    uint mine = 0u;
    for (uint word = run.x; word < run.y; word++) {
        mine += uint(bitCount(masks[column + word] & masks[row + word]));
    }
    uint count, at = group_scan(mine, count);
    if (count == 0u) {
        return wn_light_tile(WN_ALL_IN_VIEW, 0u, 0.0, 0.0);
    }
    if (gl_LocalInvocationIndex == 0u) {
        claimed = count > WN_MAX_TILE_LIGHTS
                      ? NO_ROOM
                      : within_room(atomicAdd(totals.demand.tile_words, count), count);
        nearest = 0x7FFFFFFF;
        farthest = -0x7FFFFFFF;
        octave_sum = 0;
    }
    barrier();
    uint first = claimed;
    if (first == NO_ROOM) {
        return wn_light_tile(WN_ALL_IN_VIEW, header.count, 0.0, 0.0);
    }
    if (mine > 0u) {
        vec4 to_depth = header.to_depth;
        vec2 depths = vec2(1e30, -1e30);
        int octaves = 0; // of 1 / range squared, in sixteenths
        for (uint word = run.x; word < run.y; word++) {
            uint bits = masks[column + word] & masks[row + word];
            for (; bits != 0u; bits &= bits - 1u) {
                uint light = 32u * word + uint(findLSB(bits));
                lists[first + at++] = light;
                vec4 position = visible[light].position;
                float depth = height_over(to_depth, position.xyz);
                depths = vec2(min(depths.x, depth), max(depths.y, depth));
                octaves += (floatBitsToInt(position.w) >> 19) - 127 * 16;
            }
        }
        atomicMin(nearest, sortable(floatBitsToInt(depths.x)));
        atomicMax(farthest, sortable(floatBitsToInt(depths.y)));
        atomicAdd(octave_sum, octaves);
    }
    groupMemoryBarrier();
    barrier();
    return wn_light_tile(first, count, 0.0, 0.0);
}

// The typical range is a geometric mean, which one huge light does not sway.
wn_light_tile plan_slices(uint count) {
    float range = exp2(float(octave_sum) / (-32.0 * float(count)));
    float start = max(intBitsToFloat(sortable(nearest)) - 1.5 * range, params.least_depth);
    float end = intBitsToFloat(sortable(farthest)) + 1.5 * range;
    float density = 1.0 / (EVEN_RUN * range);
    float octaves = log2(1.0 + max(end - start, range) * density);
    uint most = min(uint(slice_masks.length()) / divide_up(count, 32u), MOST_SLICES);
    uint slices = min(uint(octaves * (log(2.0) * EVEN_RUN / THINNEST)) + 1u, most);
    return wn_light_tile(0u, floatBitsToUint(float(slices) / octaves) & ~WN_SLICE_BITS | slices,
                         start, density);
}

Beam beam_through(uvec2 place) {
    float side = float(1u << header.merge);
    vec2 middle = side * (vec2(place) + 0.5);
    vec3 aside = middle.x * params.right.xyz + middle.y * params.up.xyz;
    return Beam(params.origin.xyz + params.origin.w * aside,
                params.forward.xyz + params.forward.w * aside,
                side * params.tile_radius * vec2(params.origin.w, params.forward.w));
}

void mark_slices(wn_light_tile whole, wn_light_tile sliced, Beam beam, uint stride) {
    for (uint i = gl_LocalInvocationIndex; i < stride * wn_slice_count(sliced); i += THREADS) {
        slice_masks[i] = 0u;
    }
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < whole.size; i += THREADS) {
        uint light = lists[whole.first + i];
        vec2 depths = depths_in_beam(beam, header.to_depth, params.least_depth,
                                     visible[light].position, visible[light].cone);
        // Another shader finds a point's slice, and may round otherwise.
        uint end = depths.x <= depths.y ? wn_slice_at(sliced, depths.y, 0.01) + 1u : 0u;
        for (uint slice = wn_slice_at(sliced, depths.x, -0.01); slice < end; slice++) {
            atomicOr(slice_masks[slice * stride + i / 32u], 1u << i % 32u);
        }
    }
    barrier();
}

// Returns the tile with its slices, or as it was if they find no room.
wn_light_tile slice_tile(wn_light_tile whole, uvec2 place) {
    wn_light_tile sliced = plan_slices(whole.size);
    uint slices = wn_slice_count(sliced), stride = divide_up(whole.size, 32u);
    mark_slices(whole, sliced, beam_through(place), stride);

    uvec2 run = run_of(slices * stride);
    uint mine = 0u;
    for (uint word = run.x; word < run.y; word++) {
        mine += uint(bitCount(slice_masks[word]));
    }
    uint entries, before = group_scan(mine, entries);
    if (gl_LocalInvocationIndex == 0u) {
        uint words = slices + 1u + entries;
        uint first = min(tile_words(header.merge), params.room);
        claimed = within_room(first + atomicAdd(totals.demand.cell_words, words), words);
        if (claimed != NO_ROOM) {
            lists[claimed + slices] = claimed + words;
            atomicAdd(totals.cells, slices);
            atomicAdd(totals.entries, entries);
        }
    }
    barrier();
    sliced.first = claimed;
    if (sliced.first == NO_ROOM) {
        return whole;
    }
    uint at = sliced.first + slices + 1u + before;
    uint slice = run.x / stride, part = run.x - slice * stride;
    for (uint word = run.x; word < run.y; word++) {
        if (part == 0u) {
            lists[sliced.first + slice] = at;
        }
        for (uint bits = slice_masks[word]; bits != 0u; bits &= bits - 1u) {
            lists[at++] = lists[whole.first + 32u * part + uint(findLSB(bits))];
        }
        part = part + 1u == stride ? 0u : part + 1u;
        slice += uint(part == 0u);
    }
    return sliced;
}

// The last workgroup to finish tells the host. That sees only some reports, so each has the peak.
void finish(uint index, wn_light_tile tile, uint tiles) {
    lists[4u * index] = tile.first;
    lists[4u * index + 1u] = tile.size;
    lists[4u * index + 2u] = floatBitsToUint(tile.start);
    lists[4u * index + 3u] = floatBitsToUint(tile.density);
    if (tile.size > 0u && tile.density == 0.0) {
        atomicAdd(totals.coarse_tiles, 1u);
    }
    memoryBarrierBuffer();
    if (atomicAdd(totals.tiles, 1u) + 1u == tiles) {
        memoryBarrierBuffer();
        wn_light_report found = totals;
        found.coarse_tiles = header.merge > 0u ? tiles : found.coarse_tiles;
        found.demand = wn_light_demand(max(peak.tile_words, tile_words(0u)),
                                       max(peak.cell_words, found.demand.cell_words));
        peak = found.demand;
        report = found;
    }
}

void main() {
    uint index = group_index(), columns = header.columns, tiles = columns * header.rows;
    if (index >= tiles) {
        return;
    }
    uvec2 place = uvec2(index % columns, index / columns);
    wn_light_tile tile = list_tile(place);
    if (tile.first != WN_ALL_IN_VIEW) {
        tile = slice_tile(tile, place);
    }
    if (gl_LocalInvocationIndex == 0u) {
        finish(index, tile, tiles);
    }
}

#version 450
// Starts a sort: fixes its slots, and lays a lattice over them. The lattice comes from a trimmed
// sample, so that one stray object cannot squeeze all the others into a cell.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

const uint SAMPLES = 128u;
layout(local_size_x = SAMPLES) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

#include "scene/slots.glsl"

shared vec4 samples[SAMPLES];
shared float lows[3], highs[3]; // not vectors, since each axis has its own writer

void plan(uint begin, uint end) {
    vec3 low = vec3(lows[0], lows[1], lows[2]), high = vec3(highs[0], highs[1], highs[2]);
    vec3 size = clamp((high - low) * 1.25, 1e-20, 1e18);
    float longest = max(size.x, max(size.y, size.z));
    float shortest = min(size.x, min(size.y, size.z));
    float middle = max(min(size.x, size.y), min(max(size.x, size.y), size.z));

    // Where objects lie in a sheet no thicker than two clusters, a curve in its plane is tighter.
    float share = float(WN_CLUSTER_SLOTS) / float(max(end - begin, 1u));
    float width = max(sqrt(longest * middle * share), longest * share);
    bool is_flat = shortest < 2.0 * width;

    ordering.lattice_origin = vec4((low + high - longest) * 0.5, 1.0 / longest);
    ordering.flat_axis = !is_flat ? 3u : size.y == shortest ? 1u : size.z == shortest ? 2u : 0u;
    ordering.jump = is_flat ? width : pow(width * width * shortest, 1.0 / 3.0);
    ordering.sort_begin = begin;
    ordering.sort_end = end;
    ordering.sort_count = end - begin;
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint begin = params.whole != 0u ? 0u : ordering.sections.still_end;
    uint end = params.store.opened + ordering.sections.vacated;

    // Golden-ratio steps, which no regular pattern in the slots can fall in with.
    uint offset, unused;
    umulExtended(lane * 0x9E3779B9u, end - begin, offset, unused);
    vec4 mine = SPHERE(begin + offset);
    samples[lane] = mine;
    if (lane < 3u) {
        lows[lane] = highs[lane] = 0.0;
    }
    barrier();

    uvec3 rank = uvec3(0u);
    uint shown = 0u;
    for (uint i = 0u; i < SAMPLES; i++) {
        vec4 other = samples[i];
        if (other.w != 0.0) {
            rank += uvec3(i < lane ? lessThanEqual(other.xyz, mine.xyz)
                                   : lessThan(other.xyz, mine.xyz));
            shown++;
        }
    }
    uint trimmed = shown / 64u;
    for (uint axis = 0u; axis < 3u; axis++) {
        if (mine.w != 0.0 && rank[axis] == trimmed) {
            lows[axis] = mine[axis];
        }
        if (mine.w != 0.0 && rank[axis] == shown - 1u - trimmed) {
            highs[axis] = mine[axis];
        }
    }
    barrier();

    if (lane == 0u) {
        plan(begin, end);
    }
}

#version 450
// The ordered half of a step: one workgroup settles the survivors of icons_sift among themselves.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#define WN_SHOWN_VEC4 wn_wide_vec4
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_settle_params params; };
layout(std430, binding = 0) coherent buffer Shown { wn_icon_shown shown[]; };
layout(std430, binding = 1) writeonly buffer Depths { float depths[]; }; // to be sorted
layout(std430, binding = 2) writeonly buffer Places { uint places[]; };
layout(std430, binding = 3) coherent buffer Screen {
    wn_icon_screen screen;
    uint cells[];
};
layout(std430, binding = 4) readonly buffer Step {
    uint survivors[WN_ICON_MOST_SIFT_GROUPS];
    wn_icon_contender contenders[];
};

#include "queries/icon_search.glsl"
#define touching(word, row) work_word(word, row)
#include "queries/icon_settling.glsl"

// Gives a page that has filled up its outline. Every thread must call it.
void close_page(uint page) {
    uint i = gl_LocalInvocationIndex, place = page * WN_ICON_PAGE + i;
    find_outline(true, unpacked(shown[place].square).xyz);
    if (i < 8u) {
        shown[place].edge = outline[i / 4u][i % 4u];
    }
    groupMemoryBarrier();
}

// Where the step's n-th survivor is, or WN_NOBODY past the last.
uint find_survivor(uint n, uint groups) {
    for (uint group = 0u; group < groups; group++) {
        uint count = survivors[group];
        if (n < count) {
            return group * (WN_ICON_STEP / groups) + n;
        }
        n -= count;
    }
    return WN_NOBODY;
}

void main() {
    uint oldest = screen.shown_count, groups = sift_groups(oldest);
    uint survivor_count = 0u;
    for (uint group = 0u; group < groups; group++) {
        survivor_count += survivors[group];
    }
    uint count = oldest;
    for (uint first = 0u; first < survivor_count && count < params.window.capacity;
         first += WN_QUERY_GROUP) {
        uint survivor = find_survivor(first + gl_LocalInvocationIndex, groups);
        wn_icon_contender icon = wn_icon_contender(vec4(0.0), UNCOVERED, 0u);
        if (survivor != WN_NOBODY) {
            icon = contenders[survivor];
        }
        add_cover_of_shown(survivor != WN_NOBODY, icon.cover, icon.square.xyz, oldest, count);
        uint page = count / WN_ICON_PAGE;
        count = show_batch(survivor != WN_NOBODY, icon, count);
        if (count / WN_ICON_PAGE != page) {
            close_page(page);
        }
    }

    for (uint place = oldest + gl_LocalInvocationIndex; place < count; place += WN_QUERY_GROUP) {
        depths[place] = shown[place].depth;
        places[place] = place;
    }
    if (gl_LocalInvocationIndex == 0u && count != oldest) {
        uvec3 sift = dispatch_for(sift_groups(count));
        screen = wn_icon_screen(count, screen.used_levels, sift.x, sift.y, sift.z);
    }
}

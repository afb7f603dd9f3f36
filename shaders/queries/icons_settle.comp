#version 450
// The ordered half of a step: one workgroup settles the survivors of icons_sift among themselves.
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
    uint survivors[WN_ICON_STEP_GROUPS];
    wn_icon_contender contenders[];
};

shared uint touching_bits[WN_QUERY_GROUP * WN_QUERY_GROUP / 32u];
#define touching(word, row) touching_bits[(word) * WN_QUERY_GROUP + (row)]
#include "queries/icon_settling.glsl"

// Where the step's n-th survivor is, or WN_NOBODY past the last.
uint find_survivor(uint n) {
    for (uint group = 0u; group < WN_ICON_STEP_GROUPS; group++) {
        uint count = survivors[group];
        if (n < count) {
            return group * WN_QUERY_GROUP + n;
        }
        n -= count;
    }
    return WN_NOBODY;
}

void main() {
    uint survivor_count = 0u;
    for (uint group = 0u; group < WN_ICON_STEP_GROUPS; group++) {
        survivor_count += survivors[group];
    }
    uint oldest = screen.shown_count;
    uint count = oldest;
    for (uint first = 0u; first < survivor_count && count < params.window.capacity;
         first += WN_QUERY_GROUP) {
        uint survivor = find_survivor(first + gl_LocalInvocationIndex);
        wn_icon_contender icon = wn_icon_contender(vec4(0.0), UNCOVERED, 0u);
        if (survivor != WN_NOBODY) {
            icon = contenders[survivor];
        }
        count = show_batch(survivor != WN_NOBODY, icon, oldest, count);
    }

    for (uint place = oldest + gl_LocalInvocationIndex; place < count; place += WN_QUERY_GROUP) {
        depths[place] = shown[place].depth;
        places[place] = place;
    }
    if (gl_LocalInvocationIndex == 0u && count != oldest) {
        screen.shown_count = count;
    }
}

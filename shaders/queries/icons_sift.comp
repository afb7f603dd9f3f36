#version 450
// The parallel half of a step: drops the icons that those of earlier steps already hide, which on
// a full screen is nearly all of them. Each workgroup lists its survivors, still in order.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#define WN_SHOWN_VEC4 wn_wide_vec4
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_sift_params params; };
layout(std430, binding = 0) readonly buffer Offsets { uint offsets[]; }; // they end with the count
layout(std430, binding = 1) readonly buffer Ranked { uint ranked[]; };
layout(std430, binding = 2) readonly buffer Squares { wn_wide_vec4 squares[]; };
layout(std430, binding = 3) readonly buffer Fades { float fades[]; };
layout(std430, binding = 4) readonly buffer Shown { wn_icon_shown shown[]; };
layout(std430, binding = 5) readonly buffer Screen {
    wn_icon_screen screen;
    uint cells[];
};
layout(std430, binding = 6) writeonly buffer Step {
    uint survivors[WN_ICON_MOST_SIFT_GROUPS];
    wn_icon_contender contenders[];
};

#include "queries/icon_search.glsl"
#include "sort/group_scan.glsl"

void main() {
    uint shown_count = screen.shown_count, groups = sift_groups(shown_count);
    if (group_index() >= groups) {
        return;
    }
    uint share = WN_ICON_STEP / groups, first = group_index() * share;
    uint count = shown_count < params.window.capacity ? offsets[params.count] : 0u;
    if (params.first_rank + first >= count) {
        survivors[group_index()] = 0u;
        return;
    }

    uint rank = params.first_rank + first + gl_LocalInvocationIndex;
    bool present = gl_LocalInvocationIndex < share && rank < count;
    wn_icon_contender icon = wn_icon_contender(vec4(0.0), UNCOVERED, 0u);
    if (present) {
        icon.index = ranked[rank];
        icon.square = unpacked(squares[icon.index]);
        icon.cover.bleed = fades[icon.index];
    }
    add_cover_of_shown(present, icon.cover, icon.square.xyz, 0u, shown_count);
    bool survives = present && !is_hidden(icon.cover);
    uint total;
    uint place = group_scan(uint(survives), total);
    if (survives) {
        contenders[first + place] = icon;
    }
    if (gl_LocalInvocationIndex == 0u) {
        survivors[group_index()] = total;
    }
}

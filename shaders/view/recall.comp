#version 450
// A plain prepare keeps no history. If some is wanted after all, it is made from the verdicts.
#include "view/params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params { uint stamp; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 2) writeonly buffer History { wn_history history[]; };

#include "scene/tags.glsl"
#include "view/fades.glsl"
#include "view/survivors.glsl"
#include "view/verdicts.glsl"

void main() {
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index(), busy);
    uint level = level_of(VERDICT(place));
    if (busy && level != WN_LEVEL_OUTSIDE) {
        history[tag_at(slot_at(place)).object] = wn_history(stamp, pack_fade(solid(level)), 0u, 0u);
    }
}

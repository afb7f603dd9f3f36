#version 450
// A plain prepare keeps no history. If some is wanted after all, it is made from the verdicts.
#include "view/params.h"

layout(local_size_x = WN_CLUSTER_SLOTS) in;

layout(std140, binding = 0) uniform Params { wn_recall_params params; };
layout(std430, binding = 0) readonly buffer Survivors { wn_cluster_list kept[2]; wn_survivor survivors[]; };
layout(std430, binding = 1) readonly buffer Tags { uvec2 tags[]; };
layout(std430, binding = 2) readonly buffer Clusters { wn_ordering ordering; wn_cluster clusters[]; };
layout(std430, binding = 3) writeonly buffer History { wn_history history[]; };

#include "scene/slots.glsl"
#include "scene/tags.glsl"
#include "view/fades.glsl"
#include "view/remember.glsl"
#include "view/survivors.glsl"
#include "view/verdicts.glsl"

void main() {
    bool busy;
    uint place = nth_place(WN_MAIN, thread_index(), busy), slot = slot_at(place);
    uint level = level_of(VERDICT(place));
    Tag tag = tag_at(slot);
    // Verdicts go by slot. A slot that an object has left still names it, but where any has arrived
    // they cannot be trusted, and the levels are left to be inferred.
    bool same = !touched_since(cluster_box(slot / WN_CLUSTER_SLOTS), params.clock);
    if (busy && same && (level != WN_LEVEL_OUTSIDE || tag.born != 0u)) {
        history[tag.object] = wn_history(params.stamp, pack_fade(solid(level)), 0u, 0u);
    }
    if (busy && level < WN_MAX_LEVELS) {
        remember_cluster(slot);
    }
}

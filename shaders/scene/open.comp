#version 450
// Gives the last `count` indices, used for the first time, a slot each at the loose end.
#include "gpu/dispatch.glsl"
#include "scene/params.h"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_change_params params; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { uvec2 tags[]; };
layout(std430, binding = 4) writeonly buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/slot_map.glsl"

void main() {
    ordering.opened = params.store.opened;
    if (thread_index() < params.count) {
        uint object = params.store.opened - params.count + thread_index();
        uint slot = object + ordering.sections.vacated;
        set_link(object, Link(slot, WN_LINK_MODEL, 0u, 0u));
        identities[object].born = params.serial;
        set_tag(slot, Tag(WN_LINK_MODEL, object, 0u, params.serial));
    }
}

#version 450
// Gives the last `count` indices, used for the first time, a slot each at the loose end.
// variants: PAGED
#include "scene/changing.glsl"

layout(local_size_x = 64) in;

void main() {
    if (thread_index() < params.count) {
        uint object = params.opened - params.count + thread_index();
        uint slot = object + ordering.sections.vacated;
        set_link(object, Link(slot, WN_LINK_MODEL, 0u, 0u));
        identities[object].born = params.serial;
        set_tag(slot, Tag(WN_LINK_MODEL, object, 0u, params.serial));
    }
}

// Which slots hold which objects. Needs Clusters and Tags.
#include "scene/links.glsl"
#include "scene/slots.glsl"
#include "scene/tags.glsl"

uint slots_in_use() {
    return params.store.opened + ordering.sections.vacated;
}

void set_tag(uint slot, Tag tag) {
    NAMES(slot) = uvec2(tag.model, tag.object);
    DETAILS(slot) = uvec2(tag.layers, tag.born);
}

void vacate(uint slot) {
    SPHERE(slot).w = 0.0;
    DETAILS(slot).y = 0u;
}

// WN_NONE for a vacant slot, which still names the object that left it.
uint object_in(uint slot) {
    uint object = NAMES(slot).y;
    return link_of(object).slot == slot ? object : WN_NONE;
}

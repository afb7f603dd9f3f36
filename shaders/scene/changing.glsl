// What every kernel that changes the scene starts from.
#include "gpu/dispatch.glsl"
#include "scene/layout.h"

layout(std430, binding = WN_BIND_CLUSTERS) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};

layout(std430, binding = WN_BIND_TAGS) buffer Tags {
    uvec2 tags[];
};

layout(std430, binding = WN_BIND_IDENTITIES) buffer Identities {
    wn_identity identities[];
};

#include "scene/slots.glsl"
#include "scene/tags.glsl"

layout(std140, binding = 0) uniform Params {
    wn_scene_params params;
};

#define WN_RECORDS_ACCESS
#define WN_RECORDS_BINDING WN_BIND_RECORDS
#ifdef PAGED
#define WN_PAGE_OBJECTS params.page_objects
#endif
#include "scene/records.glsl"

// GLSL leaves an empty macro argument undefined, so an empty statement comes before the store.
#define STORE(object, array, assignment) WN_ON_PAGE(object, {}, array, assignment)

struct Link {
    uint slot;
    uint bits; // WN_LINK_
    uint generation, layers;
};

Link link_of(uint object) {
    uvec4 words = wn_link_of(object);
    return Link(words.x, words.y, words.z, words.w);
}

void set_link(uint object, Link link) {
    STORE(object, records, .link = uvec4(link.slot, link.bits, link.generation, link.layers))
}

void set_slot(uint object, uint slot) {
    STORE(object, records, .link.x = slot)
}

void set_bits(uint object, uint bits) {
    STORE(object, records, .link.y = bits)
}

void set_tag(uint slot, Tag tag) {
    NAMES(slot) = uvec2(tag.model, tag.object);
    DETAILS(slot) = uvec2(tag.layers, tag.born);
}

uint slots_in_use() {
    return params.opened + ordering.sections.vacated;
}

void vacate(uint slot) {
    SPHERE(slot).w = 0.0;
    DETAILS(slot).y = 0u;
}

// WN_NONE for a vacant slot, which still names the object that left it.
uint object_in(uint slot) {
    uint object = tag_at(slot).object;
    return link_of(object).slot == slot ? object : WN_NONE;
}

#version 450
// Ends a sort: gives the objects that had no place in it the slots after the sorted ones.
#include "gpu/dispatch.glsl"
#include "scene/wide_params.glsl"

layout(local_size_x = 64) in;

layout(std140, binding = 0) uniform Params { wn_cluster_sort_params params; };
layout(std430, binding = 0) readonly buffer Displaced { uint displaced[]; };
layout(std430, binding = 1) buffer Clusters {
    wn_ordering ordering;
    wn_cluster clusters[];
};
layout(std430, binding = 2) buffer Tags { wn_wide_uvec2 tags[]; };
layout(std430, binding = 3) readonly buffer Models { wn_model_record models[]; };
layout(std430, binding = 4) readonly buffer Identities { wn_identity identities[]; };
#define WN_RECORDS_BINDING 5

#include "scene/reach.glsl"
#include "scene/tag_of.glsl"
#include "scene/sphere.glsl"

void main() {
    FOR_EACH(i, ordering.displaced) {
        uint object = displaced[i];
        Link link = link_of(object);
        vec4 sphere = world_sphere(wn_rows_of(object), link.bits);
        Slots slots = claim_tickets(i, 1u);
        uint slot = lowest(slots.bits != 0u ? slots : claim_any(object));
        arrive(slot, tag_of(object, link), sphere, reach_of(sphere, link.bits), false);
        set_slot(object, slot);
    }
}

// Derives a slot from its object's own records. Needs Clusters, Tags, Models and Identities.
#include "scene/slot_map.glsl"
#include "scene/sphere.glsl"

Tag tag_of(uint object, Link link) {
    return Tag(link.bits & WN_LINK_MODEL, object, link.layers, identities[object].born);
}

// WN_NONE empties the slot.
void rebuild_slot(uint slot, uint object) {
    vec4 sphere = vec4(0.0);
    Tag tag = NO_TAG;
    if (object != WN_NONE) {
        Link link = link_of(object);
        set_slot(object, slot);
        tag = tag_of(object, link);
        sphere = world_sphere(wn_rows_of(object), link.bits);
    }
    set_tag(slot, tag);
    SPHERE(slot) = sphere;
}

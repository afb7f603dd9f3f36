// Derives a slot's tag from its object's own records. Needs Identities.
#include "scene/slot_map.glsl"

Tag tag_of(uint object, Link link) {
    return Tag(link.bits & WN_LINK_MODEL, object, link.layers, identities[object].born);
}

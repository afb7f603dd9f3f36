// What each slot holds beside its sphere. The kernel first declares
// `buffer Tags { uvec2 tags[]; }`.
#include "gpu/wide_loads.glsl"
#include "scene/layout.h"

// Each run of slots has all its names and then all its details, since a plain prepare reads only the
// names. A run is long enough for a prefetcher.
uint names_index(uint slot) {
    return slot + (slot & ~(WN_TAG_RUN - 1u));
}

#define NAMES(slot) tags[names_index(slot)]                // model, object
#define DETAILS(slot) tags[names_index(slot) + WN_TAG_RUN] // layers, born

struct Tag {
    uint model, object, layers;
    uint born; // 0 in a vacant slot
};

const Tag NO_TAG = Tag(0u, 0u, 0u, 0u);

Tag tag_at(uint slot) {
    uvec2 names = unpacked(NAMES(slot)), details = unpacked(DETAILS(slot));
    return Tag(names.x, names.y, details.x, details.y);
}

// Reads and writes objects' records, which take the three bindings from WN_RECORDS_BINDING.
#define WN_RECORDS_ACCESS
#ifdef PAGED
#define WN_PAGE_OBJECTS params.store.page_objects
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

#ifdef WN_WRITTEN_ROW
void write_rows(uint object, mat3x4 rows) {
    STORE(object, records, .rows[0] = widened(rows[0]))
    STORE(object, records, .rows[1] = widened(rows[1]))
    STORE(object, records, .rows[2] = widened(rows[2]))
}
#endif

void set_slot(uint object, uint slot) {
    STORE(object, records, .link.x = slot)
}

void set_bits(uint object, uint bits) {
    STORE(object, records, .link.y = bits)
}

// `bits`, with those of `mask` taken from `value`.
uint with_bits(uint bits, uint mask, uint value) {
    return bits & ~mask | value & mask;
}

void give_layers(inout Link link, uint layers) {
    link.layers = layers;
    link.bits = with_bits(link.bits, WN_LINK_NO_LAYERS, layers == 0u ? ~0u : 0u);
}

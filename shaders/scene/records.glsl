// Objects' records; hosts' vertex shaders get this too. Define WN_RECORDS_ACCESS and
// WN_RECORDS_BINDING first and, if the records may need more than one binding, WN_PAGE_OBJECTS.

// All that a move touches lies in one cache line.
struct wn_record {
#ifdef WN_WRITTEN_ROW // the type that a kernel which never reads a row would rather write
    WN_WRITTEN_ROW rows[3];
#else
    mat3x4 rows;
#endif
    uvec4 link; // slot, bits, generation, layers
};

struct wn_tile {
    wn_record records[4];
    uvec4 data[4];
};

layout(std430, binding = WN_RECORDS_BINDING) WN_RECORDS_ACCESS buffer wn_page_block_0 {
    wn_tile wn_page_0[];
};

// WN_ON_PAGE(object, rows =, records, .rows) runs `rows = <the object's record>.rows`.
#ifdef WN_PAGE_OBJECTS
layout(std430, binding = WN_RECORDS_BINDING + 1) WN_RECORDS_ACCESS buffer wn_page_block_1 {
    wn_tile wn_page_1[];
};
layout(std430, binding = WN_RECORDS_BINDING + 2) WN_RECORDS_ACCESS buffer wn_page_block_2 {
    wn_tile wn_page_2[];
};

#define WN_ON_PAGE(object, before, array, after) \
    if (object < WN_PAGE_OBJECTS) { \
        before wn_page_0[object / 4u].array[object % 4u] after; \
    } else if (object < 2u * WN_PAGE_OBJECTS) { \
        before wn_page_1[(object - WN_PAGE_OBJECTS) / 4u].array[object % 4u] after; \
    } else { \
        before wn_page_2[(object - 2u * WN_PAGE_OBJECTS) / 4u].array[object % 4u] after; \
    }
#else
#define WN_ON_PAGE(object, before, array, after) \
    before wn_page_0[object / 4u].array[object % 4u] after;
#endif

uvec4 wn_link_of(uint wn_index) {
    uvec4 wn_link;
    WN_ON_PAGE(wn_index, wn_link =, records, .link)
    return wn_link;
}

#ifndef WN_WRITTEN_ROW
mat3x4 wn_rows_of(uint wn_index) {
    mat3x4 wn_rows;
    WN_ON_PAGE(wn_index, wn_rows =, records, .rows)
    return wn_rows;
}

// In a scene with double precision, a position is its record's plus a remainder. Such a scene has
// one page, and the remainders fill the rows of its last tiles, counted back from the end.
#define WN_REMAINDER(object) \
    wn_page_0[uint(wn_page_0.length()) - 1u - object / 12u] \
        .records[object / 3u % 4u].rows[object % 3u]

vec3 wn_remainder_of(uint wn_index) {
    return WN_REMAINDER(wn_index).xyz;
}
#endif

// The rows' 3x3 part over its largest entry, so that products of it neither overflow nor vanish.
mat3 wn_scaled_down(mat3x4 wn_rows, out float wn_largest) {
    vec3 wn_most = max(abs(wn_rows[0].xyz), max(abs(wn_rows[1].xyz), abs(wn_rows[2].xyz)));
    wn_largest = clamp(max(max(wn_most.x, wn_most.y), wn_most.z), 1e-37, 1e37);
    // A power of two, which divides exactly.
    wn_largest = uintBitsToFloat(floatBitsToUint(wn_largest) & 0x7F800000u);
    return mat3(wn_rows) * (1.0 / wn_largest);
}

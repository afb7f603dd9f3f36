#version 450
// As proximity_list, with a workgroup for each sensor that stands among many units or reaches far.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_proximity_list_params params; };
layout(std430, binding = 0) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 1) readonly buffer SensorMasks { uint sensor_masks[]; };
layout(std430, binding = 2) readonly buffer Grid { uint grid[]; };
layout(std430, binding = 3) readonly buffer Records { uvec4 records[]; }; // position, index
layout(std430, binding = 4) readonly buffer Counts { uint offsets[]; }; // summed by now
layout(std430, binding = 5) writeonly buffer Hits { uint hits[]; };
layout(std430, binding = 6) readonly buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/group_search.glsl"
#include "sort/group_scan.glsl"

// Hits are put in order by marking them in a bitmap, a window of the units' indices at a time.
const uint MOST_WORDS = 12u; // for each thread
shared uint marks[MOST_WORDS * WN_QUERY_GROUP];

// llvmpipe ends a thread's loops after 65,535 turns in all. With all the units that it can bind,
// marking by index takes this many, two units a turn, and writing up to 42,000.
const uint MOST_MARKING_TURNS = 17000u;

void mark(uint bit) {
    atomicOr(marks[bit / 32u], 1u << (bit % 32u));
}

void mark_by_rows(Search search, uint window, uint size) {
    for (uint i = 0u; i < search.row_count; i++) {
        for (uint j = spans[i].x + gl_LocalInvocationIndex; j < spans[i].y; j += WN_QUERY_GROUP) {
            uint place = wrapped(search, j);
            uvec4 record = records[place];
            if (record.w - window < size && is_hit(search, place, record)) {
                mark(record.w - window);
            }
        }
    }
}

void mark_unit(Search search, uint window, uint size, uint bit) {
    uint place = bit < size ? place_of_unit(window + bit) : WN_NOBODY;
    if (place != WN_NOBODY && is_hit(search, place, records[place])) {
        mark(bit);
    }
}

void mark_by_index(Search search, uint window, uint size) {
    for (uint bit = gl_LocalInvocationIndex; bit < size; bit += 2u * WN_QUERY_GROUP) {
        mark_unit(search, window, size, bit);
        mark_unit(search, window, size, bit + WN_QUERY_GROUP);
    }
}

// The rows are read once for each window.
bool rows_are_quicker(Search search, uint window_size) {
    uint spanned = find_spans(search), units = params.shape.unit_count;
    uint turns = 3u * search.row_count + spanned / WN_QUERY_GROUP;
    return spanned < min(window_size, units) &&
           turns * divide_up(units, window_size) <= MOST_MARKING_TURNS;
}

// Writes the marked units from hits[next] up to hits[end], and returns how many there were.
uint write_marked(uint window, uint words, uint next, uint end) {
    uint first = gl_LocalInvocationIndex * words;
    uint count = 0u;
    for (uint word = first; word < first + words; word++) {
        count += uint(bitCount(marks[word]));
    }
    uint total;
    next += group_scan(count, total);
    for (uint word = first; word < first + words && count > 0u; word++) {
        for (uint bits = marks[word]; bits != 0u && next < end; bits &= bits - 1u) {
            hits[params.hits_first + next++] = window + 32u * word + uint(findLSB(bits));
        }
    }
    return total;
}

void list_hits(uint sensor) {
    Search search = search_of(sensor, WN_QUERY_GROUP);
    uint words = min(divide_up(params.shape.unit_count, 32u * WN_QUERY_GROUP), MOST_WORDS);
    uint window_size = 32u * words * WN_QUERY_GROUP;
    bool by_rows = rows_are_quicker(search, window_size);

    uint next = offsets[sensor], end = min(offsets[sensor + 1u], params.capacity);
    for (uint window = 0u; window < params.shape.unit_count && next < end; window += window_size) {
        for (uint i = 0u; i < words; i++) {
            marks[i * WN_QUERY_GROUP + gl_LocalInvocationIndex] = 0u;
        }
        barrier();
        uint size = min(window_size, params.shape.unit_count - window);
        if (by_rows) {
            mark_by_rows(search, window, size);
        } else {
            mark_by_index(search, window, size);
        }
        barrier();
        next += write_marked(window, words, next, end);
        barrier();
    }
}

void main() {
    uint groups = gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    for (uint i = group_index(); i < state.listing.count; i += groups) {
        list_hits(busy(i));
    }
}

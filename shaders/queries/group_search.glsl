// The rows that a whole workgroup reads for one sensor.
#include "queries/search.glsl"

shared uvec2 spans[WN_QUERY_GROUP];
shared uint spanned;

ivec2 row_at(Search search, uint i) {
    uint height = uint(search.high.y - search.low.y + 1);
    return search.low.yz + ivec2(i % height, i / height);
}

// Returns how many records the rows hold, or WN_NOBODY if the sensor has too many rows.
uint find_spans(Search search) {
    uint thread = gl_LocalInvocationIndex;
    bool by_rows = search.row_count != WN_NOBODY;
    barrier();
    spanned = 0u;
    barrier();
    if (by_rows && thread < search.row_count) {
        spans[thread] = records_of_row(search, row_at(search, thread));
        atomicAdd(spanned, spans[thread].y - spans[thread].x);
    }
    barrier();
    return by_rows ? spanned : WN_NOBODY;
}

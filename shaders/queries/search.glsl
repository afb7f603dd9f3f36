// What a sensor finds in the grid. Each search runs twice: to count its hits and find the nearest,
// then to list the hits where the counts have made room.
#include "queries/cells.glsl"
#include "queries/sensors.glsl"

struct Search {
    vec3 position;
    float scale; // a power of two that keeps the range's square from overflow and underflow
    float limit; // that square
    uint mask, skipped;
    float cells_per_unit;
    uint record_total;
    ivec3 low, high; // cells
    uint row_count;  // WN_NOBODY if it is better to read every record
};

Search search_of(uint sensor, uint most_rows) {
    uvec4 bits = sensor_bits(sensor);
    float range = uintBitsToFloat(bits.w);

    Search search;
    search.position = position_from(bits.xyz);
    search.scale = uintBitsToFloat((254u - clamp(bits.w >> 23 & 255u, 1u, 253u)) << 23);
    precise float limit = (range * search.scale) * (range * search.scale);
    search.limit = limit;
    search.mask = mask_at(sensor_masks, params.sensors, sensor);
    search.skipped = params.shape.skip_self != 0u ? sensor : WN_NOBODY;
    search.cells_per_unit = state.cells_per_unit;
    search.record_total = record_count();

    // A little past the range, for a unit that rounding brings within it.
    vec3 reach = vec3(range * 1.00001);
    reach.y = params.shape.ignore_y != 0u ? 0.0 : reach.y;
    search.low = cell_of(search.position - reach, search.cells_per_unit);
    search.high = cell_of(search.position + reach, search.cells_per_unit);
    uvec3 size = uvec3(search.high - search.low + 1);
    uint rows = min(size.y, most_rows + 1u) * min(size.z, most_rows + 1u);
    search.row_count = rows <= most_rows && size.x < params.shape.bucket_count ? rows : WN_NOBODY;
    return search;
}

// A row's records, as (first, end). They may run past the last record, and on from the first.
uvec2 records_of_row(Search search, ivec2 row) {
    uint first = bucket_of(ivec3(search.low.x, row));
    uint end = bucket_of(ivec3(search.high.x + 1, row));
    return uvec2(grid[first], grid[end] + (end < first ? search.record_total : 0u));
}

uint wrapped(Search search, uint place) {
    return place < search.record_total ? place : place - search.record_total;
}

float squared_length(vec3 v) {
    precise float squared = v.x * v.x + v.y * v.y + v.z * v.z;
    return squared;
}

// Counting and listing must agree on every hit, so nothing here may be fused or reordered.
bool is_hit(Search search, uint place, uvec4 record) {
    precise vec3 offset = (uintBitsToFloat(record.xyz) - search.position) * search.scale;
    return squared_length(offset) <= search.limit && record.w != search.skipped &&
           (mask_of_record(place) & search.mask) != 0u;
}

// Two of a sensor's rows may share buckets; a unit counts only in its own.
bool is_in_row(Search search, uvec4 record, ivec2 row) {
    return cell_of(uintBitsToFloat(record.xyz), search.cells_per_unit).yz == row;
}

// Keeps the lower of two (bits of the squared distance, index).
void keep_nearer(inout uvec2 best, Search search, uvec4 record) {
    uint squared = floatBitsToUint(squared_length(uintBitsToFloat(record.xyz) - search.position));
    if (squared < best.x || (squared == best.x && record.w < best.y)) {
        best = uvec2(squared, record.w);
    }
}

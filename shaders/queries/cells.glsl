// The grid of the proximity scan, in `grid` and `sensor_lists`. Space is cut into cells, and each
// row of cells along X is hashed to a run of buckets, so the grid needs no bounds and a sensor
// reads a row in one piece. Rows may share buckets.
#include "queries/host_arrays.glsl"

// The grid starts with one prefix sum: of the units in each bucket, then of the sensors in each
// few.
#define record_count() grid[params.shape.bucket_count]
#define queue_start(bucket) grid[params.shape.bucket_count + (bucket) / WN_BUCKETS_IN_QUEUE]
#define place_of_unit(index) grid[params.shape.summed_count + 1u + (index)]
#define mask_of_record(place) \
    grid[params.shape.summed_count + 1u + params.shape.unit_count + (place)]

#define queued(i) sensor_lists[i]
#define busy(i) sensor_lists[params.shape.sensor_count + (i)]
#define number_in_queue(sensor) busy(sensor) // before that list is in use

vec3 position_from(uvec3 bits) {
    return uintBitsToFloat(uvec3(bits.x, params.shape.ignore_y != 0u ? 0u : bits.y, bits.z));
}

// Scaling by a power of two is exact, so every kernel puts a point in the same cell. Cells are
// tall, and one layer of them is centred on y = 0, because most worlds are nearly flat.
ivec3 cell_of(vec3 position, float cells_per_unit) {
    const float FARTHEST = 536870912.0;
    vec3 scaled = position * (cells_per_unit * vec3(1.0, 0.25, 1.0)) + vec3(0.0, 0.5, 0.0);
    return ivec3(floor(clamp(scaled, -FARTHEST, FARTHEST)));
}

uint bucket_of(ivec3 cell) {
    uint row = uint(cell.y) * 0x85EBCA6Bu + uint(cell.z) * 0x9E3779B1u;
    row = (row ^ (row >> 15)) * 0x2C1B3C6Du;
    return ((row ^ (row >> 14)) + uint(cell.x)) & (params.shape.bucket_count - 1u);
}

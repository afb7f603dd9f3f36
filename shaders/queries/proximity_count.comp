#version 450
// The first half of two counting sorts: each unit takes a number in its bucket, and each sensor one
// in its queue. Sensors that can find nothing get their answer here, and no thread later.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_proximity_bin_params params; };
layout(std430, binding = 0) readonly buffer Units { uint units[]; };
layout(std430, binding = 1) readonly buffer UnitMasks { uint unit_masks[]; };
layout(std430, binding = 2) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 3) readonly buffer SensorMasks { uint sensor_masks[]; };
layout(std430, binding = 4) writeonly buffer Counts { uint counts[]; };
layout(std430, binding = 5) writeonly buffer Nearest { uint nearest[]; };
layout(std430, binding = 6) restrict buffer Grid { uint grid[]; };
layout(std430, binding = 7) restrict buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/answers.glsl"
#include "queries/cells.glsl"
#include "queries/sensors.glsl"
#include "queries/units.glsl"

uint bucket_at(uvec3 bits) {
    return bucket_of(cell_of(position_from(bits), state.cells_per_unit));
}

void count_unit(uint unit) {
    uvec3 bits = unit_bits(unit);
    uint number = WN_NOBODY;
    if (all_finite(uvec4(bits, 0u)) && mask_at(unit_masks, params.units, unit) != 0u) {
        number = atomicAdd(grid[bucket_at(bits)], 1u);
    }
    place_of_unit(unit) = number;
}

void count_sensor(uint sensor) {
    uvec4 bits = sensor_bits(sensor);
    uint number = WN_NOBODY;
    if (is_listening(bits) && mask_at(sensor_masks, params.sensors, sensor) != 0u) {
        number = atomicAdd(queue_start(bucket_at(bits.xyz)), 1u);
    } else {
        report(sensor, 0u, WN_NOBODY);
    }
    number_in_queue(sensor) = number;
}

void main() {
    uint index = thread_index();
    if (index < params.shape.unit_count) {
        count_unit(index);
    }
    if (index < params.shape.sensor_count) {
        count_sensor(index);
    }
}

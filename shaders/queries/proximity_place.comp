#version 450
// The second half, once the counts have become offsets: units move to their buckets, and sensors
// are queued so that neighbouring threads read the same units. Nothing depends on the order in a
// bucket.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_proximity_bin_params params; };
layout(std430, binding = 0) readonly buffer Units { uint units[]; };
layout(std430, binding = 1) readonly buffer UnitMasks { uint unit_masks[]; };
layout(std430, binding = 2) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 3) writeonly buffer Records { uvec4 records[]; }; // position, index
layout(std430, binding = 4) restrict buffer Grid { uint grid[]; };
layout(std430, binding = 5) restrict buffer State {
    wn_proximity_state state;
    uint sensor_lists[];
};

#include "queries/cells.glsl"
#include "queries/sensors.glsl"
#include "queries/units.glsl"

void place_unit(uint unit, uint number) {
    vec3 position = position_from(unit_bits(unit));
    uint place = grid[bucket_of(cell_of(position, state.cells_per_unit))] + number;
    records[place] = uvec4(floatBitsToUint(position), unit);
    mask_of_record(place) = mask_at(unit_masks, params.units, unit);
    place_of_unit(unit) = place;
}

void queue_sensor(uint sensor, uint number) {
    uint bucket = bucket_of(cell_of(position_from(sensor_bits(sensor).xyz), state.cells_per_unit));
    queued(queue_start(bucket) - record_count() + number) = sensor;
}

void main() {
    uint index = thread_index();
    uint number = index < params.shape.unit_count ? place_of_unit(index) : WN_NOBODY;
    if (number != WN_NOBODY) {
        place_unit(index, number);
    }
    number = index < params.shape.sensor_count ? number_in_queue(index) : WN_NOBODY;
    if (number != WN_NOBODY) {
        queue_sensor(index, number);
    }
}

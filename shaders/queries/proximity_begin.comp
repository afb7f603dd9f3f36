#version 450
// Empties the grid. The first workgroup also picks the cells' size from a sample of the sensors:
// near the median range, but no less than a quarter of all but the longest hundredth. Any size
// gives the same answers.
#include "gpu/dispatch.glsl"
#include "queries/params.h"

layout(local_size_x = 256) in; // a thread for each exponent
layout(std140, binding = 0) uniform Params { wn_proximity_begin_params params; };
layout(std430, binding = 0) readonly buffer Sensors { uint sensors[]; };
layout(std430, binding = 1) writeonly buffer Grid { uint grid[]; };
layout(std430, binding = 2) writeonly buffer State { wn_proximity_state state; };

#include "queries/cells.glsl"
#include "queries/sensors.glsl"
#include "sort/group_scan.glsl"

const uint SAMPLES = 2048u;

shared uint with_exponent[256];
shared uint cell_exponent;

// Rounded to the nearest, and biased as in a float. Cells too small to number are of no use.
uint range_exponent(uvec4 bits) {
    vec3 position = abs(position_from(bits.xyz));
    float least = max(position.x, max(position.y, position.z)) / 1048576.0;
    uint range = floatBitsToUint(max(uintBitsToFloat(bits.w), least)) & 0x7FFFFFFFu;
    return min((range + 0x400000u) >> 23, 255u);
}

void measure() {
    uint exponent = gl_LocalInvocationIndex;
    with_exponent[exponent] = 0u;
    cell_exponent = 0u;
    barrier();
    uint count = params.shape.sensor_count;
    for (uint i = exponent; i < min(SAMPLES, count); i += gl_WorkGroupSize.x) {
        // Steps of the golden ratio fall in with no pattern in the host's array.
        uint spread, fraction;
        umulExtended(i * 0x9E3779B9u, count, spread, fraction);
        uvec4 bits = sensor_bits(count <= SAMPLES ? i : spread);
        if (is_listening(bits)) {
            atomicAdd(with_exponent[range_exponent(bits)], 1u);
        }
    }
    barrier();

    uint total;
    uint shorter = group_scan(with_exponent[exponent], total);
    if (2u * shorter < total) {
        atomicMax(cell_exponent, exponent);
    } else if (100u * shorter < 99u * total) {
        atomicMax(cell_exponent, max(exponent, 2u) - 2u);
    }
    barrier();
    if (exponent == 0u) {
        uint side = total == 0u ? 127u : clamp(cell_exponent, 64u, 250u);
        wn_busy_sensors none = wn_busy_sensors(0u, 1u, 1u, 0u);
        state = wn_proximity_state(none, none, uintBitsToFloat((254u - side) << 23));
    }
}

void main() {
    FOR_EACH(i, params.shape.summed_count) {
        grid[i] = 0u;
    }
    if (group_index() == 0u) {
        measure();
    }
}

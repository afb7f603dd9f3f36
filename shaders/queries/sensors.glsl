// The host's `sensors`, as the parameter of that name describes them.
#include "queries/host_arrays.glsl"

uvec4 sensor_bits(uint index) {
    uint at = params.sensors.first + index * params.sensors.stride;
    return words4_at(sensors, at);
}

bool is_listening(uvec4 bits) {
    return all_finite(bits) && uintBitsToFloat(bits.w) >= 0.0;
}

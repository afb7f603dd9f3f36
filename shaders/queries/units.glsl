// The host's `units`, as the parameter of that name describes them.
#include "queries/host_arrays.glsl"

uvec3 unit_bits(uint index) {
    uint at = params.units.first + index * params.units.stride;
    return words3_at(units, at);
}

// The vertex hook of all that is solid in the city by night. For the surface hook, `custom` gets
// what the surface is made of, a number for this side of this object, and the shop's neon colour.
#include "shaders/demo/city_types.h"

void vertex(inout wn_hook_vertex v) {
    uvec4 data = wn_data();
    float kind = round((1.0 - v.color.a) * CITY_SURFACE_STEPS);
    if (kind == CITY_CAR_LAMP && data.z == 0u) {
        kind = 0.0; // parked
    }
    uint side = uint(round(v.normal.x + 2.0 * v.normal.z) + 2.0);
    uint seed = (wn_object().x * 5u + side) * 0x9e3779b1u >> 20;
    // Small whole numbers, which rounding recovers after interpolation.
    v.custom = vec4(kind, seed, CITY_NEON_OF(data.x), v.color.g > 0.1);
    v.color.a = 1.0;
}

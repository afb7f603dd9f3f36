// What a terrain gives to the kernels that declare its functions: here, one with a heightmap.
#define WN_TERRAIN_UNIT 0
#define wn_terrain_origin vec2(-512)
#define wn_terrain_size 1024.0
#define wn_terrain_range vec2(-10, 90)
#include "streaming/terrain_heightmap.glsl"

float wn_terrain_height(vec2 xz) {
    return height(xz);
}

vec3 color(vec3 position, vec3 normal) {
    return normal * position.y;
}

#include "streaming/ground.h"

const char rough[] = "float height(vec2 p) {\n"
                     "    return 3.0 * sin(0.11 * p.x) * cos(0.13 * p.y) +\n"
                     "           1.5 * sin(0.9 * p.x + 1.3 * p.y) + sin(3.1 * p.y - 2.3 * p.x);\n"
                     "}";

wn_terrain *terrain;

wn_terrain_desc small_terrain(const char *height_glsl) {
    return (wn_terrain_desc){.struct_size = sizeof(wn_terrain_desc),
                             .height_glsl = height_glsl,
                             .origin = {-128.3f, -127.9f},
                             .size = 256.7f,
                             .min_height = -6,
                             .max_height = 6,
                             .material = flat_color(1, 1, 1),
                             .levels = 6,
                             .tile_cells = 4,
                             .cache_tiles = 300};
}

void create_terrain(wn_terrain_desc desc) {
    assert_ok(wn_terrain_create(studio.renderer, &desc, &terrain));
}

int end_terrain_test(void **state) {
    wn_terrain_destroy(terrain);
    terrain = NULL;
    return studio_end(state);
}

wn_terrain_stats update_terrain(wn_terrain_update_desc desc) {
    wn_terrain_stats stats = {.struct_size = sizeof stats};
    desc.struct_size = sizeof desc;
    assert_ok(wn_terrain_update(terrain, &desc));
    assert_ok(wn_terrain_read_stats(terrain, &stats));
    return stats;
}

void look_down_on(float x, float z, float half_width) {
    look(x, 50, z, x, 0, z);
    glm_ortho(-half_width, half_width, -half_width, half_width, 1, 100, studio.projection);
}

/* Seen from the side a crack shows the sky; seen from above a hole does, and an overlap counts
 * twice. */
void assert_watertight(float x, float z) {
    for (int side = 0; side < 4; side++) {
        const float angle = 0.4f + GLM_PI_2f * (float)side;
        look(x + 25 * cosf(angle), 30, z + 25 * sinf(angle), x, 0, z);
        glm_perspective(0.7f, 1, 1, 500, studio.projection);
        const picture seen = shoot();
        assert_int_equal(count_color(&seen, 255, 255, 255), CANVAS * CANVAS);
    }
    look_down_on(0, 0, 127);
    studio.frame.show = WN_SHOW_OVERDRAW;
    const picture counted = shoot();
    const uint8_t *once = counted.pixels[0][0];
    assert_pixel(counted, 0, 0, 0, 0.02, 0.5);
    assert_int_equal(count_color(&counted, once[0], once[1], once[2]), CANVAS * CANVAS);
    studio.frame.show = 0;
}

/* A material's maps, and how each is read. */
#include "render/suites.h"

enum { DATA = WN_TEXTURE_OWN_SIZE | WN_TEXTURE_LINEAR };

static wn_map one_texel(uint8_t r, uint8_t g, uint8_t b, uint64_t flags) {
    return (wn_map){.texture = texture((const uint8_t[]){r, g, b, 255}, 1, 1, flags)};
}

/* Red and green, over blue and white. */
static wn_texture four_colors(void) {
    static const uint8_t pixels[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                     0,   0, 255, 255, 255, 255, 255, 255};
    return texture(pixels, 2, 2, WN_TEXTURE_OWN_SIZE);
}

static picture shoot_filled(wn_geometry geometry, wn_material_desc look) {
    const wn_object object = put(geometry, material(look), 0, 0, -1, 1);
    const picture seen = shoot();
    assert_ok(wn_objects_set_layers(studio.scene, 1, &object, 0));
    return seen;
}

static picture shoot_map(wn_map map) {
    return shoot_filled(studio.square,
                        (wn_material_desc){.color_map = map, .flags = WN_MATERIAL_UNLIT});
}

/* The first letter of each colour, at eight places along a row or down a column. */
static void assert_stripes(const picture *in, bool down, const char *expected) {
    char found[9] = "";
    for (int i = 0; i < 8; i++) {
        const uint8_t *pixel = down ? in->pixels[89 - 12 * i][6] : in->pixels[89][6 + 12 * i];
        found[i] = "krgybmcw"[(pixel[0] == 255) | (pixel[1] == 255) << 1 | (pixel[2] == 255) << 2];
    }
    assert_string_equal(found, expected);
}

static void each_axis_repeats_clamps_or_mirrors(void **state) {
    (void)state;
    static const struct {
        uint32_t flags;
        const char *along, *down;
    } cases[] = {{0, "rgrgrgrg", "rbrbrbrb"},
                 {WN_MAP_CLAMP_U | WN_MAP_MIRROR_V, "rggggggg", "rbbrrbbr"},
                 {WN_MAP_MIRROR_U | WN_MAP_CLAMP_V, "rggrrggr", "rbbbbbbb"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const picture seen =
            shoot_map((wn_map){four_colors(), cases[i].flags | WN_MAP_NEAREST, .scale = {4, 4}});
        assert_stripes(&seen, false, cases[i].along);
        assert_stripes(&seen, true, cases[i].down);
    }
}

static void filters_give_square_texels_or_skip_the_mip_levels(void **state) {
    (void)state;
    const wn_texture map = four_colors();
    const picture square = shoot_map((wn_map){map, .flags = WN_MAP_NEAREST});
    assert_int_equal(count_color(&square, 255, 0, 0), MIDDLE * MIDDLE);
    const picture smooth = shoot_map((wn_map){map, .flags = WN_MAP_CLAMP_U | WN_MAP_CLAMP_V});
    assert_int_equal(count_color(&smooth, 255, 0, 0), MIDDLE * MIDDLE / 4);

    /* Each pixel steps over two whole textures, to the middle of the red texel. */
    wn_map tiny = {map, .offset = {0.25f, 0.25f}, .scale = {2 * CANVAS, 2 * CANVAS}};
    const picture averaged = shoot_map(tiny);
    assert_pixel(averaged, 20, 30, 0.5, 0.5, 0.5);
    tiny.flags = WN_MAP_NO_MIPS | WN_MAP_NEAREST;
    const picture sampled = shoot_map(tiny);
    assert_pixel(sampled, 20, 30, 1, 0, 0);
}

/* KHR_texture_transform turns (u, v) to (v, -u) by a quarter turn, after the scale. */
static void coordinates_are_scaled_then_rotated_then_offset(void **state) {
    (void)state;
    const picture seen =
        shoot_map((wn_map){four_colors(), WN_MAP_NEAREST, GLM_PI_2f, {0.5f, 0}, {2, 1}});
    assert_stripes(&seen, false, "wwggwwgg");
    assert_stripes(&seen, true, "wwwwbbbb");
}

static wn_geometry square_with(const float *uvs, const float *tangents, const float *second_uvs) {
    static const float corners[] = {-1, 1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0};
    const wn_geometry_desc desc = {
        sizeof desc,          corners,
        .uvs = uvs,           .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
        .vertex_count = 4,    .index_count = 6,
        .tangents = tangents, .second_uvs = second_uvs};
    wn_geometry geometry;
    assert_ok(wn_geometry_create(studio.renderer, &desc, &geometry));
    return geometry;
}

static void map_can_go_by_the_second_coordinates(void **state) {
    (void)state;
    const float first[8] = {0}, second[8] = {0.7f, 0.2f, 0.7f, 0.2f, 0.7f, 0.2f, 0.7f, 0.2f};
    const wn_material_desc look = {
        .color_map = {four_colors(), .flags = WN_MAP_SECOND_UVS | WN_MAP_NEAREST},
        .flags = WN_MATERIAL_UNLIT};
    const wn_geometry both = square_with(first, NULL, second);
    const picture seen = shoot_filled(both, look);
    assert_pixel(seen, MIDDLE, MIDDLE, 0, 1, 0);

    /* A geometry that has none does not inherit those of one that lay in its place. */
    assert_ok(wn_geometry_destroy(studio.renderer, both));
    const picture without = shoot_filled(square_with(second, NULL, NULL), look);
    assert_pixel(without, MIDDLE, MIDDLE, 1, 0, 0);
}

/* The sky's light is 1 on a surface that faces `up`, and 0 on one that faces away. */
static double normal_along(int axis, wn_geometry geometry, wn_material_desc look, float mirror) {
    studio.sky = (wn_sky){.struct_size = sizeof studio.sky, .ambient_above = {1, 1, 1}};
    studio.sky.up[axis] = 1;
    mat4 transform = {{mirror}, {0, 1}, {0, 0, 1}, {0, 0, -1, 1}};
    const wn_object object = place(model_of(geometry, material(look)), transform);
    const picture seen = shoot();
    assert_ok(wn_objects_set_layers(studio.scene, 1, &object, 0));
    return 2 * pow((seen.pixels[MIDDLE][MIDDLE][0] / 255.0 + 0.055) / 1.055, 2.4) - 1;
}

static void assert_normal(wn_geometry geometry, wn_material_desc look, float mirror, double x,
                          double y) {
    assert_float_equal(normal_along(0, geometry, look, mirror), x, 0.02);
    assert_float_equal(normal_along(1, geometry, look, mirror), y, 0.02);
}

static void normal_map_tilts_toward_its_pictures_right_and_top(void **state) {
    (void)state;
    const float upright[] = {0, 0, 0, 1, 1, 0, 1, 1}, flipped[] = {1, 0, 1, 1, 0, 0, 0, 1};
    const float turned[] = {0, 1, 1, 1,
                            0, 0, 1, 0}; /* the picture's right is down, its top right */
    const float upward[] = {0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1};
    wn_material_desc look = {.normal_map = one_texel(189, 174, 230, DATA)}; /* 0.48, 0.36, 0.8 */
    assert_normal(square_with(upright, NULL, NULL), look, 1, 0.48, 0.36);
    assert_normal(square_with(upright, NULL, NULL), look, -1, -0.48, 0.36);
    assert_normal(square_with(flipped, NULL, NULL), look, 1, -0.48, 0.36);
    assert_normal(square_with(turned, NULL, NULL), look, 1, 0.36, -0.48);
    assert_normal(square_with(upright, upward, NULL), look, 1, 0.36, 0.48);
    assert_normal(square_with(upright, upward, NULL), look, -1, -0.36, 0.48);
    look.normal_scale = 4.0f / 3; /* 0.64, 0.48, 0.8, whose length is 1.131 */
    assert_normal(studio.square, look, 1, 0.566, 0.424);
}

static void maps_multiply_their_factors(void **state) {
    (void)state;
    const wn_sun sun = {sizeof sun, {0.3f, 0.2f, 1}, .color = {0.5f, 0.5f, 0.5f}};
    studio.frame.sun = &sun;
    studio.frame.sky = NULL;
    const picture by_factors =
        shoot_filled(studio.square, (wn_material_desc){.color = {0.8f, 0.4f, 0.1f, 1},
                                                       .metallic = 0.4f,
                                                       .roughness = 0.3f,
                                                       .emissive = {0, 0.1f, 0}});
    const picture by_maps = shoot_filled(
        studio.square,
        (wn_material_desc){.color = {0.8f, 0.4f, 0.1f, 1},
                           .metallic = 0.5f,
                           .roughness = 0.75f,
                           .emissive = {1, 0.199f, 1},
                           .metallic_roughness_map = one_texel(9, 102, 204, WN_TEXTURE_LINEAR),
                           .emissive_map = one_texel(0, 188, 0, 0)});
    assert_int_equal(count_differences(&by_factors, &by_maps, 1), 0);
}

static void occlusion_dims_the_sky_and_not_the_sun(void **state) {
    (void)state;
    const wn_sun sun = {sizeof sun, {0, 0, 1}, .color = {0, 0.5f, 0}};
    studio.frame.sun = &sun;
    studio.sky.ambient_above[0] = studio.sky.ambient_below[0] = 1;
    const picture seen = shoot_filled(
        studio.square, (wn_material_desc){.occlusion_map = one_texel(51, 255, 255, DATA),
                                          .occlusion_strength = 0.5f});
    assert_pixel(seen, MIDDLE, MIDDLE, 0.6, 0.5 * 0.97, 0);
}

static void materials_with_and_without_maps_share_a_draw_call(void **state) {
    (void)state;
    const uint64_t unlit = WN_MATERIAL_UNLIT;
    put(studio.square,
        material((wn_material_desc){.color_map = one_texel(255, 0, 0, 0), .flags = unlit}), -3, 0,
        -6, 1);
    draw();
    const uint32_t calls = renderer_stats().draw_calls;
    put(studio.square,
        material((wn_material_desc){.color_map = one_texel(0, 255, 0, DATA), .flags = unlit}), 0, 0,
        -6, 1);
    put(studio.square,
        material((wn_material_desc){.color = {0, 0, 0, 1},
                                    .emissive = {1, 1, 1},
                                    .emissive_map = one_texel(0, 0, 255, 0),
                                    .flags = unlit}),
        3, 0, -6, 1);
    const picture seen = shoot();
    assert_pixel(seen, 24, MIDDLE, 1, 0, 0);
    assert_pixel(seen, 48, MIDDLE, 0, 1, 0);
    assert_pixel(seen, 72, MIDDLE, 0, 0, 1);
    assert_int_equal(renderer_stats().draw_calls, calls);
}

static void bad_maps_are_refused_by_name(void **state) {
    (void)state;
    const wn_map color = one_texel(1, 2, 3, 0);
    const struct {
        wn_material_desc desc;
        const char *words;
    } cases[] = {
        {{.normal_map = color}, "normal_map.texture must be made with WN_TEXTURE_LINEAR"},
        {{.texture = color.texture, .color_map = color}, "both given"},
        {{.emissive_map.flags = WN_MAP_CLAMP_V | WN_MAP_MIRROR_V}, "clamp and mirror"},
        {{.occlusion_map.flags = 1u << 20}, "occlusion_map.flags has unknown bits"},
        {{.color_map.rotation = NAN}, "not finite"},
        {{.occlusion_strength = 2}, "occlusion_strength"},
    };
    wn_material made;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wn_material_desc desc = cases[i].desc;
        desc.struct_size = sizeof desc;
        assert_fails(wn_material_create(studio.renderer, &desc, &made), WN_ERROR_ARGUMENT,
                     cases[i].words);
    }
    assert_ok(wn_texture_destroy(studio.renderer, color.texture));
    const wn_material_desc stale = {sizeof stale, .emissive_map = color};
    assert_fails(wn_material_create(studio.renderer, &stale, &made), WN_ERROR_STALE_HANDLE,
                 "desc->emissive_map.texture was destroyed");
}

int run_map_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(each_axis_repeats_clamps_or_mirrors),
        fresh_studio_test(filters_give_square_texels_or_skip_the_mip_levels),
        fresh_studio_test(coordinates_are_scaled_then_rotated_then_offset),
        fresh_studio_test(map_can_go_by_the_second_coordinates),
        fresh_studio_test(normal_map_tilts_toward_its_pictures_right_and_top),
        fresh_studio_test(maps_multiply_their_factors),
        fresh_studio_test(occlusion_dims_the_sky_and_not_the_sun),
        fresh_studio_test(materials_with_and_without_maps_share_a_draw_call),
        fresh_studio_test(bad_maps_are_refused_by_name),
    };
    return cmocka_run_group_tests_name("maps", tests, NULL, NULL);
}

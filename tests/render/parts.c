/* Models of several meshes and levels, from one call. */
#include "render/suites.h"

static wn_geometry triangles_at(float x) {
    const float corners[] = {x - 1, -1, 0, x + 1, -1, 0, x,     0, 0,
                             x,     0,  0, x + 1, 1,  0, x - 1, 1, 0};
    const wn_geometry_desc desc = {sizeof desc, corners, .vertex_count = 6};
    wn_geometry geometry;
    assert_ok(wn_geometry_create(studio.renderer, &desc, &geometry));
    return geometry;
}

static void parts_make_levels_within_common_bounds(void **state) {
    (void)state;
    const wn_geometry left = triangles_at(-2), right = triangles_at(2);
    const wn_model_part parts[] = {{left, flat_color(0, 0, 1), .level = 1, .first_index = 3},
                                   {left, flat_color(1, 0, 0), .level = 0},
                                   {right, flat_color(0, 1, 0), .index_count = 3}};
    const wn_model_parts_desc desc = {sizeof desc, parts, 3, .min_pixels = {40}};
    wn_model model;
    assert_ok(wn_renderer_create_model_from_parts(studio.renderer, &desc, &model));
    place(model, GLM_MAT4_IDENTITY);

    /* Its radius is the root of 10, so it has 40 pixels from 7.59 away. */
    look(0, 0, 7.5f, 0, 0, 0);
    const picture near = shoot();
    assert_pixel(near, 35, MIDDLE + 4, 1, 0, 0);
    assert_pixel(near, 61, MIDDLE - 4, 0, 1, 0);
    assert_pixel(near, 61, MIDDLE + 4, 0, 0, 0);
    look(0, 0, 7.7f, 0, 0, 0);
    const picture far = shoot();
    assert_pixel(far, 35, MIDDLE + 4, 0, 0, 1);
    assert_pixel(far, 35, MIDDLE - 4, 0, 0, 0);

    look(2.8f, -0.9f, 0.15f, 2.8f, -0.9f, 0); /* only a corner of the last part is in view */
    const picture corner = shoot();
    assert_pixel(corner, MIDDLE, MIDDLE, 0, 1, 0);
}

static void bad_parts_are_refused_by_number(void **state) {
    (void)state;
    const wn_geometry shape = triangles_at(0);
    const struct {
        wn_model_part second;
        wn_result result;
        const char *words;
    } cases[] = {
        {{shape, .level = 8}, WN_ERROR_ARGUMENT, "parts[1].level (8)"},
        {{shape, .level = 2}, WN_ERROR_ARGUMENT, "level 1 has no part"},
        {{shape, .level = 1}, WN_ERROR_ARGUMENT, "min_pixels[1]"},
        {{shape, .first_index = 3, .index_count = 6}, WN_ERROR_ARGUMENT, "parts[1]: 6 indices"},
        {{shape, .index_count = 4}, WN_ERROR_ARGUMENT, "multiples of 3"},
        {{shape, .material = {77, 1}}, WN_ERROR_STALE_HANDLE, "parts[1]: material"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wn_model_part parts[] = {{.geometry = shape}, cases[i].second};
        const wn_model_parts_desc desc = {sizeof desc, parts, .part_count = 2};
        wn_model model;
        assert_fails(wn_renderer_create_model_from_parts(studio.renderer, &desc, &model),
                     cases[i].result, cases[i].words);
    }
}

int run_part_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(parts_make_levels_within_common_bounds),
        fresh_studio_test(bad_parts_are_refused_by_number),
    };
    return cmocka_run_group_tests_name("parts", tests, NULL, NULL);
}

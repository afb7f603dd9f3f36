/* A frame's point and spot lights, against the lamp and against a loop over all in view. */
#include "render/suites.h"

#include "common/noise.h"

#include <stdlib.h>

static wn_frame_lights lights;

/* A wall 10 away, with a glossy cube before it. */
static void set_stage(void) {
    lights = (wn_frame_lights){.struct_size = sizeof lights};
    assert_ok(wn_lights_create(fixture_context(), NULL, &lights.set));
    const wn_material gloss =
        material((wn_material_desc){.color = {1, 1, 1, 1}, .roughness = 0.4f});
    put(studio.square, gloss, 0, 0, -10, 30);
    put(studio.cube, gloss, -3, 2, -8, 1);
}

static void scatter(uint32_t count) {
    demo_random dice = {11};
    for (uint32_t i = 0; i < count; i++) {
        wn_light_source light = {.range = demo_random_between(&dice, 1, 3),
                                 .outer_cone = i % 2 ? 0.7f : 0};
        for (int axis = 0; axis < 3; axis++) {
            light.position[axis] = axis < 2 ? demo_random_between(&dice, -14, 14)
                                            : demo_random_between(&dice, -9.7f, -6);
            light.color[axis] = demo_random_between(&dice, 0, 0.5f);
            light.direction[axis] = demo_random_between(&dice, -1, 0.5f);
        }
        assert_ok(wn_lights_add(lights.set, 1, &light, NULL));
    }
    studio.frame.lights = &lights;
}

static size_t count_lit(const picture *in) {
    return (size_t)CANVAS * CANVAS - count_color(in, 0, 0, 0);
}

static void light_equals_the_lamp_and_adds_to_it(void **state) {
    (void)state;
    set_stage();
    wn_lamp lamp = {sizeof lamp, {1, 1, -6}, {12, 6, 3}, .range = 7};
    studio.frame.lamp = &lamp;
    const picture expected = shoot();
    assert_in_range(count_lit(&expected), 1000, 4000);

    wn_light_source light = {{1, 1, -6}, {12, 6, 3}, .range = 7};
    wn_light handle;
    assert_ok(wn_lights_add(lights.set, 1, &light, &handle));
    studio.frame.lights = &lights;
    studio.frame.lamp = NULL;
    const picture alone = shoot();
    assert_int_equal(count_differences(&alone, &expected, 1), 0);

    assert_ok(wn_lights_set_colors(lights.set, 1, &handle, (float[3]){12, 0, 1}, 0));
    lamp = (wn_lamp){sizeof lamp, {1, 1, -6}, {0, 6, 2}, .range = 7};
    studio.frame.lamp = &lamp;
    const picture together = shoot();
    assert_int_equal(count_differences(&together, &expected, 1), 0);
    wn_lights_destroy(lights.set);
}

/* The shaders' origin is then not quite the eye. */
static void light_equals_the_lamp_where_floats_cannot_place_the_eye(void **state) {
    (void)state;
    set_stage();
    const double x = 4000000.11;
    put(studio.square, material((wn_material_desc){.roughness = 0.4f}), 4000000, 0, -2, 8);
    const double view[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, 0, 0, 1};
    studio.camera.view = NULL;
    studio.camera.view_double = view;
    const wn_light_source light = {{x + 0.3, 0, -1.7}, {0.1f, 0.1f, 0.1f}, .range = 0.8f};
    const wn_lamp lamp = {sizeof lamp, .color = {0.1f, 0.1f, 0.1f}, .range = 0.8f,
                          .position_double = light.position};
    studio.frame.lamp = &lamp;
    const picture expected = shoot();
    assert_true(count_lit(&expected) > 500);
    assert_ok(wn_lights_add(lights.set, 1, &light, NULL));
    studio.frame.lamp = NULL;
    studio.frame.lights = &lights;
    const picture lit = shoot();
    assert_int_equal(count_differences(&lit, &expected, 1), 0);
    wn_lights_destroy(lights.set);
}

static void assert_bins_change_no_pixel(void) {
    lights.flags = WN_FRAME_LIGHTS_ONE_CELL;
    const picture expected = shoot();
    assert_true(count_lit(&expected) > 1000);
    lights.flags = 0;
    for (int frame = 0; frame < 2; frame++) {
        const picture binned = shoot();
        assert_int_equal(count_differences(&binned, &expected, 0), 0);
    }
    wn_light_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_light_bins_read_stats(wn_renderer_light_bins(studio.renderer), true, &stats));
    assert_true(stats.cells > stats.tiles && stats.tiles > 0);
}

static void bins_change_no_pixel_whoever_looks(void **state) {
    (void)state;
    set_stage();
    scatter(300);
    assert_bins_change_no_pixel();
    studio.frame.flags |= WN_FRAME_OCCLUSION;
    use_depth_convention(WN_DEPTH_ZERO_TO_ONE | WN_DEPTH_REVERSED);
    assert_bins_change_no_pixel();
    studio.frame.flags &= ~(uint32_t)WN_FRAME_OCCLUSION;
    studio.frame.render_scale = 0.6f;
    assert_bins_change_no_pixel();
    studio.frame.render_scale = 0;

    /* The observer sees lights that the camera does not. */
    mat4 view, projection;
    glm_lookat((vec3){6, 3, 0}, (vec3){2, 0, -10}, GLM_YUP, view);
    glm_ortho(-12, 12, -12, 12, -5, 40, projection);
    const wn_camera observer = {sizeof observer, view[0], projection[0],
                                CANVAS,          CANVAS,  .flags = 0};
    studio.frame.observer = &observer;
    const picture wide = shoot();
    glm_perspective(1, 1, 0.1f, 100, studio.projection);
    studio.camera.flags = 0;
    const picture narrow = shoot();
    assert_int_equal(count_differences(&narrow, &wide, 0), 0);
    assert_bins_change_no_pixel();
    wn_lights_destroy(lights.set);
}

static void blended_surface_has_the_lights_at_its_own_depth(void **state) {
    (void)state;
    set_stage();
    const wn_material glass = material((wn_material_desc){
        .color = {1, 1, 1, 0.5f}, .flags = WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED});
    put(studio.square, glass, 0, 0, -3, 1);
    const wn_lamp lamp = {sizeof lamp, {0, 0, -2.5f}, {0.2f, 0.2f, 0.2f}, .range = 1};
    const wn_light_source light = {{0, 0, -2.5}, {0.2f, 0.2f, 0.2f}, .range = 1};
    assert_ok(wn_lights_add(lights.set, 1, &light, NULL));
    studio.frame.lights = &lights;
    const picture lit = shoot();
    studio.frame.lights = NULL;
    studio.frame.lamp = &lamp;
    const picture expected = shoot();
    assert_true(count_lit(&expected) > 300);
    assert_int_equal(count_differences(&lit, &expected, 1), 0);
    wn_lights_destroy(lights.set);
}

/* More than llvmpipe lets a shader loop over. */
static void hundred_thousand_lights_in_one_cell_all_count(void **state) {
    (void)state;
    enum { COUNT = 100003 };
    if (getenv("WINNOW_POSE_AS_GPU")) {
        skip(); /* the library is not told of the limit */
    }
    set_stage();
    const wn_lamp lamp = {sizeof lamp, {0.8f, 0.8f, -9.7f}, {0.1f, 0.1f, 0.1f}, .range = 0.7f};
    studio.frame.lamp = &lamp;
    const picture expected = shoot();
    assert_true(count_lit(&expected) > 10);

    wn_light_source light = {{0.8f, 0.8f, -9.7f}, {0.1f / COUNT, 0.1f / COUNT, 0}, .range = 0.7f};
    uint32_t first;
    assert_ok(wn_lights_reserve(lights.set, COUNT - 1, &light, &first));
    light.color[2] = 0.1f; /* the very last has all the blue */
    assert_ok(wn_lights_add(lights.set, 1, &light, NULL));
    studio.frame.lamp = NULL;
    studio.frame.lights = &lights;
    const picture crowded = shoot();
    assert_int_equal(count_differences(&crowded, &expected, 1), 0);
    wn_lights_destroy(lights.set);
}

static void compile_leaves_a_frame_with_lights_nothing_to_compile(void **state) {
    (void)state;
    set_stage();
    scatter(3);
    lights.flags = 2;
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "desc->lights->flags");
    lights.flags = 0;
    assert_ok(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame));
    const uint64_t compiled = context_stats().programs_compiled;
    draw();
    assert_int_equal(context_stats().programs_compiled, compiled);
    wn_lights_destroy(lights.set);
}

int run_light_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(compile_leaves_a_frame_with_lights_nothing_to_compile),
        studio_test(light_equals_the_lamp_and_adds_to_it),
        studio_test(light_equals_the_lamp_where_floats_cannot_place_the_eye),
        studio_test(bins_change_no_pixel_whoever_looks),
        studio_test(hundred_thousand_lights_in_one_cell_all_count),
        studio_test(blended_surface_has_the_lights_at_its_own_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The frustum: worked cases, then random cameras against the reference. */
#include "view/suites.h"

#include <math.h>

static bool is_listed(const test_model *model, matrix transform, test_camera camera) {
    testbed s = testbed_create(model);
    s.camera = camera;
    testbed_add(&s, transform);
    const bool listed = testbed_look(&s) == 1;
    testbed_destroy(&s);
    return listed;
}

static void empty_scene_lists_nothing(void **state) {
    (void)state;
    mirror *m = mirror_create();
    judge *j = judge_create(m, NULL);
    const test_camera camera = usual_camera();
    judge_frame(j, &camera);
    draw_batch batch = batch_read(j->view, WN_PASS_MAIN, 0);
    assert_int_equal(batch.command_count, 0);
    batch_free(&batch);
    judge_destroy(j);
    mirror_destroy(m);
}

static void field_scale_long_object_is_listed_by_its_tip(void **state) {
    (void)state;
    assert_true(is_listed(NULL, times(placed(20, 0, -12), scaled(10, 1, 1)), usual_camera()));
    assert_false(is_listed(NULL, placed(20, 0, -12), usual_camera()));
}

static void field_shear_object_is_listed_by_its_largest_stretch(void **state) {
    (void)state;
    matrix shear = placed(0, 0, 0);
    shear.m[4] = 1;
    /* The long axis, 31.72 degrees above X, is turned onto the right plane's normal, (1, 0, 1). */
    const matrix aimed = times(turned(-45, 0, 1, 0), times(turned(-31.7175, 0, 0, 1), shear));
    assert_true(is_listed(NULL, times(placed(10 + 1.55 * sqrt(2), 0, -10), aimed), usual_camera()));
    assert_false(
        is_listed(NULL, times(placed(10 + 1.75 * sqrt(2), 0, -10), aimed), usual_camera()));
}

static void field_mirror_object_is_listed_in_the_mirrored_half(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    testbed_add(&s, times(placed(12, 0, -10), scaled(-2, 1, 1)));
    assert_int_equal(testbed_look(&s), 1);
    draw_batch batch = batch_read(s.judge->view, WN_PASS_MAIN, 0);
    assert_int_equal(batch.list.mirrored_count, 1);
    assert_int_equal(batch.commands[0].instance_count, 0);
    assert_int_equal(batch.commands[1].instance_count, 1);
    batch_free(&batch);
    testbed_destroy(&s);
}

static void field_bounds_off_the_origin_turn_with_the_object(void **state) {
    (void)state;
    test_model model = one_level_model();
    model.center[0] = 50;
    assert_true(is_listed(&model, times(placed(0, 0, 10), turned(90, 0, 1, 0)), usual_camera()));
    assert_false(is_listed(&model, placed(0, 0, -10), usual_camera()));
}

static void field_eye_inside_the_bounds_sees_the_finest_level(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){3e38F, 1}, 2);
    testbed s = testbed_create(&model);
    const uint32_t object = testbed_add(&s, sphere_at(0, 0, 0, 100));
    testbed_look(&s);
    assert_int_equal(judge_level(s.judge, object), 0);
    testbed_destroy(&s);
}

static void field_no_far_plane_lists_at_any_distance(void **state) {
    (void)state;
    for (uint64_t convention = 0; convention < 4; convention++) {
        const test_camera camera = perspective(90, 1000, 1000, 0.1, INFINITY, convention);
        assert_true(is_listed(NULL, placed(0, 0, -1e7), camera));
        assert_false(is_listed(NULL, placed(0, 0, 10), camera));
    }
}

static void field_reversed_depth_culls_alike_in_all_four_conventions(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    testbed_add(&s, sphere_at(0, 0, -0.07, 0.01));
    const uint32_t middle = testbed_add(&s, placed(0, 0, -500));
    testbed_add(&s, placed(0, 0, -1010));
    for (uint64_t convention = 0; convention < 4; convention++) {
        s.camera = perspective(90, 1000, 1000, 0.1, 1000, convention);
        assert_int_equal(testbed_look(&s), 1);
        assert_int_equal(judge_level(s.judge, middle), 0);
    }
    testbed_destroy(&s);
}

static void depth_clamp_switches_off_only_the_near_plane(void **state) {
    (void)state;
    for (uint64_t convention = 0; convention < 4; convention++) {
        const test_camera camera = orthographic(100, 512, 512, 1, 200, convention | WN_DEPTH_CLAMP);
        assert_true(is_listed(NULL, placed(0, 0, 5000), camera));
        assert_false(is_listed(NULL, placed(0, 0, -205), camera));
        assert_false(is_listed(NULL, placed(55, 0, 5000), camera));
    }
}

static void field_stereo_enclosing_camera_lists_what_one_eye_sees(void **state) {
    (void)state;
    const matrix object = placed(-11.43, 0, -10);
    assert_true(is_listed(NULL, object, moved_to(usual_camera(), -0.032, 0, 0, 0, 0)));
    assert_false(is_listed(NULL, object, moved_to(usual_camera(), 0.032, 0, 0, 0, 0)));
    /* The eyes' outer planes meet 0.032 behind them. */
    const test_camera both = perspective(90, 1000, 1000, 0.132, 1000.032, 0);
    assert_true(is_listed(NULL, object, moved_to(both, 0, 0, 0.032, 0, 0)));
}

static void field_far_from_the_origin_gives_the_same_list_and_levels(void **state) {
    (void)state;
    enum { COUNT = 3000 };
    const test_model model = model_with_levels((const float[]){90, 45, 20, 9}, 4);
    testbed testbeds[2] = {testbed_create(&model), testbed_create(&model)};
    for (int i = 0; i < 2; i++) {
        const double shift = 1e6 * i;
        dice d = {3};
        for (uint32_t k = 0; k < COUNT; k++) {
            const double depth = roll(&d, 800) / 8.0, outside = roll(&d, 24) / 8.0;
            const double across = k % 2 ? depth + outside : -depth - outside;
            testbed_add(&testbeds[i], placed(shift + 0.375 + across, k % 5, shift - depth));
        }
        testbeds[i].camera = moved_to(usual_camera(), shift + 0.375, 0, shift, 0, 0);
        assert_in_range(testbed_look(&testbeds[i]), COUNT / 3, 2 * COUNT / 3);
    }
    for (uint32_t k = 0; k < COUNT; k++) {
        assert_int_equal(judge_level(testbeds[0].judge, k), judge_level(testbeds[1].judge, k));
    }
    testbed_destroy(&testbeds[0]);
    testbed_destroy(&testbeds[1]);
}

static void points_and_giants_are_culled_like_any_other_object(void **state) {
    (void)state;
    const test_camera camera = usual_camera();
    assert_true(is_listed(NULL, sphere_at(0, 0, -10, 0), camera));
    assert_false(is_listed(NULL, sphere_at(0, 0, 10, 0), camera));
    assert_true(is_listed(NULL, times(placed(0, 0, -10), scaled(1, 0, 1)), camera));
    assert_true(is_listed(NULL, sphere_at(0, 0, -10, 1e-25), camera));
    assert_true(is_listed(NULL, sphere_at(0, 0, 1e15, 2e15), camera));
    assert_false(is_listed(NULL, sphere_at(0, 0, 3e15, 2e15), camera));
}

static void random_cameras_list_what_the_reference_lists(void **state) {
    (void)state;
    dice d = {11};
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 20; i++) {
        const test_model model = random_model(&d, WITH_EMPTY);
        mirror_add_model(s.scene, &model);
    }
    scatter(s.scene, &d, 15000, 300);
    uint32_t listed = 0;
    for (int frame = 0; frame < 50; frame++) {
        s.camera = random_camera(&d, 300);
        listed += testbed_look(&s);
        fixture_end_frame();
    }
    assert_true(listed > 50 * 500);
    testbed_destroy(&s);
}

int run_culling_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_scene_lists_nothing),
        cmocka_unit_test(field_scale_long_object_is_listed_by_its_tip),
        cmocka_unit_test(field_shear_object_is_listed_by_its_largest_stretch),
        cmocka_unit_test(field_mirror_object_is_listed_in_the_mirrored_half),
        cmocka_unit_test(field_bounds_off_the_origin_turn_with_the_object),
        cmocka_unit_test(field_eye_inside_the_bounds_sees_the_finest_level),
        cmocka_unit_test(field_no_far_plane_lists_at_any_distance),
        cmocka_unit_test(field_reversed_depth_culls_alike_in_all_four_conventions),
        cmocka_unit_test(depth_clamp_switches_off_only_the_near_plane),
        cmocka_unit_test(field_stereo_enclosing_camera_lists_what_one_eye_sees),
        cmocka_unit_test(field_far_from_the_origin_gives_the_same_list_and_levels),
        cmocka_unit_test(points_and_giants_are_culled_like_any_other_object),
        cmocka_unit_test(random_cameras_list_what_the_reference_lists),
    };
    return cmocka_run_group_tests_name("culling", tests, NULL, NULL);
}

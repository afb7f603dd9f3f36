/* Levels of detail: the size on screen, hysteresis, and levels that follow another view's. */
#include "view/suites.h"

#include <math.h>

/* Under usual_camera, a unit sphere of this many pixels. */
static matrix of_size(double pixels) {
    return placed(0, 0, -1000 / pixels);
}

static int level_at(testbed *s, uint32_t object, double pixels) {
    mirror_move(s->scene, object, of_size(pixels));
    testbed_look(s);
    return judge_level(s->judge, object);
}

static void first_level_whose_limit_is_reached_is_drawn(void **state) {
    (void)state;
    const float limits[] = {256, 128, 64, 32, 16, 8, 4, 2};
    const test_model model = model_with_levels(limits, 8);
    testbed s = testbed_create(&model);
    const uint32_t object = testbed_add(&s, of_size(1));
    for (int level = 0; level < 8; level++) {
        assert_int_equal(level_at(&s, object, limits[level] * 1.001), level);
        assert_int_equal(level_at(&s, object, limits[level] * 0.999),
                         level < 7 ? level + 1 : NOT_LISTED);
    }
    s.judge->options.lod_scale = 4;
    assert_int_equal(level_at(&s, object, 40), 1);
    testbed_destroy(&s);
}

static void field_orthographic_levels_do_not_depend_on_depth(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){20.01F, 19.99F, 0}, 3);
    testbed s = testbed_create(&model);
    s.camera = orthographic(100, 1000, 1000, 0.1, 1000, 0);
    const uint32_t close = testbed_add(&s, placed(0, 0, -10)),
                   far = testbed_add(&s, placed(0, 0, -900));
    testbed_look(&s);
    assert_int_equal(judge_level(s.judge, close), 1);
    assert_int_equal(judge_level(s.judge, far), 1);
    testbed_destroy(&s);
}

static void turning_the_camera_changes_no_level(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){101, 99, 0}, 3);
    testbed s = testbed_create(&model);
    const uint32_t object = testbed_add(&s, of_size(100));
    for (int yaw = -44; yaw <= 44; yaw += 22) {
        s.camera = moved_to(s.camera, 0, 0, 0, yaw, yaw / 2.0);
        testbed_look(&s);
        assert_int_equal(judge_level(s.judge, object), 1);
    }
    testbed_destroy(&s);
}

static void field_flicker_at_a_limit_is_held_off_by_hysteresis(void **state) {
    (void)state;
    /* With one level, the other side of the limit is "too small". */
    for (uint32_t levels = 1; levels <= 2; levels++) {
        const test_model model = model_with_levels((const float[]){100, 0}, levels);
        const int below = levels == 2 ? 1 : NOT_LISTED;
        testbed s = testbed_create(&model);
        s.judge->options.lod_hysteresis = 0.1F;
        const uint32_t object = testbed_add(&s, of_size(1));
        assert_int_equal(level_at(&s, object, 102), 0);
        assert_int_equal(level_at(&s, object, 91), 0);
        assert_int_equal(level_at(&s, object, 89), below);
        assert_int_equal(level_at(&s, object, 109), below);
        assert_int_equal(level_at(&s, object, 111), 0);
        testbed_destroy(&s);
    }
}

static void history_ends_with_the_object_its_model_or_its_stay_in_view(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){100, 0}, 2);
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.1F;
    const uint32_t object = testbed_add(&s, of_size(1));

    assert_int_equal(level_at(&s, object, 120), 0);
    assert_int_equal(level_at(&s, object, -120), NOT_LISTED);
    assert_int_equal(level_at(&s, object, 95), 1);

    mirror_set_model(s.scene, 1, &object, mirror_add_model(s.scene, &model));
    assert_int_equal(level_at(&s, object, 105), 0);

    mirror_remove(s.scene, 1, &object);
    mirror_add(s.scene, 1, of_size(1));
    assert_int_equal(level_at(&s, object, 95), 1);
    testbed_destroy(&s);
}

static void history_survives_growth_and_sorting(void **state) {
    (void)state;
    dice d = {1};
    const test_model model = model_with_levels((const float[]){30, 20, 12, 8}, 4);
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.3F;
    for (int frame = 0; frame < 50; frame++) {
        scatter(s.scene, &d, frame % 10 ? 20 : 1500, 150);
        churn(s.scene, &d, 300, 150, 0);
        s.camera = moved_to(s.camera, 0, 2, 25 * sin(frame), 3 * frame, 0);
        assert_true(testbed_look(&s) > 0);
        fixture_end_frame();
    }
    testbed_destroy(&s);
}

static void field_shadows_keep_a_caster_behind_the_camera_at_the_main_level(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){100, 40, 0}, 3);
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.1F;
    const uint32_t caster = testbed_add(&s, placed(0, 0, 20)), held = testbed_add(&s, of_size(1));
    judge *shadow = judge_create(s.scene, NULL);
    shadow->lod_view = s.judge;
    const test_camera sun =
        moved_to(orthographic(200, 256, 256, 1, 100, WN_DEPTH_CLAMP), 0, -5, 0, 0, -90);

    assert_int_equal(level_at(&s, held, 120), 0);
    assert_int_equal(level_at(&s, held, 95), 0);
    judge_frame(shadow, &sun);
    assert_int_equal(judge_level(s.judge, caster), NOT_LISTED);
    assert_int_equal(judge_level(shadow, caster), 1); /* 50 pixels for the main camera */
    assert_int_equal(judge_level(shadow, held), 0);
    judge_destroy(shadow);
    testbed_destroy(&s);
}

static void min_pixels_keeps_the_next_levels_error_within_the_wanted_pixels(void **state) {
    (void)state;
    /* Radius 2 at 400 pixels across is 100 pixels a unit, so an error of 0.015 is 1.5 pixels. */
    assert_float_equal(wn_lod_min_pixels(2, 0.015F, 1.5F), 400, 1e-3);
    assert_float_equal(wn_lod_min_pixels(2, 4, 1.5F), 1.5F, 1e-6);
    assert_true(wn_lod_min_pixels(2, 0, 1) > 3e38F);
}

int run_level_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_level_whose_limit_is_reached_is_drawn),
        cmocka_unit_test(field_orthographic_levels_do_not_depend_on_depth),
        cmocka_unit_test(turning_the_camera_changes_no_level),
        cmocka_unit_test(field_flicker_at_a_limit_is_held_off_by_hysteresis),
        cmocka_unit_test(history_ends_with_the_object_its_model_or_its_stay_in_view),
        cmocka_unit_test(history_survives_growth_and_sorting),
        cmocka_unit_test(field_shadows_keep_a_caster_behind_the_camera_at_the_main_level),
        cmocka_unit_test(min_pixels_keeps_the_next_levels_error_within_the_wanted_pixels),
    };
    return cmocka_run_group_tests_name("levels", tests, NULL, NULL);
}

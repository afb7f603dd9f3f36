/* A scene with double precision, 10,000 km out, where floats are a metre apart. The reference works
 * as it does at the origin, and with the same tolerances. */
#include "view/suites.h"
#include "view/world.h"

static void
millimetres_decide_the_frustum_the_level_and_the_band_far_from_the_origin(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){10, 0}, 2);
    testbed s = {.scene = mirror_create_far((const float[]){1e7F, 1e7F, -1e7F}),
                 .camera = moved_to(usual_camera(), 0.3, 0.2, 0.1, 0, 0)};
    mirror_add_model(s.scene, &model);
    s.judge = judge_create(
        s.scene,
        &(wn_view_desc){.flags = WN_VIEW_EVENTS, .bands = (const float[]){0.99F}, .band_count = 1});
    for (int side = -1; side <= 1; side += 2) {
        testbed_add(&s, sphere_at(0.3, 0.2, -0.9 + side * 0.001, 0.01)); /* 10 pixels at 1 m */
        testbed_add(&s, sphere_at(0.3, 0.2, 0.01 - side * 0.001, 0.01)); /* at the near plane */
    }
    testbed_look(&s);
    judge_check_events(s.judge);
    assert_int_equal(judge_level(s.judge, 0), 1);
    assert_int_equal(judge_level(s.judge, 1), NOT_LISTED);
    assert_int_equal(judge_level(s.judge, 2), 0);
    assert_int_equal(judge_level(s.judge, 3), 0);
    assert_int_equal(s.judge->deliveries[0].band, 1);
    assert_int_equal(s.judge->deliveries[2].band, 0);
    testbed_destroy(&s);
}

static void orders_grids_and_occlusion_match_the_reference_far_from_the_origin(void **state) {
    (void)state;
    const unsigned features = OCCLUSION | ORDER | BLENDED | GRID | SHADOW;
    for (uint32_t seed = 0; seed < setting("WINNOW_ROUNDS", 2); seed++) {
        assert_true(play((world_desc){seed, features, 800, .boxes = true, .distant = true}, 6) > 0);
    }
}

int run_large_world_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(millimetres_decide_the_frustum_the_level_and_the_band_far_from_the_origin),
        cmocka_unit_test(orders_grids_and_occlusion_match_the_reference_far_from_the_origin),
    };
    return cmocka_run_group_tests_name("large worlds", tests, NULL, NULL);
}

/* Budgets keep the largest objects on screen, exactly, and the same ones in every frame. */
#include "view/suites.h"

#include <stdlib.h>

static void field_overflow_keeps_the_same_objects_in_every_frame(void **state) {
    (void)state;
    enum { COUNT = 10000 };
    dice d = {1};
    testbed s = testbed_create(NULL);
    s.camera = orthographic(400, 1000, 1000, 0.1, 1000, 0);
    s.judge->options.max_objects = 1000;
    uint32_t *cells = shuffled(&d, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t column = cells[i] % 100, row = cells[i] / 100;
        testbed_add(&s, sphere_at(3.0 * column - 150, 3.0 * row - 150, -200, i < 9900 ? 1 : 1.25));
    }
    for (int frame = 0; frame < 4; frame++) {
        testbed_look(&s);
        assert_int_equal(s.judge->stats.dropped, 9000);
        for (uint32_t i = 0; i < COUNT; i++) {
            assert_int_equal(judge_level(s.judge, i), i < 900 || i >= 9900 ? 0 : NOT_LISTED);
        }
        fixture_end_frame();
    }
    free(cells);
    testbed_destroy(&s);
}

static void run_ends_at_the_first_object_that_does_not_fit(void **state) {
    (void)state;
    test_model heavy = one_level_model();
    heavy.levels[0].meshes[1] = (wn_mesh){.index_count = 3 * 88, .first_index = 36};
    testbed s = testbed_create(NULL);
    /* By rank: 12, 12, 100 and 12 triangles, and one out of view. */
    testbed_add(&s, placed(0, 0, -40));
    mirror_add(s.scene, mirror_add_model(s.scene, &heavy), placed(0, 0, -30));
    testbed_add(&s, placed(0, 0, -20));
    testbed_add(&s, placed(0, 0, -10));
    testbed_add(&s, placed(0, 0, 5));
    const struct {
        uint64_t max_triangles;
        uint32_t max_objects, kept;
    } cases[] = {
        {11, 0, 0},        {12, 0, 1}, {123, 0, 2}, {124, 0, 3},        {136, 0, 4},
        {136, 3, 3},       {24, 3, 2}, {0, 1, 1},   {0, UINT32_MAX, 4}, {(1ULL << 32U) + 12, 0, 4},
        {UINT64_MAX, 4, 4}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        s.judge->options.max_triangles = cases[i].max_triangles;
        s.judge->options.max_objects = cases[i].max_objects;
        assert_int_equal(testbed_look(&s), cases[i].kept);
        assert_int_equal(s.judge->stats.dropped, 4 - cases[i].kept);
    }
    testbed_destroy(&s);
}

static void ties_go_by_index_under_a_triangle_budget_past_32_bits(void **state) {
    (void)state;
    test_model model = one_level_model();
    model.levels[0].meshes[0].index_count = 300000000;
    testbed s = testbed_create(&model);
    s.judge->options.max_triangles = 123456789012;
    assert_int_equal(testbed_look(&s), 0);
    for (int i = 0; i < 3000; i++) {
        testbed_add(&s, placed(0, 0, 0)); /* all of infinite size */
    }
    assert_int_equal(testbed_look(&s), 1234);
    assert_int_equal(judge_level(s.judge, 1233), 0);
    assert_int_equal(judge_level(s.judge, 1234), NOT_LISTED);
    testbed_destroy(&s);
}

static void random_budgets_keep_what_the_reference_keeps(void **state) {
    (void)state;
    dice d = {2};
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 8; i++) {
        const test_model model = random_model(&d, 0);
        mirror_add_model(s.scene, &model);
    }
    scatter(s.scene, &d, 8000, 100);
    uint32_t frames_over_budget = 0;
    for (int frame = 0; frame < 30; frame++) {
        churn(s.scene, &d, 200, 100, 0);
        s.camera = random_camera(&d, 100);
        s.judge->options.max_objects = one_in(&d, 3) ? 0 : roll(&d, 1000);
        s.judge->options.max_triangles = one_in(&d, 3) ? 0 : roll(&d, 100000);
        testbed_look(&s);
        frames_over_budget += s.judge->stats.dropped > 0;
        fixture_end_frame();
    }
    assert_true(frames_over_budget > 10);
    testbed_destroy(&s);
}

int run_budget_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_overflow_keeps_the_same_objects_in_every_frame),
        cmocka_unit_test(run_ends_at_the_first_object_that_does_not_fit),
        cmocka_unit_test(ties_go_by_index_under_a_triangle_budget_past_32_bits),
        cmocka_unit_test(random_budgets_keep_what_the_reference_keeps),
    };
    return cmocka_run_group_tests_name("budgets", tests, NULL, NULL);
}

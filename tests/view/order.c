/* wn_order, and the order of the blended pass. The judge checks both after every prepare. */
#include "view/suites.h"

#include <stdlib.h>

static void assert_first_command_holds(const testbed *s, const uint32_t *objects, uint32_t count) {
    draw_batch batch = batch_read(s->judge->view, WN_PASS_MAIN, 0);
    assert_int_equal(batch.commands[0].instance_count, count);
    assert_memory_equal(batch_objects(&batch, 0), objects, count * sizeof *objects);
    batch_free(&batch);
}

static void field_order_by_index_rises_in_every_frame(void **state) {
    (void)state;
    enum { COUNT = 10000 };
    dice d = {1};
    testbed s = testbed_create_with(NULL, (wn_view_desc){.order = WN_ORDER_INDEX});
    uint32_t *objects = shuffled(&d, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t column = objects[i] % 100, row = objects[i] / 100;
        objects[i] = testbed_add(&s, placed(3.0 * column - 150, 3.0 * row - 150, -200));
    }
    for (int frame = 0; frame < 4; frame++) {
        testbed_look(&s);
        assert_first_command_holds(&s, objects, COUNT);
        fixture_end_frame();
    }
    free(objects);
    testbed_destroy(&s);
}

static void near_first_goes_by_the_eye_or_the_axis_and_ties_by_index(void **state) {
    (void)state;
    testbed s = testbed_create_with(NULL, (wn_view_desc){.order = WN_ORDER_NEAR_FIRST});
    const matrix places[] = {placed(0, 0, -10), placed(8, 0, -9), placed(0, 0, -10),
                             sphere_at(0, 0, -30, 29), placed(0, 0, 0.5)};
    mirror_add_many(s.scene, 0, 5, places, NULL);
    testbed_look(&s);
    assert_first_command_holds(&s, (const uint32_t[]){4, 0, 2, 1, 3}, 5);
    mirror_move(s.scene, 3, placed(0, 0, 40));
    s.camera = orthographic(100, 1000, 1000, -50, 50, 0);
    testbed_look(&s);
    assert_first_command_holds(&s, (const uint32_t[]){3, 4, 1, 0, 2}, 5);
    testbed_destroy(&s);
}

static test_model blended_model(uint32_t first_index) {
    test_model model = one_level_model();
    model.levels[0].meshes[0].first_index = first_index;
    model.levels[0].meshes[0].flags = WN_MESH_BLENDED;
    return model;
}

static void assert_blended_pass_holds(const testbed *s, const uint32_t *objects, uint32_t count) {
    draw_batch batch = batch_read(s->judge->view, WN_PASS_BLENDED, 0);
    assert_int_equal(batch.command_count, count);
    assert_int_equal(batch.list.mirrored_count, 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(*batch_objects(&batch, i), objects[i]);
    }
    batch_free(&batch);
}

static void field_blending_is_far_to_near_across_models(void **state) {
    (void)state;
    const test_model glass = blended_model(0), other = blended_model(36);
    testbed s = testbed_create(&glass);
    const uint32_t nearest = testbed_add(&s, placed(0, 0, -5));
    const uint32_t farthest = testbed_add(&s, times(placed(0, 0, -15), scaled(-1, 1, 1)));
    const uint32_t middle =
        mirror_add(s.scene, mirror_add_model(s.scene, &other), placed(0, 0, -10));
    assert_int_equal(testbed_look(&s), 3);
    assert_blended_pass_holds(&s, (const uint32_t[]){farthest, middle, nearest}, 3);
    testbed_destroy(&s);
}

static void full_blended_pass_keeps_the_nearest(void **state) {
    (void)state;
    enum { COUNT = 3000, KEPT = 100 };
    dice d = {2};
    const test_model glass = blended_model(0);
    testbed s = testbed_create_with(&glass, (wn_view_desc){.max_blended = KEPT});
    uint32_t *ranks = shuffled(&d, COUNT), far_to_near[KEPT];
    for (uint32_t i = 0; i < COUNT; i++) {
        testbed_add(&s, placed(0, 0, -2 - 0.25 * ranks[i]));
        if (ranks[i] < KEPT) {
            far_to_near[KEPT - 1 - ranks[i]] = i;
        }
    }
    judge_prepare(s.judge, &s.camera);
    assert_blended_pass_holds(&s, far_to_near, KEPT);
    free(ranks);
    testbed_destroy(&s);
}

static void random_scenes_are_in_order_in_every_command_and_batch(void **state) {
    (void)state;
    for (int order = WN_ORDER_ANY; order <= WN_ORDER_NEAR_FIRST; order++) {
        dice d = {(uint64_t)order};
        testbed s = testbed_create_with(NULL, (wn_view_desc){.order = (wn_order)order});
        for (int i = 0; i < 8; i++) {
            const test_model model = random_model(&d, WITH_BLENDED);
            mirror_add_model(s.scene, &model);
        }
        uint32_t listed = 0;
        for (uint32_t frame = 0; frame < 8; frame++) {
            scatter(s.scene, &d, 10 + 40 * frame * frame, 100);
            churn(s.scene, &d, 200, 100, WITH_BLENDED);
            s.camera = random_camera(&d, 100);
            listed += testbed_look(&s);
            fixture_end_frame();
        }
        assert_true(listed > 500);
        testbed_destroy(&s);
    }
}

int run_order_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_order_by_index_rises_in_every_frame),
        cmocka_unit_test(near_first_goes_by_the_eye_or_the_axis_and_ties_by_index),
        cmocka_unit_test(field_blending_is_far_to_near_across_models),
        cmocka_unit_test(full_blended_pass_keeps_the_nearest),
        cmocka_unit_test(random_scenes_are_in_order_in_every_command_and_batch),
    };
    return cmocka_run_group_tests_name("order", tests, NULL, NULL);
}

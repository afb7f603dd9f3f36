/* Objects whose model has a box. tests/draw/boxes.c compares pictures. */
#include "support/reference/canvas.h"
#include "view/suites.h"

#include <math.h>

/* Ten long, along X. */
static test_model beam(void) {
    test_model model = one_level_model();
    model.radius = 5.1F;
    for (int i = 0; i < 3; i++) {
        model.box_max[i] = i == 0 ? 5 : 0.1F;
        model.box_min[i] = -model.box_max[i];
    }
    return model;
}

static void box_outside_the_frustum_is_culled_though_its_sphere_reaches_in(void **state) {
    (void)state;
    test_model model = beam();
    testbed s = testbed_create(&model);
    matrix sheared = placed(0, 12, -10);
    sheared.m[1] = 0.5F;
    testbed_add(&s, placed(0, 12, -10)); /* 2 above the frustum's top */
    testbed_add(&s, times(placed(0, 12, -10), scaled(-1, 1, 0)));
    testbed_add(&s, times(placed(0, 12, -10), turned(90, 0, 0, 1)));
    testbed_add(&s, sheared);
    assert_int_equal(testbed_look(&s), 2);
    assert_int_equal(judge_level(s.judge, 2), 0);
    assert_int_equal(judge_level(s.judge, 3), 0);

    model = one_level_model();
    model.radius = 5.1F;
    mirror_update_model(s.scene, 0, &model);
    assert_int_equal(testbed_look(&s), 4);
    testbed_destroy(&s);
}

static void box_changes_neither_the_level_nor_what_hysteresis_remembers(void **state) {
    (void)state;
    test_model model = beam();
    model.levels[0].min_pixels = 500;
    model.levels[1].meshes[0].index_count = 3;
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.2F;
    testbed_add(&s, placed(0, 7, -5)); /* 593 pixels, and only its sphere is in the frustum */
    assert_int_equal(testbed_look(&s), 0);
    mirror_move(s.scene, 0, placed(0, 0, -11)); /* 464 pixels */
    testbed_look(&s);
    assert_int_equal(judge_level(s.judge, 0), 0);
    testbed_destroy(&s);
}

static void boxes_are_read_from_every_page_of_records(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 128U << 10U; /* 1,636 objects on a page */
    fixture_push(&(fixture_desc){.limits = &limits});
    dice d = {1};
    const test_model model = beam();
    testbed s = testbed_create_with(&model, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    scatter(s.scene, &d, 4000, 40);
    s.camera = orthographic(4, 64, 16, 0, 40, WN_DEPTH_ZERO_TO_ONE);
    canvas c = canvas_create(&s.camera, 0);
    glClearTexImage(c.depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){0.5F});
    judge_prepare(s.judge, &s.camera);
    judge_prepare_late(s.judge, c.depth, 19.9);
    judge_check(s.judge);

    /* The judge requires what shows; what lies wholly behind the depth must be gone. */
    uint32_t listed[3] = {0};
    for (uint32_t i = 0; i < s.scene->object_count; i++) {
        const matrix *transform = &s.scene->objects[i].transform;
        const float *m = transform->m;
        const double nearest = -m[14] - 5 * fabsf(m[2]) - 0.1 * (fabsf(m[6]) + fabsf(m[10]));
        assert_true(nearest < 20.1 || judge_level(s.judge, i) == NOT_LISTED);
        listed[i / 1636] += judge_level(s.judge, i) == 0;
    }
    assert_true(listed[0] > 20 && listed[1] > 20 && listed[2] > 20);
    canvas_destroy(&c);
    testbed_destroy(&s);
}

int run_box_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_outside_the_frustum_is_culled_though_its_sphere_reaches_in),
        cmocka_unit_test(box_changes_neither_the_level_nor_what_hysteresis_remembers),
        cmocka_unit_test(boxes_are_read_from_every_page_of_records),
    };
    return cmocka_run_group_tests_name("boxes", tests, NULL, NULL);
}

/* A refused call at each step of the background sort of the clusters. */
#include "view/suites.h"

#include "support/reference/canvas.h"

#include <math.h>

enum {
    OBJECTS = 2000,
    MOVERS = 300,
    SORT_FRAMES = 10, /* from the moves to past the sort's end */
    REACH = 200
};

/* A scene in order, of which enough objects have then jumped to set off a sort. */
static testbed disordered_testbed(uint32_t view_flags) {
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = view_flags});
    s.camera = perspective(90, 32, 32, 0.1, 1000, 0);
    dice d = {7};
    scatter(s.scene, &d, OBJECTS, REACH);
    judge_prepare(s.judge, &s.camera);
    for (uint32_t i = 0; i < MOVERS; i++) {
        mirror_move(s.scene, i, random_transform(&d, REACH));
    }
    return s;
}

static void sort_survives_a_refused_call_that_grew_the_scene(void **state) {
    (void)state;
    for (uint32_t refused_at = 0; refused_at < SORT_FRAMES; refused_at++) {
        testbed s = disordered_testbed(0);
        for (uint32_t frame = 0; frame < 2 * SORT_FRAMES; frame++) {
            assert_true(testbed_look(&s) > 0);
            if (frame == refused_at) {
                uint32_t first = 0;
                fixture_heap()->fail_countdown = 2; /* the first makes room for the objects */
                assert_fails(wn_objects_reserve(s.scene->scene, 10 * OBJECTS, &first),
                             WN_ERROR_MEMORY, "allocator");
            }
            fixture_end_frame();
        }
        testbed_destroy(&s);
    }
}

static void late_pass_is_right_after_a_refused_prepare(void **state) {
    (void)state;
    /* The first budget needs a larger buffer. */
    const wn_prepare_desc budget = {.struct_size = sizeof budget, .max_objects = 1};
    for (uint32_t refused_at = 0; refused_at < SORT_FRAMES; refused_at++) {
        testbed s = disordered_testbed(WN_VIEW_OCCLUSION);
        canvas c = canvas_create(&s.camera, 0);
        canvas_begin(&c, &s.camera);
        for (uint32_t frame = 0; frame <= refused_at; frame++) {
            fixture_end_frame();
            judge_prepare(s.judge, &s.camera);
        }
        const wn_camera camera = camera_desc(&s.camera);
        strict_fail_allocation(fixture_strict(), 1);
        assert_fails(wn_view_prepare(s.judge->view, &camera, &budget), WN_ERROR_MEMORY, "refused");
        judge_prepare_late(s.judge, c.depth, INFINITY);
        judge_check(s.judge);
        canvas_destroy(&c);
        testbed_destroy(&s);
    }
}

int run_interrupted_sort_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sort_survives_a_refused_call_that_grew_the_scene),
        cmocka_unit_test(late_pass_is_right_after_a_refused_prepare),
    };
    return cmocka_run_group_tests_name("interrupted sorts", tests, NULL, NULL);
}

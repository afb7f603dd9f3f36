/* A prepare's work follows what is there, and no change to the scene makes it compile. */
#include "support/reference/canvas.h"
#include "view/suites.h"

enum { PLAIN_DISPATCHES = 5, PLAIN_BARRIERS = 5 };

static strict_counts cost_of_prepare(testbed *s) {
    /* Until the scene has put its clusters in order. */
    for (int frame = 0; frame < 60; frame++) {
        judge_prepare(s->judge, &s->camera);
        fixture_end_frame();
    }
    strict_take_counts(fixture_strict());
    judge_prepare(s->judge, &s->camera);
    return strict_take_counts(fixture_strict());
}

static uint32_t add_glass_model(testbed *s) {
    test_model glass = one_level_model();
    glass.levels[0].meshes[0].flags = WN_MESH_BLENDED;
    return mirror_add_model(s->scene, &glass);
}

static uint32_t blended_commands(const testbed *s) {
    wn_draw_list list = {.struct_size = sizeof list};
    assert_ok(wn_view_draw_list(s->judge->view, WN_PASS_BLENDED, 0, &list));
    return list.command_count;
}

static void blended_pass_costs_what_its_objects_need(void **state) {
    (void)state;
    dice d = {1};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 300, 100);
    const uint32_t glass = add_glass_model(&s);
    assert_int_equal(cost_of_prepare(&s).dispatches, PLAIN_DISPATCHES);

    /* The last one that a single workgroup sorts, and then one more. */
    for (uint32_t count = 1; count <= 513; count++) {
        mirror_add(s.scene, glass, placed(between(&d, -9, 9), 0, -10.0 - roll(&d, 20)));
        if (count == 1 || count >= 512) {
            const strict_counts cost = cost_of_prepare(&s);
            judge_check(s.judge);
            assert_int_equal(blended_commands(&s), count);
            assert_true((cost.dispatches == PLAIN_DISPATCHES + 2) == (count <= 512));
            assert_true((cost.barriers == PLAIN_BARRIERS) == (count <= 512));
        }
    }
    s.judge->options.flags = WN_PREPARE_NO_BLENDED;
    assert_int_equal(cost_of_prepare(&s).dispatches, PLAIN_DISPATCHES);
    assert_int_equal(blended_commands(&s), 0);
    testbed_destroy(&s);
}

static void steady_order_costs_one_dispatch_and_one_barrier(void **state) {
    (void)state;
    dice d = {2};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 300, 100);
    s.judge->options.flags = WN_PREPARE_STEADY_ORDER;
    const strict_counts cost = cost_of_prepare(&s);
    assert_int_equal(cost.dispatches, PLAIN_DISPATCHES + 1);
    assert_int_equal(cost.barriers, PLAIN_BARRIERS + 1);
    assert_int_equal(cost.fences, 1);
    testbed_destroy(&s);
}

static void late_pass_builds_its_pyramid_in_two_dispatches_at_any_size(void **state) {
    (void)state;
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    testbed_add(&s, placed(0, 0, -10));
    for (uint32_t width = 200; width < 5000; width *= 4) {
        s.camera = perspective(60, width, 90, 0.1, 100, 0);
        canvas c = canvas_create(&s.camera, 0);
        canvas_begin(&c, &s.camera);
        judge_prepare(s.judge, &s.camera);
        strict_take_counts(fixture_strict());
        judge_prepare_late(s.judge, c.depth, 1e9);
        const unsigned builds = width == 200; /* the first late pass builds its commands */
        assert_int_equal(strict_take_counts(fixture_strict()).dispatches,
                         2 + PLAIN_DISPATCHES + builds);
        judge_check(s.judge);
        canvas_destroy(&c);
    }
    testbed_destroy(&s);
}

static uint64_t programs_compiled(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats.programs_compiled;
}

static void
views_that_were_compiled_ahead_compile_nothing_whatever_the_scene_becomes(void **state) {
    (void)state;
    fixture_push(NULL);
    dice d = {3};
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_EVENTS});
    judge *shadow = judge_create(s.scene, &(wn_view_desc){.order = WN_ORDER_NEAR_FIRST});
    shadow->lod_view = s.judge;
    s.judge->options =
        (wn_prepare_desc){.struct_size = sizeof(wn_prepare_desc), .max_objects = 900};
    const wn_prepare_desc led = {.struct_size = sizeof led, .lod_view = s.judge->view};
    assert_ok(wn_view_compile(s.judge->view, &s.judge->options));
    assert_ok(wn_view_compile(shadow->view, &led));
    const uint64_t compiled = programs_compiled();

    for (uint32_t frame = 0; frame < 10; frame++) {
        for (uint32_t i = 0; i < 2 * frame; i++) {
            const test_model model = random_model(&d, frame > 2 ? WITH_BLENDED | WITH_BOXES : 0);
            mirror_add_model(s.scene, &model);
        }
        scatter(s.scene, &d, 1 + 20 * frame * frame, 100);
        judge_prepare(s.judge, &s.camera);
        churn(s.scene, &d, 200, 100, WITH_BLENDED); /* the shadow view then reads the history */
        judge_prepare(shadow, &s.camera);
        judge_read_events(s.judge, true, 100);
        fixture_end_frame();
    }
    assert_int_equal(programs_compiled(), compiled);
    judge_destroy(shadow);
    testbed_destroy(&s);
}

int run_work_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blended_pass_costs_what_its_objects_need),
        cmocka_unit_test(steady_order_costs_one_dispatch_and_one_barrier),
        cmocka_unit_test(late_pass_builds_its_pyramid_in_two_dispatches_at_any_size),
        cmocka_unit_test(views_that_were_compiled_ahead_compile_nothing_whatever_the_scene_becomes),
    };
    return cmocka_run_group_tests_name("work", tests, NULL, NULL);
}

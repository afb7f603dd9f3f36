/* Each model's instances and triangles. The judge compares them with the lists whenever a view has
 * the flag, as most frames of the random worlds do; here are worked numbers, and late results. */
#include "support/reference/canvas.h"
#include "support/refusals.h"
#include "view/suites.h"

static testbed counted_testbed(const test_model *model, wn_view_desc desc) {
    testbed s = testbed_create_with(model, desc);
    s.judge->options.flags = WN_PREPARE_MODEL_STATS;
    return s;
}

static wn_model_stats read_models(const testbed *s, bool wait) {
    wn_model_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_view_read_model_stats(s->judge->view, wait, &stats));
    return stats;
}

static void assert_level(wn_level_stats row, wn_level_stats expected) {
    assert_int_equal(row.model.index, expected.model.index);
    assert_int_equal(row.model.generation, expected.model.generation);
    assert_int_equal(row.level, expected.level);
    assert_int_equal(row.instances, expected.instances);
    assert_int_equal(row.triangles, expected.triangles);
}

static void end_frames(uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        fixture_end_frame();
    }
}

/* So near that only the first of these levels will do, or so far that only the second will. */
static const float TWO_LEVELS[] = {50, 0};
static const double NEAR = -3, FAR = -90;

static void model_stats_give_each_levels_instances_and_triangles_in_order(void **state) {
    (void)state;
    const test_model tree = model_with_levels(TWO_LEVELS, 2), rock = one_level_model();
    testbed s = counted_testbed(&tree, (wn_view_desc){0});
    const uint32_t unseen = mirror_add_model(s.scene, &rock),
                   seen = mirror_add_model(s.scene, &rock);
    mirror_add(s.scene, seen, placed(0, 0, FAR));
    mirror_add(s.scene, unseen, placed(0, 0, 50));
    for (int i = 0; i < 5; i++) {
        testbed_add(&s, placed(0, 0, i < 3 ? FAR : NEAR));
    }
    testbed_look(&s);
    const mirror_model *models = s.scene->models;
    wn_model_stats stats = s.judge->models;
    assert_int_equal(stats.count, 3);
    assert_level(stats.levels[0], (wn_level_stats){models[0].handle, 0, 2, 128});
    assert_level(stats.levels[1], (wn_level_stats){models[0].handle, 1, 3, 96});
    assert_level(stats.levels[2], (wn_level_stats){models[seen].handle, 0, 1, 12});

    /* One of the far trees comes near, and is at both levels while it fades. */
    s.judge->options.fade_step = 0.1F;
    testbed_look(&s);
    mirror_move(s.scene, 2, placed(0, 0, NEAR));
    testbed_look(&s);
    stats = s.judge->models;
    assert_level(stats.levels[0], (wn_level_stats){models[0].handle, 0, 3, 192});
    assert_level(stats.levels[1], (wn_level_stats){models[0].handle, 1, 3, 96});
    testbed_destroy(&s);
}

static void model_stats_count_the_blended_meshes_that_are_drawn(void **state) {
    (void)state;
    test_model glass = one_level_model();
    glass.levels[0].meshes[0].flags = WN_MESH_BLENDED;
    glass.levels[0].meshes[1] = (wn_mesh){.index_count = 15, .flags = WN_MESH_BLENDED};
    /* Few enough for one workgroup, and too many. Seven commands: three panes and a part of one. */
    for (uint32_t panes = 10; panes <= 300; panes *= 30) {
        testbed s = counted_testbed(&glass, (wn_view_desc){.max_blended = 7});
        for (uint32_t i = 0; i < panes; i++) {
            testbed_add(&s, placed(0, 0, -10 - 0.1 * i));
        }
        judge_prepare(s.judge, &s.camera);
        assert_level(read_models(&s, true).levels[0],
                     (wn_level_stats){s.scene->models[0].handle, 0, 4, 3 * (12 + 5) + 5});
        s.judge->options.flags |= WN_PREPARE_NO_BLENDED;
        judge_prepare(s.judge, &s.camera);
        assert_int_equal(read_models(&s, true).count, 0);
        testbed_destroy(&s);
    }
}

static void model_stats_can_be_read_before_and_after_the_late_pass(void **state) {
    (void)state;
    testbed s = counted_testbed(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    canvas c = canvas_create(&s.camera, 0);
    canvas_begin(&c, &s.camera);
    for (uint32_t frame = 0; frame < 3; frame++) {
        testbed_add(&s, placed(0, 0, -10));
        judge_prepare(s.judge, &s.camera);
        const wn_model_stats early = read_models(&s, true);
        assert_int_equal(early.prepare, frame + 1);
        assert_int_equal(early.count ? early.levels[0].instances : 0, frame);
        judge_prepare_late(s.judge, c.depth, 1e9);
        judge_check(s.judge);
        assert_int_equal(s.judge->models.levels[0].instances, frame + 1);
    }
    canvas_destroy(&c);
    testbed_destroy(&s);
}

static void model_stats_come_late_with_no_wait_and_with_the_handles_of_their_time(void **state) {
    (void)state;
    const test_model other = model_with_levels(TWO_LEVELS, 2);
    testbed s = counted_testbed(NULL, (wn_view_desc){0});
    const wn_model first = s.scene->models[0].handle;
    const uint32_t object = testbed_add(&s, placed(0, 0, NEAR));
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    judge_prepare(s.judge, &s.camera);
    wn_model_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(wn_view_read_model_stats(s.judge->view, false, &stats), WN_NOT_READY);
    end_frames(1);

    /* The index goes to another model, and so many more come that the ring must grow. */
    mirror_remove(s.scene, 1, &object);
    mirror_destroy_model(s.scene, 0);
    for (int i = 0; i < 100; i++) {
        mirror_add(s.scene, mirror_add_model(s.scene, &other), placed(0, 0, NEAR));
    }
    judge_prepare(s.judge, &s.camera);
    end_frames(1);
    stats = read_models(&s, false);
    assert_int_equal(stats.prepare, 1);
    assert_int_equal(stats.count, 1);

    /* The array stands through a prepare without the flag, which brings no result, and a trim. */
    s.judge->options.flags = 0;
    judge_prepare(s.judge, &s.camera);
    mirror_trim(s.scene);
    end_frames(2);
    assert_level(stats.levels[0], (wn_level_stats){first, 0, 1, 12});
    stats = read_models(&s, false);
    assert_int_equal(stats.prepare, 2);
    assert_int_equal(stats.count, 100);
    assert_level(stats.levels[0], (wn_level_stats){{first.index, first.generation + 1}, 0, 1, 64});
    strict_forbid_waits(fixture_strict(), false);
    strict_set_latency(fixture_strict(), 0);
    testbed_destroy(&s);
}

static wn_context_stats accounts(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats;
}

static strict_counts cost_of_prepare(testbed *s) {
    judge_prepare(s->judge, &s->camera);
    fixture_end_frame();
    strict_take_counts(fixture_strict());
    judge_prepare(s->judge, &s->camera);
    return strict_take_counts(fixture_strict());
}

static void model_stats_cost_one_dispatch_and_the_bytes_of_what_is_in_view(void **state) {
    (void)state;
    const test_model rock = one_level_model();
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 2000; i++) {
        mirror_add(s.scene, mirror_add_model(s.scene, &rock), placed(0, 0, i < 7 ? -10 : 10));
    }
    const uint64_t rings = accounts().ring_bytes;
    const strict_counts without = cost_of_prepare(&s);
    assert_int_equal(accounts().ring_bytes, rings);
    s.judge->options.flags = WN_PREPARE_MODEL_STATS;
    const strict_counts with = cost_of_prepare(&s);
    assert_int_equal(with.dispatches, without.dispatches + 1);
    assert_int_equal(with.barriers, without.barriers);
    assert_int_equal(with.fences, without.fences);

    const uint64_t downloaded = accounts().downloaded_bytes;
    assert_int_equal(read_models(&s, true).count, 7);
    assert_int_equal(accounts().downloaded_bytes - downloaded, 7 * 16);
    mirror_trim(s.scene);
    assert_int_equal(accounts().ring_bytes, rings);
    testbed_destroy(&s);
}

static void model_stats_need_the_flag_and_outlast_a_read_that_is_refused_memory(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    wn_view *view = s.judge->view;
    wn_model_stats stats = {.struct_size = sizeof stats};
    testbed_add(&s, placed(0, 0, -10));
    testbed_look(&s);
    assert_int_equal(wn_view_read_model_stats(view, false, &stats), WN_NOT_READY);
    assert_fails(wn_view_read_model_stats(view, true, &stats), WN_ERROR_ARGUMENT,
                 "WN_PREPARE_MODEL_STATS");
    assert_fails(wn_view_read_model_stats(view, true, NULL), WN_ERROR_ARGUMENT, "stats");

    s.judge->options.flags = WN_PREPARE_MODEL_STATS;
    judge_prepare(s.judge, &s.camera);
    refuse_request(HOST_MEMORY, 1);
    assert_fails(wn_view_read_model_stats(view, true, &stats), WN_ERROR_MEMORY, NULL);
    assert_true(request_was_refused(HOST_MEMORY, 1));
    judge_check(s.judge);
    testbed_destroy(&s);
}

int run_model_stats_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(model_stats_give_each_levels_instances_and_triangles_in_order),
        cmocka_unit_test(model_stats_count_the_blended_meshes_that_are_drawn),
        cmocka_unit_test(model_stats_can_be_read_before_and_after_the_late_pass),
        cmocka_unit_test(model_stats_come_late_with_no_wait_and_with_the_handles_of_their_time),
        cmocka_unit_test(model_stats_cost_one_dispatch_and_the_bytes_of_what_is_in_view),
        cmocka_unit_test(model_stats_need_the_flag_and_outlast_a_read_that_is_refused_memory),
    };
    return cmocka_run_group_tests_name("model stats", tests, NULL, NULL);
}

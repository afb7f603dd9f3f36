/* The shape of draw lists, their stats, and views side by side. */
#include "view/suites.h"

static void field_views_prepared_together_are_each_as_if_alone(void **state) {
    (void)state;
    dice d = {1};
    const test_model model = model_with_levels((const float[]){40, 15, 0}, 3);
    testbed s = testbed_create(&model);
    scatter(s.scene, &d, 3000, 100);
    judge *views[4];
    for (int i = 0; i < 4; i++) {
        views[i] = judge_create(s.scene, NULL);
    }
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 4; i++) {
            const test_camera camera = moved_to(s.camera, 0, 0, 0, 90 * i + 20 * frame, 0);
            judge_prepare(views[i], &camera);
        }
        for (int i = 0; i < 4; i++) {
            judge_check(views[i]);
            assert_in_range(views[i]->listing.listed, 500, 1000);
        }
        fixture_end_frame();
    }
    for (int i = 0; i < 4; i++) {
        judge_destroy(views[i]);
    }
    testbed_destroy(&s);
}

static uint32_t meshes_in_batch(const mirror *m, uint32_t batch) {
    uint32_t count = 0;
    for (uint32_t model = 0; model < m->model_count; model++) {
        for (uint32_t i = 0; i < MAX_LEVELS * MAX_MESHES; i++) {
            const wn_mesh *mesh =
                &m->models[model].shape.levels[i / MAX_MESHES].meshes[i % MAX_MESHES];
            count += mesh->index_count > 0 && mesh->batch == batch;
        }
    }
    return count;
}

static void every_mesh_has_a_command_whose_place_stays(void **state) {
    (void)state;
    dice d = {2};
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 30; i++) {
        const test_model model = random_model(&d, 0);
        mirror_add_model(s.scene, &model);
    }
    testbed_look(&s);
    draw_batch before = batch_read(s.judge->view, WN_PASS_MAIN, 1);
    const uint32_t meshes = meshes_in_batch(s.scene, 1);
    assert_int_equal(before.command_count - before.list.mirrored_count, meshes);

    scatter(s.scene, &d, 2000, 100);
    assert_true(testbed_look(&s) > 0);
    draw_batch after = batch_read(s.judge->view, WN_PASS_MAIN, 1);
    assert_int_equal(after.command_count, 2 * meshes);
    for (uint32_t i = 0; i < meshes; i++) {
        assert_int_equal(before.commands[i].instance_count, 0);
        assert_int_equal(after.commands[i].first_index, before.commands[i].first_index);
        assert_int_equal(after.commands[meshes + i].first_index, before.commands[i].first_index);
    }
    batch_free(&before);
    batch_free(&after);
    testbed_destroy(&s);
}

static void unused_batches_and_passes_are_empty(void **state) {
    (void)state;
    test_model model = one_level_model();
    model.levels[0].meshes[0].batch = 65535;
    testbed s = testbed_create(&model);
    testbed_add(&s, placed(0, 0, -10));
    judge_prepare(s.judge, &s.camera);
    for (int pass = WN_PASS_MAIN; pass <= WN_PASS_BLENDED; pass++) {
        for (uint32_t number = 0; number <= 65535; number += 21845) {
            draw_batch batch = batch_read(s.judge->view, (wn_pass)pass, number);
            uint32_t instances = 0;
            for (uint32_t i = 0; i < batch.command_count; i++) {
                instances += batch.commands[i].instance_count;
            }
            assert_int_equal(instances, pass == WN_PASS_MAIN && number == 65535);
            batch_free(&batch);
        }
    }
    testbed_destroy(&s);
}

static void stats_arrive_as_late_as_the_gpu_is_and_never_stall(void **state) {
    (void)state;
    enum { LATENCY = 2 };
    testbed s = testbed_create(NULL);
    strict_set_latency(fixture_strict(), LATENCY);
    strict_forbid_waits(fixture_strict(), true);
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_int_equal(wn_view_read_stats(s.judge->view, false, &stats), WN_NOT_READY);
    for (uint32_t prepare = 1; prepare <= 20; prepare++) {
        testbed_add(&s, placed(0, 0, -10));
        judge_prepare(s.judge, &s.camera);
        for (int again = 0; again < 2; again++) {
            const wn_result result = wn_view_read_stats(s.judge->view, false, &stats);
            assert_int_equal(result, prepare > LATENCY ? WN_OK : WN_NOT_READY);
        }
        if (prepare > LATENCY) {
            assert_int_equal(stats.prepare, prepare - LATENCY);
            assert_int_equal(stats.listed, stats.prepare);
            assert_int_equal(stats.triangles, 12 * stats.prepare);
            assert_true(stats.gpu_ns > 0);
        }
        fixture_end_frame();
    }
    testbed_destroy(&s);
}

static void stats_are_of_the_latest_prepare_however_many_went_unread(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    strict_set_latency(fixture_strict(), 1);
    for (int prepare = 0; prepare < 40; prepare++) {
        testbed_add(&s, placed(0, 0, -10));
        judge_prepare(s.judge, &s.camera);
    }
    judge_check(s.judge);
    assert_int_equal(s.judge->stats.listed, 40);
    testbed_destroy(&s);
}

static void triangles_are_counted_past_32_bits(void **state) {
    (void)state;
    dice d = {3};
    test_model model = one_level_model();
    model.levels[0].meshes[0].index_count = 3000000000U;
    testbed s = testbed_create(&model);
    scatter(s.scene, &d, 500, 100);
    testbed_look(&s);
    assert_true(s.judge->stats.triangles > 50000000000U);
    testbed_destroy(&s);
}

/* As 1,000,000 models do at 128 MiB, these all but fill a binding with their bins' counts and
 * starts: 2,048 models of up to 8 levels and 2 windings take 256 KiB. */
static void models_that_fill_a_binding_leave_room_for_objects(void **state) {
    (void)state;
    enum { MODELS = 2048 };
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 264U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits, .checks_bounds = true});
    dice d = {4};
    const test_model detailed =
        model_with_levels((const float[]){70, 60, 50, 40, 30, 20, 10, 0}, 8);
    const test_model plain = one_level_model();
    testbed s = testbed_create(&detailed);
    for (uint32_t i = 1; i < MODELS; i++) {
        mirror_add_model(s.scene, &plain);
    }
    scatter(s.scene, &d, 3000, 100);
    for (int frame = 0; frame < 6; frame++) {
        const bool sees_all = frame % 3 != 2;
        s.camera = moved_to(s.camera, 0, 0, sees_all ? 400 : -60, 0, 0);
        testbed_look(&s);
        assert_in_range(s.judge->listing.listed, sees_all ? 3000 : 1, sees_all ? 3000 : 500);
    }
    const wn_camera camera = camera_desc(&s.camera);
    const wn_prepare_desc counted = {.struct_size = sizeof counted,
                                     .flags = WN_PREPARE_MODEL_STATS};
    assert_fails(wn_view_prepare(s.judge->view, &camera, &counted), WN_ERROR_LIMIT,
                 "too many models");
    testbed_destroy(&s);
}

int run_list_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_views_prepared_together_are_each_as_if_alone),
        cmocka_unit_test(every_mesh_has_a_command_whose_place_stays),
        cmocka_unit_test(unused_batches_and_passes_are_empty),
        cmocka_unit_test(stats_arrive_as_late_as_the_gpu_is_and_never_stall),
        cmocka_unit_test(stats_are_of_the_latest_prepare_however_many_went_unread),
        cmocka_unit_test(triangles_are_counted_past_32_bits),
        cmocka_unit_test(models_that_fill_a_binding_leave_room_for_objects),
    };
    return cmocka_run_group_tests_name("lists", tests, NULL, NULL);
}

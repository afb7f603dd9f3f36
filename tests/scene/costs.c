/* What a frame and an object cost, in calls and bytes. */
#include "scene/suites.h"

#include <math.h>
#include <stdlib.h>

/* At one density, so that about as many are in view whatever the count. */
static testbed settled_testbed(uint32_t count) {
    dice d = {count};
    const test_model shape = model_with_levels((const float[]){40, 10, 0}, 3);
    testbed s = testbed_create(&shape);
    s.camera = perspective(60, 1000, 1000, 0.1, 100, 0);
    scatter(s.scene, &d, count, 2 * sqrt(count));
    return s;
}

static void unchecked_frame(const testbed *s, int frame) {
    const test_camera turned_camera = moved_to(s->camera, 0, 0, 0, frame, 0);
    const wn_camera camera = camera_desc(&turned_camera);
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_view_prepare(s->judge->view, &camera, NULL));
    const wn_result result = wn_view_read_stats(s->judge->view, false, &stats);
    assert_ok(result == WN_NOT_READY ? WN_OK : result);
    fixture_end_frame();
}

static strict_counts count_frames(const testbed *s, int frames) {
    strict_take_counts(fixture_strict());
    for (int frame = 0; frame < frames; frame++) {
        unchecked_frame(s, frame);
    }
    return strict_take_counts(fixture_strict());
}

static void still_scene_costs_the_same_with_5_000_objects_as_with_500_000(void **state) {
    (void)state;
    strict_counts counts[2];
    for (int i = 0; i < 2; i++) {
        const uint32_t objects = i ? 500000 : 5000;
        const uint64_t gpu_before = strict_buffer_bytes(fixture_strict());
        const size_t host_before = fixture_heap()->bytes;
        testbed s = settled_testbed(objects);
        count_frames(&s, 20);
        const uint64_t requests = fixture_heap()->requests;
        counts[i] = count_frames(&s, 12);
        assert_int_equal(fixture_heap()->requests, requests);
        assert_int_equal(counts[i].allocations, 0);
        if (i == 1) {
            const uint64_t gpu_bytes = strict_buffer_bytes(fixture_strict()) - gpu_before;
            assert_in_range(gpu_bytes, 48 * objects, 160 * objects);
            assert_in_range(fixture_heap()->bytes - host_before, 4 * objects, 32 * objects);
        }
        testbed_destroy(&s);
    }
    assert_int_equal(counts[0].calls, counts[1].calls);
    assert_int_equal(counts[0].bytes_uploaded, counts[1].bytes_uploaded);
    assert_int_equal(counts[0].bytes_read, counts[1].bytes_read);
    assert_in_range(counts[1].bytes_uploaded, 1, 12 * 4096);
}

/* Growth in steps must not leave so much spare room that the promise breaks between them. */
static void object_costs_at_most_160_and_32_bytes_at_any_size(void **state) {
    (void)state;
    enum { STAGING_BYTES = 2 << 20 }; /* for changes that wait, however large the scene */
    dice d = {4};
    const uint64_t gpu_before = strict_buffer_bytes(fixture_strict());
    const size_t host_before = fixture_heap()->bytes;
    testbed s = settled_testbed(50000);
    while (s.scene->object_count < 150000) {
        count_frames(&s, 12);
        const uint64_t objects = s.scene->object_count;
        assert_in_range(strict_buffer_bytes(fixture_strict()) - gpu_before, 0, 160 * objects);
        assert_in_range(fixture_heap()->bytes - host_before, 0, STAGING_BYTES + 32 * objects);
        scatter(s.scene, &d, s.scene->object_count / 8, 500);
    }
    testbed_destroy(&s);
}

static void only_what_changed_is_uploaded(void **state) {
    (void)state;
    dice d = {5};
    testbed s = settled_testbed(20000);
    count_frames(&s, 20);
    const uint64_t still = count_frames(&s, 1).bytes_uploaded;
    for (int i = 0; i < 100; i++) {
        const uint32_t object = roll(&d, 20000);
        mirror_move(s.scene, object, random_transform(&d, 100));
    }
    unchecked_frame(&s, 0);
    assert_in_range(strict_take_counts(fixture_strict()).bytes_uploaded - still, 100 * 48,
                    100 * 64 + 2048);
    testbed_destroy(&s);
}

static void frames_never_wait_for_a_gpu_that_is_two_frames_behind(void **state) {
    (void)state;
    dice d = {6};
    testbed s = settled_testbed(3000);
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    for (int frame = 0; frame < 60; frame++) {
        churn(s.scene, &d, 500, 100, 0);
        unchecked_frame(&s, frame);
    }
    testbed_destroy(&s);
}

static void work_follows_what_is_in_view_while_objects_wander(void **state) {
    (void)state;
    enum { COUNT = 60000, MOVERS = 6000 };
    dice d = {8};
    testbed s = settled_testbed(COUNT);
    s.camera = perspective(60, 1000, 1000, 0.1, 200, 0);
    uint32_t *movers = shuffled(&d, COUNT);
    matrix *transforms = allocate(MOVERS, sizeof *transforms);
    for (int frame = 0; frame < 60; frame++) {
        for (uint32_t i = 0; i < MOVERS; i++) {
            transforms[i] =
                times(placed(2 * cos(i), 0, 2 * sin(i)), s.scene->objects[movers[i]].transform);
        }
        mirror_move_many(s.scene, MOVERS, movers, transforms);
        unchecked_frame(&s, 0);
        s.judge->prepares++;
    }
    assert_in_range(testbed_look(&s), COUNT / 100, COUNT / 20);
    assert_in_range(s.judge->stats.tested, s.judge->stats.listed, COUNT / 6);
    free(movers);
    free(transforms);
    testbed_destroy(&s);
}

static void order_returns_for_a_host_that_never_ends_a_frame(void **state) {
    (void)state;
    enum { COUNT = 20000, MOVERS = 3000 };
    dice d = {13};
    testbed s = settled_testbed(COUNT);
    const wn_camera camera = camera_desc(&s.camera);
    testbed_look(&s);
    for (uint32_t i = 0; i < MOVERS; i++) {
        mirror_move(s.scene, i, random_transform(&d, 2 * sqrt(COUNT)));
    }
    for (int frame = 0; frame < 40; frame++) {
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));
        s.judge->prepares++;
        glFinish();
    }
    testbed_look(&s);
    /* Until a sort, every mover would be tested. */
    assert_in_range(s.judge->stats.tested, s.judge->stats.listed, MOVERS - 1);
    testbed_destroy(&s);
}

static wn_context_stats context_stats(void) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(fixture_context(), &stats));
    return stats;
}

static void context_reports_the_memory_that_it_holds(void **state) {
    (void)state;
    testbed s = settled_testbed(5000);
    unchecked_frame(&s, 0);
    const wn_context_stats stats = context_stats();
    assert_int_equal(stats.gpu_bytes + stats.ring_bytes, strict_buffer_bytes(fixture_strict()));
    assert_int_equal(stats.host_bytes, fixture_heap()->bytes);
    testbed_destroy(&s);
}

/* Under these limits a page holds 6,552 objects, so the scene also grows onto a second. */
static void changing_a_scene_never_compiles_a_shader(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits});
    dice d = {10};
    const test_model shape = one_level_model();
    testbed s = testbed_create(&shape);
    testbed_add(&s, placed(0, 0, -10));
    testbed_look(&s);
    const uint64_t compiled = context_stats().programs_compiled;
    assert_true(compiled > 0);

    const uint32_t reserved = mirror_reserve(s.scene, 200), zeros[200] = {0};
    for (int frame = 0; frame < 40; frame++) {
        scatter(s.scene, &d, frame == 5 ? 3000 : 150, 200);
        mirror_move(s.scene, 0, random_transform(&d, 200));
        mirror_update_gpu(s.scene, &(gpu_update){.first_index = reserved,
                                                 .count = 200,
                                                 .models = zeros,
                                                 .layers = frame % 2 ? zeros : NULL});
        test_model grown = shape;
        grown.radius = 1 + (float)frame / 8;
        mirror_update_model(s.scene, 0, &grown);
        testbed_look(&s);
        fixture_end_frame();
    }
    assert_true(s.scene->object_count > 6552);
    assert_int_equal(context_stats().programs_compiled, compiled);
    testbed_destroy(&s);
}

static void model_that_no_object_can_have_changes_without_a_launch(void **state) {
    (void)state;
    testbed s = settled_testbed(500);
    test_model shape = one_level_model();
    uint32_t first = 0;
    assert_ok(wn_objects_reserve_models(s.scene->scene, 64, &s.scene->models[0].handle, 1, &first));
    uint64_t dispatches[2];
    for (int reshaped = 0; reshaped < 2; reshaped++) {
        const uint32_t unused = mirror_add_model(s.scene, &shape);
        count_frames(&s, 1);
        shape.radius += (float)reshaped;
        mirror_update_model(s.scene, unused, &shape);
        dispatches[reshaped] = count_frames(&s, 1).dispatches;
        mirror_destroy_model(s.scene, unused);
        assert_in_range(count_frames(&s, 1).dispatches, 1, dispatches[0]);
    }
    assert_int_equal(dispatches[1], dispatches[0]);
    testbed_destroy(&s);
}

static void most_frames_of_a_scene_that_stays_in_order_spend_nothing_on_upkeep(void **state) {
    (void)state;
    enum { FRAMES = 40 };
    testbed s = settled_testbed(5000);
    count_frames(&s, 20);
    const uint64_t still = count_frames(&s, 1).dispatches;
    uint64_t dispatches = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        mirror_move(s.scene, 0, placed(frame, 0, 0));
        dispatches += count_frames(&s, 1).dispatches - still;
    }
    assert_in_range(dispatches, FRAMES + 1, FRAMES + FRAMES / 4);
    testbed_destroy(&s);
}

int run_cost_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(still_scene_costs_the_same_with_5_000_objects_as_with_500_000),
        cmocka_unit_test(object_costs_at_most_160_and_32_bytes_at_any_size),
        cmocka_unit_test(only_what_changed_is_uploaded),
        cmocka_unit_test(frames_never_wait_for_a_gpu_that_is_two_frames_behind),
        cmocka_unit_test(work_follows_what_is_in_view_while_objects_wander),
        cmocka_unit_test(order_returns_for_a_host_that_never_ends_a_frame),
        cmocka_unit_test(context_reports_the_memory_that_it_holds),
        cmocka_unit_test(changing_a_scene_never_compiles_a_shader),
        cmocka_unit_test(model_that_no_object_can_have_changes_without_a_launch),
        cmocka_unit_test(most_frames_of_a_scene_that_stays_in_order_spend_nothing_on_upkeep),
    };
    return cmocka_run_group_tests_name("costs", tests, NULL, NULL);
}

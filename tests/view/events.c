/* Events. The judge checks that each continues from the last, and that none is lost. */
#include "view/suites.h"

#include <stdlib.h>

static testbed testbed_with_events(const test_model *model) {
    static const float bands[] = {10, 30, 80};
    return testbed_create_with(
        model, (wn_view_desc){.flags = WN_VIEW_EVENTS, .bands = bands, .band_count = 3});
}

static size_t events_of_frame(testbed *s) {
    testbed_look(s);
    return judge_check_events(s->judge);
}

static void assert_delivered(const testbed *s, uint32_t object, bool visible, uint8_t band) {
    assert_int_equal(s->judge->deliveries[object].visible, visible);
    assert_int_equal(s->judge->deliveries[object].band, band);
}

static void event_comes_for_each_change_of_visibility_or_band_and_no_other(void **state) {
    (void)state;
    const test_model model = model_with_levels((const float[]){5}, 1);
    testbed s = testbed_with_events(&model);
    assert_int_equal(events_of_frame(&s), 0);
    const uint32_t object = testbed_add(&s, placed(0, 0, 500));
    const struct {
        double z;
        bool changes, visible;
        uint8_t band;
    } steps[] = {{500, false, false, 3}, {-100, true, true, 3},  {-90, false, true, 3},
                 {-80.9, true, true, 2}, {-11.1, true, true, 1}, {-10.9, true, true, 0},
                 {0, false, true, 0},    {5, true, false, 0},    {20, true, false, 1},
                 {-100, true, true, 3},  {-300, true, false, 3} /* too small */};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        mirror_move(s.scene, object, placed(0, 0, steps[i].z));
        assert_int_equal(events_of_frame(&s), steps[i].changes);
        assert_delivered(&s, object, steps[i].visible, steps[i].band);
    }
    testbed_destroy(&s);
}

static void model_with_no_levels_draws_nothing_and_reports_visibility(void **state) {
    (void)state;
    testbed s = testbed_with_events(&(test_model){.radius = 1});
    const uint32_t trigger = testbed_add(&s, placed(0, 0, -20));
    assert_int_equal(events_of_frame(&s), 1);
    assert_int_equal(s.judge->stats.listed, 0);
    assert_delivered(&s, trigger, true, 1);
    testbed_destroy(&s);
}

static void object_that_a_budget_drops_is_not_visible(void **state) {
    (void)state;
    testbed s = testbed_with_events(NULL);
    testbed_add(&s, placed(0, 0, -5));
    const uint32_t smaller = testbed_add(&s, placed(0, 0, -20));
    assert_int_equal(events_of_frame(&s), 2);
    s.judge->options.max_objects = 1;
    assert_int_equal(events_of_frame(&s), 1);
    assert_delivered(&s, smaller, false, 1);
    testbed_destroy(&s);
}

static void removed_object_has_no_more_events_and_its_heir_starts_anew(void **state) {
    (void)state;
    testbed s = testbed_with_events(NULL);
    const uint32_t object = testbed_add(&s, placed(0, 0, -20));
    assert_int_equal(events_of_frame(&s), 1);
    mirror_move(s.scene, object, placed(0, 0, -5));
    testbed_look(&s); /* its event is on the way */
    mirror_remove(s.scene, 1, &object);
    assert_int_equal(judge_read_events(s.judge, true, 10), 0);

    testbed_add(&s, placed(0, 0, -5));
    assert_int_equal(events_of_frame(&s), 1);
    mirror_remove(s.scene, 1, &object);
    assert_int_equal(events_of_frame(&s), 0);
    testbed_destroy(&s);
}

static void new_generation_or_new_reservation_is_a_new_object(void **state) {
    (void)state;
    testbed s = testbed_with_events(NULL);
    const matrix ahead = placed(0, 0, -20);
    gpu_update update = {.count = 1, .models = &(uint32_t){0}, .transforms = ahead.m};
    for (int round = 0; round < 2; round++) {
        update.first_index = mirror_reserve(s.scene, 1);
        update.generations = NULL;
        mirror_update_gpu(s.scene, &update);
        assert_int_equal(events_of_frame(&s), 1);
        if (round == 1) {
            update.generations = &(uint32_t){0x10001};
            mirror_update_gpu(s.scene, &update);
            assert_int_equal(events_of_frame(&s), 1);
            mirror_update_gpu(s.scene, &update);
            assert_int_equal(events_of_frame(&s), 0);
        }
        mirror_release(s.scene, update.first_index);
    }
    testbed_destroy(&s);
}

static void slow_reader_never_stalls_and_loses_no_final_state(void **state) {
    (void)state;
    dice d = {1};
    testbed s = testbed_with_events(NULL);
    scatter(s.scene, &d, 30000, 100);
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    size_t taken = 0;
    for (int frame = 0; frame < 30; frame++) {
        churn(s.scene, &d, 300, 100, 0);
        s.camera = moved_to(s.camera, frame, 0, 0, 100 * frame, 0);
        judge_prepare(s.judge, &s.camera);
        taken += frame % 15 < 8 ? judge_read_events(s.judge, false, 100) : 0;
        fixture_end_frame();
    }
    assert_true(taken >= 1000);
    strict_forbid_waits(fixture_strict(), false);
    judge_check(s.judge);
    assert_true(judge_check_events(s.judge) > 10000);
    testbed_destroy(&s);
}

static void reader_that_never_waits_catches_up_with_a_still_scene(void **state) {
    (void)state;
    dice d = {2};
    testbed s = testbed_with_events(NULL);
    scatter(s.scene, &d, 30000, 70);
    strict_set_latency(fixture_strict(), 2);
    for (int frame = 0; frame < 30; frame++) {
        judge_prepare(s.judge, &s.camera);
        judge_read_events(s.judge, false, 30000);
        fixture_end_frame();
    }
    judge_check(s.judge);
    assert_int_equal(judge_check_events(s.judge), 0);

    wn_context_stats before = {.struct_size = sizeof before}, after = before;
    assert_ok(wn_context_read_stats(fixture_context(), &before));
    assert_int_equal(events_of_frame(&s), 0);
    assert_ok(wn_context_read_stats(fixture_context(), &after));
    assert_in_range(after.downloaded_bytes - before.downloaded_bytes, 0, 256);
    testbed_destroy(&s);
}

/* The last of the crowd's changes are still queued on the GPU when it is removed. */
static void removed_objects_have_no_events_however_far_behind_the_reader_is(void **state) {
    (void)state;
    dice d = {3};
    testbed s = testbed_with_events(NULL);
    scatter(s.scene, &d, 500, 70);
    uint32_t *objects = shuffled(&d, 500);
    strict_set_latency(fixture_strict(), 50);
    for (int frame = 0; frame < 16; frame++) {
        if (frame == 15) {
            mirror_remove(s.scene, 400, objects);
        }
        s.camera = moved_to(s.camera, 0, 0, 0, 40 * frame, 0);
        judge_prepare(s.judge, &s.camera);
    }
    judge_check(s.judge);
    assert_in_range(judge_check_events(s.judge), 1, 100);
    free(objects);
    testbed_destroy(&s);
}

static void trim_loses_no_event_and_no_history_of_the_objects_that_stay(void **state) {
    (void)state;
    enum { ALL = 8000, STAYING = 400 };
    dice d = {4};
    const test_model model = model_with_levels((const float[]){60, 30, 15}, 3);
    testbed s = testbed_with_events(&model);
    s.judge->options.lod_hysteresis = 0.4F;
    scatter(s.scene, &d, ALL, 70);
    strict_set_latency(fixture_strict(), 3);
    for (int frame = 0; frame < 3; frame++) {
        s.camera = moved_to(s.camera, 0, 0, 5 * frame, 10 * frame, 0);
        testbed_look(&s);
        judge_read_events(s.judge, frame == 0, 100);
    }
    const size_t before = strict_buffer_bytes(fixture_strict());
    for (uint32_t i = STAYING; i < ALL; i++) {
        mirror_remove(s.scene, 1, &i);
    }
    mirror_trim(s.scene);
    assert_true(before - strict_buffer_bytes(fixture_strict()) > (size_t)170 * (ALL - STAYING));

    /* Newcomers take the indices that changes on their way still name. */
    scatter(s.scene, &d, 2000, 70);
    s.camera = moved_to(s.camera, 0, 0, 15, 20, 0);
    assert_true(testbed_look(&s) > 200);
    assert_true(judge_check_events(s.judge) > 200);
    testbed_destroy(&s);
}

static void reading_events_names_each_bad_argument(void **state) {
    (void)state;
    testbed s = testbed_with_events(NULL), without = testbed_create(NULL);
    testbed_add(&s, placed(0, 0, -5));
    testbed_look(&s);
    wn_event event;
    size_t count = 0;
    wn_view *view = s.judge->view;
    assert_fails(wn_view_read_events(NULL, true, &event, 1, &count), WN_ERROR_ARGUMENT, "view");
    assert_fails(wn_view_read_events(view, true, NULL, 1, &count), WN_ERROR_ARGUMENT, "events");
    assert_fails(wn_view_read_events(view, true, &event, 1, NULL), WN_ERROR_ARGUMENT, "count");
    assert_fails(wn_view_read_events(without.judge->view, true, &event, 1, &count),
                 WN_ERROR_ARGUMENT, "WN_VIEW_EVENTS");
    assert_int_equal(judge_read_events(s.judge, true, 0), 0);
    assert_int_equal(judge_check_events(s.judge), 1);
    testbed_destroy(&s);
    testbed_destroy(&without);
}

int run_event_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(event_comes_for_each_change_of_visibility_or_band_and_no_other),
        cmocka_unit_test(model_with_no_levels_draws_nothing_and_reports_visibility),
        cmocka_unit_test(object_that_a_budget_drops_is_not_visible),
        cmocka_unit_test(removed_object_has_no_more_events_and_its_heir_starts_anew),
        cmocka_unit_test(new_generation_or_new_reservation_is_a_new_object),
        cmocka_unit_test(slow_reader_never_stalls_and_loses_no_final_state),
        cmocka_unit_test(reader_that_never_waits_catches_up_with_a_still_scene),
        cmocka_unit_test(removed_objects_have_no_events_however_far_behind_the_reader_is),
        cmocka_unit_test(trim_loses_no_event_and_no_history_of_the_objects_that_stay),
        cmocka_unit_test(reading_events_names_each_bad_argument),
    };
    return cmocka_run_group_tests_name("events", tests, NULL, NULL);
}

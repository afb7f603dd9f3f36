/* The upload ring, and proof that the strict layer would notice if the library were careless. */
#include "scene/suites.h"

static void busy_frame(testbed *s, dice *d) {
    const wn_object object = mirror_handle(s->scene, 0);
    const matrix transform = random_transform(d, 100);
    s->camera = random_camera(d, 100);
    const wn_camera camera = camera_desc(&s->camera);
    /* Not assert_ok, which would fail on the faults that are wanted here. */
    assert_int_equal(wn_objects_move(s->scene->scene, 1, &object, transform.m, 0), WN_OK);
    assert_int_equal(wn_view_prepare(s->judge->view, &camera, NULL), WN_OK);
    assert_int_equal(wn_frame_end(fixture_context()), WN_OK);
    strict_end_frame(fixture_strict());
}

static void layer_objects_when_a_barrier_is_taken_out(void **state) {
    (void)state;
    dice d = {1};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 100, 100);
    busy_frame(&s, &d);
    strict_take_counts(fixture_strict());
    busy_frame(&s, &d);
    const uint64_t barriers = strict_take_counts(fixture_strict()).barriers;
    assert_int_equal(strict_take_faults(fixture_strict()), 0);

    uint64_t missed = 0;
    for (uint32_t nth = 1; nth <= barriers; nth++) {
        strict_drop_barrier(fixture_strict(), nth);
        busy_frame(&s, &d);
        missed += strict_take_faults(fixture_strict()) == STRICT_BARRIER;
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    }
    /* The rest guard against what a host might have done, and this one did not. */
    assert_in_range(missed, barriers / 2, barriers);
    testbed_destroy(&s);
}

static void layer_objects_when_a_fence_is_taken_out(void **state) {
    (void)state;
    fixture_push(NULL);
    dice d = {2};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 100, 100);
    strict_set_latency(fixture_strict(), 6);
    unsigned faults = 0;
    for (uint32_t nth = 0; nth <= 4; nth++) {
        strict_drop_fence(fixture_strict(), nth);
        for (int frame = 0; frame < 8; frame++) {
            busy_frame(&s, &d);
        }
        faults |= strict_take_faults(fixture_strict());
        assert_true(nth > 0 || faults == 0);
    }
    assert_true(faults & STRICT_MAPPED);
    strict_ignore(fixture_strict(), STRICT_MAPPED);
    testbed_destroy(&s);
}

static void bursts_pass_through_a_small_ring_with_no_frame_end(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context = {.frames_in_flight = 2, .upload_bytes = 64U << 10U}});
    strict_set_latency(fixture_strict(), 1);
    dice d = {3};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 20000, 300);
    assert_true(testbed_look(&s) > 2000);
    const uint64_t bytes = strict_buffer_bytes(fixture_strict());
    for (int frame = 0; frame < 100; frame++) {
        mirror_move(s.scene, roll(&d, 20000), placed(0, 0, -10));
        const wn_camera camera = camera_desc(&s.camera);
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));
        s.judge->prepares++;
    }
    testbed_look(&s);
    assert_in_range(strict_buffer_bytes(fixture_strict()), 0, bytes);
    testbed_destroy(&s);
}

int run_ring_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layer_objects_when_a_barrier_is_taken_out),
        cmocka_unit_test(layer_objects_when_a_fence_is_taken_out),
        cmocka_unit_test(bursts_pass_through_a_small_ring_with_no_frame_end),
    };
    return cmocka_run_group_tests_name("ring", tests, NULL, NULL);
}

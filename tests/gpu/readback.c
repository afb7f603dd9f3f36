/* Readback rings on the one timeline of fences. */
#include "gpu/launches.h"

#include "gpu/readback.h"

static wn_readback ring_create(void) {
    wn_readback ring;
    assert_ok(wn_readback_create(fixture_context(), &ring, 4, "test"));
    return ring;
}

/* A kernel writes 42 times `number`. */
static void send(wn_readback *ring, uint32_t number) {
    wn_context *context = fixture_context();
    wn_launch launch = launch_of_126();
    launch.params = &number;
    launch.buffers[0].range = wn_readback_next_range(ring);
    wn_call_begin(context);
    assert_int_equal(launch_in_a_call(&launch), WN_OK);
    assert_ok(wn_call_end(context, __func__, wn_readback_commit(context, ring, number)));
}

static void assert_oldest_is(wn_readback *ring, bool wait, uint32_t number) {
    wn_arrival arrival;
    assert_ok(wn_readback_pop(fixture_context(), ring, wait, &arrival));
    assert_int_equal(arrival.tag, number);
    assert_int_equal(*(const uint32_t *)arrival.bytes, 42 * number);
}

static void rings_and_the_profiler_share_the_frames_fence(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = fixture_context();
    wn_readback rings[] = {ring_create(), ring_create(), ring_create()};
    assert_ok(wn_profiler_enable(context, true));
    fixture_end_frame();
    (void)strict_take_counts(fixture_strict());
    for (uint32_t i = 0; i < 3; i++) {
        send(&rings[i], i + 1);
        assert_int_equal(wn_readback_arrived(context, &rings[i], &(wn_arrival){0}), WN_NOT_READY);
    }
    fixture_end_frame();
    for (uint32_t i = 0; i < 3; i++) {
        assert_oldest_is(&rings[i], false, i + 1);
        wn_readback_destroy(context, &rings[i]);
    }
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_int_equal(counts.fences, 1);
    assert_int_equal(counts.barriers, 3 * 2); /* before and after each call's kernel */
}

static void host_gets_a_result_within_its_frame(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_readback ring = ring_create();
    fixture_end_frame();
    send(&ring, 1);
    assert_oldest_is(&ring, false, 1);
    strict_set_latency(fixture_strict(), 2);
    send(&ring, 2);
    assert_oldest_is(&ring, true, 2);
    wn_readback_destroy(fixture_context(), &ring);
}

/* So that after its own glFinish, the first poll succeeds on any driver. */
static void host_that_polls_within_frames_finds_the_fence_issued(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_readback ring = ring_create();
    for (uint32_t frame = 1; frame <= 6; frame++) {
        fixture_end_frame();
        (void)strict_take_counts(fixture_strict());
        send(&ring, frame);
        assert_int_equal(strict_take_counts(fixture_strict()).fences, frame >= 2 && frame <= 4);
        if (frame <= 3) {
            assert_oldest_is(&ring, false, frame);
        }
    }
    wn_readback_destroy(fixture_context(), &ring);
}

static void results_arrive_though_no_frame_ends(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = fixture_context();
    wn_readback ring = ring_create();
    wn_arrival arrival;
    send(&ring, 1);
    strict_end_frame(fixture_strict());
    assert_ok(wn_readback_arrived(context, &ring, &arrival));

    /* Nor does the ring clog for a host that ended one frame, and then no more. */
    fixture_end_frame();
    for (uint32_t number = 2; number <= 4; number++) {
        send(&ring, number);
    }
    assert_ok(wn_readback_arrived(context, &ring, &arrival));
    assert_int_equal(arrival.tag, 4);
    wn_readback_destroy(context, &ring);
}

/* More results than the ring has parts, and more fences than the timeline holds. */
static void lagging_gpu_still_delivers_the_oldest_and_the_newest(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_readback ring = ring_create();
    strict_set_latency(fixture_strict(), 200);
    for (uint32_t number = 1; number <= 200; number++) {
        send(&ring, number);
        strict_end_frame(fixture_strict());
    }
    assert_oldest_is(&ring, false, 1);
    assert_int_equal(wn_readback_pop(fixture_context(), &ring, false, &(wn_arrival){0}),
                     WN_NOT_READY);
    const uint32_t rest[] = {2, 3, 4, 200};
    for (size_t i = 0; i < WN_COUNT_OF(rest); i++) {
        assert_oldest_is(&ring, true, rest[i]);
    }
    wn_readback_destroy(fixture_context(), &ring);
}

int run_readback_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_and_the_profiler_share_the_frames_fence),
        cmocka_unit_test(host_gets_a_result_within_its_frame),
        cmocka_unit_test(host_that_polls_within_frames_finds_the_fence_issued),
        cmocka_unit_test(results_arrive_though_no_frame_ends),
        cmocka_unit_test(lagging_gpu_still_delivers_the_oldest_and_the_newest),
    };
    return cmocka_run_group_tests_name("readback", tests, NULL, NULL);
}

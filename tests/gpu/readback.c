/* Readback rings on the one timeline of fences. */
#include "gpu/launches.h"

#include "gpu/readback.h"

static wn_readback ring_create(void) {
    wn_readback ring;
    assert_ok(wn_readback_create(fixture_context(), &ring, 4, "test"));
    return ring;
}

static void push_with_one_fence_a_frame(void) {
    fixture_push(&(fixture_desc){.context.flags = WN_CONTEXT_ONE_FENCE_A_FRAME});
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
    push_with_one_fence_a_frame();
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
    push_with_one_fence_a_frame();
    wn_readback ring = ring_create();
    fixture_end_frame();
    send(&ring, 1);
    assert_oldest_is(&ring, false, 1);
    strict_set_latency(fixture_strict(), 2);
    send(&ring, 2);
    assert_oldest_is(&ring, true, 2);
    wn_readback_destroy(fixture_context(), &ring);
}

/* So that once the GPU has caught up, as after glFinish, the first poll succeeds. */
static void by_default_a_call_ends_with_one_fence_for_all_its_results(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = fixture_context();
    wn_readback rings[] = {ring_create(), ring_create()};
    strict_ignore(fixture_strict(), STRICT_STATE); /* only the outer call restores it */
    strict_set_latency(fixture_strict(), 1);
    for (uint32_t frame = 1; frame <= 3; frame++) {
        fixture_end_frame();
        (void)strict_take_counts(fixture_strict());
        wn_call_begin(context);
        send(&rings[0], frame);
        send(&rings[1], frame + 9);
        assert_ok(wn_call_end(context, __func__, WN_OK));
        assert_int_equal(strict_take_counts(fixture_strict()).fences, 1);
        strict_end_frame(fixture_strict());
        assert_oldest_is(&rings[0], false, frame);
        assert_oldest_is(&rings[1], false, frame + 9);
    }
    wn_readback_destroy(context, &rings[0]);
    wn_readback_destroy(context, &rings[1]);
}

static void results_arrive_though_no_frame_ends(void **state) {
    (void)state;
    push_with_one_fence_a_frame();
    wn_context *context = fixture_context();
    wn_readback ring = ring_create();
    wn_arrival arrival;
    for (uint32_t number = 1; number <= 3; number++) {
        send(&ring, number);
    }
    assert_ok(wn_readback_arrived(context, &ring, &arrival));
    assert_int_equal(arrival.tag, 3);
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
        cmocka_unit_test(by_default_a_call_ends_with_one_fence_for_all_its_results),
        cmocka_unit_test(results_arrive_though_no_frame_ends),
        cmocka_unit_test(lagging_gpu_still_delivers_the_oldest_and_the_newest),
    };
    return cmocka_run_group_tests_name("readback", tests, NULL, NULL);
}

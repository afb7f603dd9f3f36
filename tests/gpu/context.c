#include "gpu/suites.h"

#include "support/refusals.h"

#include <string.h>

static wn_context_desc plain_desc(void) {
    return (wn_context_desc){.struct_size = sizeof(wn_context_desc), .get_proc = fixture_get_proc};
}

static wn_context_stats stats_of(const wn_context *context) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(context, &stats));
    return stats;
}

static void ring_has_three_parts_and_frames_are_counted(void **state) {
    (void)state;
    fixture_push(NULL);
    for (int frame = 0; frame < 5; frame++) {
        fixture_end_frame();
    }
    const wn_context_stats stats = stats_of(fixture_context());
    assert_int_equal(stats.frames, 5);
    assert_int_equal(stats.ring_bytes, 3 * (8 << 20));
    assert_int_equal(stats.ring_bytes + stats.gpu_bytes, strict_buffer_bytes(fixture_strict()));
    assert_int_equal(stats.host_bytes, fixture_heap()->bytes);
}

static void frame_end_waits_only_for_a_gpu_that_is_a_whole_ring_behind(void **state) {
    (void)state;
    for (uint32_t parts = 1; parts <= 8; parts += 3) {
        fixture_push(
            &(fixture_desc){.context = {.frames_in_flight = parts, .upload_bytes = 65536}});
        for (uint32_t latency = parts - 1; latency <= parts; latency++) {
            strict_set_latency(fixture_strict(), latency);
            for (int frame = 0; frame < 20; frame++) {
                fixture_end_frame();
            }
            assert_int_equal(strict_take_counts(fixture_strict()).waits > 0, latency == parts);
        }
        fixture_pop();
    }
}

#define assert_refused(field, value, result, words)                                                \
    do {                                                                                           \
        wn_context_desc desc = plain_desc();                                                       \
        wn_context *context = NULL;                                                                \
        desc.field = (value);                                                                      \
        assert_fails(wn_context_create(&desc, &context), result, words);                           \
        assert_null(context);                                                                      \
    } while (0)

static wn_gl_proc no_functions(const char *name) {
    (void)name;
    return NULL;
}

static void context_names_each_bad_argument(void **state) {
    (void)state;
    assert_refused(struct_size, 0, WN_ERROR_ARGUMENT, "struct_size");
    assert_refused(get_proc, NULL, WN_ERROR_ARGUMENT, "get_proc");
    assert_refused(get_proc, no_functions, WN_ERROR_UNSUPPORTED, "OpenGL");
    assert_refused(allocator.user, state, WN_ERROR_ARGUMENT, "allocator");
    assert_refused(flags, 1U << 20U, WN_ERROR_ARGUMENT, "flags");
    assert_refused(frames_in_flight, 9, WN_ERROR_ARGUMENT, "frames_in_flight");
    assert_refused(first_binding, 5, WN_ERROR_LIMIT, "first_binding");
    assert_refused(first_binding, UINT32_MAX, WN_ERROR_LIMIT, "first_binding");
    assert_refused(reserved, 1, WN_ERROR_ARGUMENT, "reserved");
    assert_refused(program_folder, "", WN_ERROR_ARGUMENT, "program_folder");
    assert_refused(upload_bytes, 100, WN_ERROR_ARGUMENT, "upload_bytes");
    assert_refused(upload_bytes, SIZE_MAX, WN_ERROR_ARGUMENT, "upload_bytes");

    const wn_context_desc good = plain_desc();
    assert_fails(wn_context_create(NULL, &(wn_context *){NULL}), WN_ERROR_ARGUMENT, "desc");
    assert_fails(wn_context_create(&good, NULL), WN_ERROR_ARGUMENT, "context");
    assert_fails(wn_frame_end(NULL), WN_ERROR_ARGUMENT, "context");
    assert_fails(wn_context_read_stats(fixture_context(), NULL), WN_ERROR_ARGUMENT, "stats");
    wn_context_destroy(NULL);
}

static void descriptors_of_older_and_newer_hosts_are_understood(void **state) {
    (void)state;
    struct {
        wn_context_desc desc;
        uint64_t later_field;
    } host = {plain_desc(), 0};
    wn_context *context = NULL;

    host.desc.struct_size = sizeof host;
    assert_ok(wn_context_create(&host.desc, &context));
    wn_context_destroy(context);
    host.later_field = 1;
    assert_fails(wn_context_create(&host.desc, &context), WN_ERROR_ARGUMENT, "byte");

    host.desc.struct_size = offsetof(wn_context_desc, flags);
    host.desc.frames_in_flight = 99;
    assert_ok(wn_context_create(&host.desc, &context));
    wn_context_destroy(context);

    wn_context_stats older;
    memset(&older, 0xFF, sizeof older);
    older.struct_size = offsetof(wn_context_stats, host_bytes);
    assert_ok(wn_context_read_stats(fixture_context(), &older));
    assert_int_equal(older.ring_bytes, stats_of(fixture_context()).ring_bytes);
    assert_int_equal(older.host_bytes, UINT64_MAX);
}

static void fence_that_never_signals_is_a_device_error(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.frames_in_flight = 1});
    strict_hang(fixture_strict());
    assert_fails(wn_frame_end(fixture_context()), WN_ERROR_DEVICE, "fence");
}

static void lost_context_is_a_device_error(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.reports_resets = true;
    fixture_push(&(fixture_desc){.limits = &limits});
    wn_context *context = fixture_context();
    assert_ok(wn_profiler_enable(context, true));
    fixture_end_frame();
    strict_lose_context(fixture_strict());

    assert_ok(wn_profiler_begin(context, "pass"));
    assert_ok(wn_profiler_end(context));
    assert_fails(wn_frame_end(context), WN_ERROR_DEVICE, "lost");
    wn_profile profile = {.struct_size = sizeof profile};
    assert_fails(wn_profiler_read(context, false, &profile), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_profiler_read(context, true, &profile), WN_ERROR_DEVICE, "lost");
    const wn_context_desc desc = plain_desc();
    assert_fails(wn_context_create(&desc, &(wn_context *){NULL}), WN_ERROR_DEVICE, "lost");
}

static wn_result create_a_context(void) {
    wn_context_desc desc = plain_desc();
    desc.allocator = test_heap_allocator(fixture_heap());
    wn_context *context = NULL;
    const wn_result result = wn_context_create(&desc, &context);
    assert_int_equal(context != NULL, result == WN_OK);
    wn_context_destroy(context);
    return result;
}

/* A scope whose timers are refused is dropped, and a refused fence is waited out. */
static wn_result profile_a_frame(void) {
    wn_context *context = fixture_context();
    const wn_result result = wn_profiler_enable(context, true);
    for (int i = 0; i < 4; i++) {
        assert_ok(i < 2 ? wn_profiler_begin(context, "pass") : wn_profiler_end(context));
    }
    fixture_end_frame();
    wn_profile profile = {.struct_size = sizeof profile};
    assert_int_equal(wn_profiler_read(context, true, &profile), result ? WN_NOT_READY : WN_OK);
    assert_int_equal(profile.scope_count + profile.dropped, result ? 0 : 2);
    assert_ok(wn_profiler_enable(context, false));
    return result;
}

static void context_and_profiler_without_memory_leak_nothing(void **state) {
    (void)state;
    refuse_memory_in_turn((const attempt[]){create_a_context, profile_a_frame, NULL});
}

int run_context_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ring_has_three_parts_and_frames_are_counted),
        cmocka_unit_test(frame_end_waits_only_for_a_gpu_that_is_a_whole_ring_behind),
        cmocka_unit_test(context_names_each_bad_argument),
        cmocka_unit_test(descriptors_of_older_and_newer_hosts_are_understood),
        cmocka_unit_test(fence_that_never_signals_is_a_device_error),
        cmocka_unit_test(lost_context_is_a_device_error),
        cmocka_unit_test(context_and_profiler_without_memory_leak_nothing),
    };
    return cmocka_run_group_tests_name("context", tests, NULL, NULL);
}

/* The public profiler, on real work. */
#include <winnow/profiler.h>

#include <string.h>

#include "common/clock.h"
#include "support/fixture.h"

static const char slow_kernel[] = "#version 450\n"
                                  "layout(local_size_x = 64) in;\n"
                                  "layout(binding = 0) writeonly buffer B { float sums[]; };\n"
                                  "void main() {\n"
                                  "    float x = float(gl_GlobalInvocationID.x);\n"
                                  "    for (int i = 0; i < 200; i++) x = sin(x) + 1.0;\n"
                                  "    sums[gl_GlobalInvocationID.x] = x;\n"
                                  "}\n";

static wn_context *profiled_context(void) {
    wn_context *context = fixture_context();
    assert_ok(wn_profiler_enable(context, false));
    assert_ok(wn_profiler_enable(context, true));
    return context;
}

static wn_profile end_and_read(wn_context *context) {
    wn_profile profile = {.struct_size = sizeof profile};
    assert_ok(wn_frame_end(context));
    assert_ok(wn_profiler_read(context, true, &profile));
    return profile;
}

static void empty_scope(wn_context *context, const char *name) {
    assert_ok(wn_profiler_begin(context, name));
    assert_ok(wn_profiler_end(context));
}

static void scopes_nest_and_totals_add_up_to_the_frame(void **state) {
    (void)state;
    wn_context *context = profiled_context();
    char name[] = "outer";
    assert_ok(wn_profiler_begin(context, name));
    name[0] = '?';
    empty_scope(context, "inner");
    empty_scope(context, "inner");
    assert_ok(wn_profiler_end(context));
    empty_scope(context, "inner");
    const wn_profile profile = end_and_read(context);

    assert_int_equal(profile.frame, 1);
    assert_int_equal(profile.scope_count, 4);
    const wn_profile_scope *scopes = profile.scopes;
    assert_string_equal(scopes[0].name, "outer");
    assert_true(scopes[0].depth == 0 && scopes[2].depth == 1 && scopes[3].depth == 0);
    assert_int_equal(profile.gpu_ns, scopes[0].gpu_ns + scopes[3].gpu_ns);

    assert_int_equal(profile.total_count, 2);
    assert_string_equal(profile.totals[1].name, "inner");
    assert_int_equal(profile.totals[1].count, 3);
    assert_int_equal(profile.totals[0].gpu_ns,
                     scopes[0].gpu_ns - scopes[1].gpu_ns - scopes[2].gpu_ns);
    assert_int_equal(profile.totals[0].gpu_ns + profile.totals[1].gpu_ns, profile.gpu_ns);
}

/* Each row of groups repeats the first, so that a GPU can be kept busy with a small buffer. */
enum { ROW_GROUPS = 1024 };

/* Returns the share of the wall clock's time that the profiler gives to the kernel's scope. */
static double share_of_the_wall_clock(wn_context *context, GLuint groups, double *seconds) {
    const double start = demo_seconds();
    empty_scope(context, "before");
    assert_ok(wn_profiler_begin(context, "kernel"));
    glDispatchCompute(ROW_GROUPS, groups / ROW_GROUPS, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    assert_ok(wn_profiler_end(context));
    empty_scope(context, "after");
    const wn_profile profile = end_and_read(context);
    *seconds = demo_seconds() - start;
    return 1e-9 * (double)profile.totals[1].gpu_ns / *seconds;
}

/* With a framebuffer bound, since llvmpipe then puts timestamps off until it next draws. */
static void gpu_time_agrees_with_the_wall_clock(void **state) {
    (void)state;
    enum { MAX_GROUPS = 32768 * ROW_GROUPS };
    wn_context *context = profiled_context();
    const GLuint program = compute_program_create((const char *[]){slow_kernel, NULL});
    const GLuint sums = buffer_create(NULL, (size_t)ROW_GROUPS * 64 * sizeof(float));
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, 64);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 64);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClear(GL_COLOR_BUFFER_BIT);
    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, sums);

    /* A busy machine can delay any one frame, so it is enough that three agree. */
    GLuint groups = ROW_GROUPS;
    int agreements = 0;
    for (int frame = 0; frame < 60 && agreements < 3; frame++) {
        double seconds = 0.0;
        const double share = share_of_the_wall_clock(context, groups, &seconds);
        assert_true(share < 1.02);
        agreements += share > 0.8;
        groups *= seconds < 0.05 && groups < MAX_GROUPS ? 2 : 1;
    }
    assert_int_equal(agreements, 3);

    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteFramebuffers(1, &framebuffer);
    buffer_destroy(sums);
}

static void scopes_past_the_limit_are_counted_and_the_next_frame_is_whole(void **state) {
    (void)state;
    wn_context *context = profiled_context();
    for (int i = 0; i < WN_PROFILE_MAX_SCOPES + 3; i++) {
        assert_ok(wn_profiler_begin(context, "deep"));
    }
    for (int i = 0; i < WN_PROFILE_MAX_SCOPES + 3; i++) {
        assert_ok(wn_profiler_end(context));
    }
    wn_profile profile = end_and_read(context);
    assert_int_equal(profile.scope_count, WN_PROFILE_MAX_SCOPES);
    assert_int_equal(profile.dropped, 3);
    assert_int_equal(profile.totals[0].gpu_ns, profile.gpu_ns);

    for (int frame = 0; frame < 25; frame++) {
        assert_ok(wn_frame_end(context));
    }
    empty_scope(context, "next");
    profile = end_and_read(context);
    assert_true(profile.frame == 27 && profile.scope_count == 1 && profile.dropped == 0);
}

static void reading_a_gpu_that_lags_never_stalls(void **state) {
    (void)state;
    static const char *const names[] = {"even", "odd"};
    wn_context *context = profiled_context();
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);

    for (uint64_t frame = 1; frame <= 25; frame++) {
        empty_scope(context, names[frame % 2]);
        fixture_end_frame();
        wn_profile profile = {.struct_size = sizeof profile};
        const wn_result result = wn_profiler_read(context, false, &profile);
        if (frame == 1) {
            assert_int_equal(result, WN_NOT_READY);
        } else if (result != WN_NOT_READY || frame == 25) {
            assert_ok(result);
            assert_true(profile.age >= 1 && profile.frame + profile.age == frame);
            assert_string_equal(profile.scopes[0].name, names[profile.frame % 2]);
        }
    }
}

static void profiler_that_is_off_costs_nothing(void **state) {
    (void)state;
    wn_context *context = fixture_context();
    assert_ok(wn_profiler_enable(context, false));
    const size_t bytes = fixture_heap()->bytes;
    fixture_heap()->fail_countdown = 1;
    assert_fails(wn_profiler_enable(context, true), WN_ERROR_MEMORY, "wn_profiler_enable");
    empty_scope(profiled_context(), "pass");
    assert_ok(wn_profiler_enable(context, false));
    assert_int_equal(fixture_heap()->bytes, bytes);

    strict_take_counts(fixture_strict());
    empty_scope(context, "pass");
    wn_profile profile = {.struct_size = sizeof profile};
    assert_int_equal(wn_profiler_read(context, true, &profile), WN_NOT_READY);
    assert_int_equal(strict_take_counts(fixture_strict()).calls, 0);
}

static void gpu_that_hangs_is_an_error(void **state) {
    (void)state;
    fixture_push(NULL);
    wn_context *context = profiled_context();
    strict_hang(fixture_strict());
    empty_scope(context, "pass");
    assert_ok(wn_frame_end(context));
    wn_profile profile = {.struct_size = sizeof profile};
    assert_fails(wn_profiler_read(context, true, &profile), WN_ERROR_DEVICE, "wn_profiler_read");
}

static void query_buffer_of_the_host_is_left_alone(void **state) {
    (void)state;
    wn_context *context = profiled_context();
    uint64_t word = 7;
    const GLuint buffer = buffer_create(&word, sizeof word);
    glBindBuffer(GL_QUERY_BUFFER, buffer);
    empty_scope(context, "pass");
    assert_true(end_and_read(context).scopes[0].start_ns > 0);

    GLint bound = 0;
    glGetIntegerv(GL_QUERY_BUFFER_BINDING, &bound);
    assert_int_equal(bound, buffer);
    buffer_read(buffer, 0, sizeof word, &word);
    assert_int_equal(word, 7);
    buffer_destroy(buffer);
}

static void misuse_is_refused_whether_it_is_on_or_off(void **state) {
    (void)state;
    wn_context *context = profiled_context();
    char long_name[WN_PROFILE_NAME_SIZE + 1] = "";
    memset(long_name, 'x', WN_PROFILE_NAME_SIZE);
    wn_profile profile = {.struct_size = sizeof profile};

    for (int on = 1; on >= 0; on--) {
        assert_ok(wn_profiler_enable(context, on));
        assert_int_equal(wn_profiler_read(context, true, &profile), WN_NOT_READY);
        assert_fails(wn_profiler_read(context, true, NULL), WN_ERROR_ARGUMENT, "profile");
        assert_fails(wn_profiler_end(context), WN_ERROR_ARGUMENT, "no scope is open");
        assert_fails(wn_profiler_begin(context, NULL), WN_ERROR_ARGUMENT, "name is NULL");
        assert_fails(wn_profiler_begin(context, long_name), WN_ERROR_ARGUMENT, "32 bytes");

        assert_ok(wn_profiler_begin(context, long_name + 1));
        assert_fails(wn_frame_end(context), WN_ERROR_ARGUMENT, "lacks its wn_profiler_end");
        assert_fails(wn_profiler_enable(context, !on), WN_ERROR_ARGUMENT, "lacks its");
        assert_ok(wn_profiler_end(context));
        assert_ok(wn_frame_end(context));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scopes_nest_and_totals_add_up_to_the_frame),
        cmocka_unit_test(gpu_time_agrees_with_the_wall_clock),
        cmocka_unit_test(scopes_past_the_limit_are_counted_and_the_next_frame_is_whole),
        cmocka_unit_test(reading_a_gpu_that_lags_never_stalls),
        cmocka_unit_test(profiler_that_is_off_costs_nothing),
        cmocka_unit_test(gpu_that_hangs_is_an_error),
        cmocka_unit_test(query_buffer_of_the_host_is_left_alone),
        cmocka_unit_test(misuse_is_refused_whether_it_is_on_or_off),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}

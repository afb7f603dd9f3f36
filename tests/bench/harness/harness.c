/* The benchmark's harness, through small cases of the tests' own. */
#include <math.h>
#include <string.h>

#include <winnow/profiler.h>
#include <winnow/sort.h>

#include "harness/call_counter.h"
#include "harness/search.h"
#include "harness/session.h"
#include "plain/contest.h"
#include "report/report.h"
#include "report/trace.h"
#include "support/fixture.h"

static const bench_settings usual = {.budget_ms = 6.0, .moving_share = -1.0, .quiet = true};

static cJSON *run(bool (*body)(bench *b), const bench_settings *settings, cJSON *trace,
                  demo_error *error) {
    const bench_case test_case = {"trial", "a case of the tests", body, false};
    return bench_run_case(&(bench_session_desc){.bench_case = &test_case,
                                                .settings = settings,
                                                .get_proc = fixture_get_proc,
                                                .trace = trace},
                          error);
}

/* Takes the result. */
static bool passes(cJSON *result, bool budget, demo_error *error) {
    cJSON *report = report_create(&(report_origin){.renderer = "", .driver = ""});
    cJSON_AddItemToArray(json_member(report, "cases"), result);
    const bool passed = report_passes(report, budget, error);
    cJSON_Delete(report);
    return passed;
}

static void summary_gives_order_statistics_and_skips_gaps(void **state) {
    (void)state;
    double values[202] = {NAN};
    for (int i = 1; i <= 201; i++) {
        values[i] = (i * 100) % 201 + 1; /* 1 to 201, shuffled */
    }
    const bench_summary summary = bench_summarize(values, 202, values);
    assert_true(summary.median == 101.0 && summary.p99 == 199.0 && summary.worst == 201.0);
    assert_true(fabs(summary.noise - 50.0 / 101.0) < 1e-12);
    assert_true(isnan(bench_summarize(values, 0, values).median));
}

typedef struct runner {
    char letter;
    char *log;
} runner;

static bool log_letter(void *user, uint32_t frame) {
    (void)frame;
    const runner *self = user;
    self->log[strlen(self->log)] = self->letter;
    return true;
}

static bool race_of_three(bench *b) {
    char log[64] = "";
    runner runners[] = {{'a', log}, {'b', log}, {'c', log}, {' ', log}};
    const bench_rival rivals[] = {
        {.name = "a", .frame = log_letter, .user = &runners[0]},
        {.name = "b", .frame = log_letter, .user = &runners[1], .cpu_only = true},
        {.name = "slow", .frame = log_letter, .user = &runners[2], .every = 3}};
    const bench_race_desc race = {.rivals = rivals,
                                  .rival_count = 3,
                                  .after = log_letter,
                                  .user = &runners[3],
                                  .warm_up = 2,
                                  .frames = 4};
    const bool ok = bench_race(b, &race);
    assert_string_equal(log, "abc ba cab ab ba cba ");
    return ok;
}

static void rivals_take_turns_and_warm_up_is_not_counted(void **state) {
    (void)state;
    demo_error error;
    cJSON *result = run(race_of_three, &usual, NULL, &error);
    assert_int_equal(cJSON_GetArraySize(json_member(result, "frames_ms")), 4);
    assert_true(json_number(json_member(result, "baselines"), "slow") > 0.0);
    assert_true(json_number(json_find(result, "figures", "dispatches"), "value") == 0.0);

    /* Only a rival that calls OpenGL has a time between timestamps. */
    assert_true(json_number(json_member(result, "gpu_baselines"), "slow") >= 0.0);
    assert_non_null(json_member(json_member(result, "gpu_ratios"), "slow"));
    assert_null(json_member(json_member(result, "gpu_baselines"), "b"));
    cJSON_Delete(result);
}

static bool known_times(bench *b) {
    const double ours[] = {1, 2, 4, 8, 10};
    const double theirs[] = {3, 6, 40, 24, 10};
    bench_samples(b, "ours", ours, 5);
    bench_samples(b, "theirs", theirs, 5);
    bench_target_faster(b, "theirs", 3.0);
    bench_target_at_most(b, "bytes", 11, 10, "");
    bench_target_faster(b, "nobody", 1.0);
    return true;
}

static void ratio_is_taken_frame_by_frame_and_a_missed_target_is_no_failure(void **state) {
    (void)state;
    demo_error error;
    cJSON *result = run(known_times, &usual, NULL, &error);
    assert_true(json_number(result, "median_ms") == 4.0 && json_number(result, "p99_ms") == 10.0);
    assert_true(json_number(json_member(result, "baselines"), "theirs") == 10.0);

    const cJSON *faster = json_find(result, "targets", "faster than theirs");
    assert_true(json_number(faster, "value") == 3.0 && json_flag(faster, "met"));
    assert_true(cJSON_IsFalse(json_member(json_find(result, "targets", "bytes"), "met")));
    assert_false(json_flag(json_find(result, "targets", "faster than nobody"), "met"));
    assert_true(passes(result, true, &error));
}

static void budget_is_held_against_the_99th_percentile(void **state) {
    (void)state;
    demo_error error;
    bench_settings settings = usual;
    settings.budget_given = true;
    assert_false(passes(run(known_times, &settings, NULL, &error), true, &error));
    assert_string_equal(error.text,
                        "trial: its 99th percentile, 10 ms, is over the budget of 6 ms");
    settings.budget_ms = 10.0;
    assert_true(passes(run(known_times, &settings, NULL, &error), true, &error));
}

static bool disagreeing(bench *b) {
    bench_agree(b, "the same picture", false);
    return known_times(b);
}

static bool failing_twice(bench *b) {
    bench_kernel(b, "broken", "#version 450\nnonsense");
    return bench_fail(b, "a later cause");
}

static bool timing_nothing(bench *b) {
    return bench_alloc(b, 1, 1) != NULL;
}

static void each_failure_is_named(void **state) {
    (void)state;
    demo_error error;
    assert_false(passes(run(disagreeing, &usual, NULL, &error), false, &error));
    assert_string_equal(error.text, "trial: a check failed: the same picture");
    strict_ignore(fixture_strict(), STRICT_DEBUG);
    assert_null(run(failing_twice, &usual, NULL, &error));
    assert_non_null(strstr(error.text, "trial: the kernel broken did not compile"));
    assert_null(run(timing_nothing, &usual, NULL, &error));
    assert_string_equal(error.text, "trial: it timed nothing");
}

static bool open_scopes(void *user, uint32_t frame) {
    wn_context *context = user;
    assert_ok(wn_profiler_begin(context, "simulation"));
    assert_ok(wn_profiler_begin(context, "inside it"));
    assert_ok(wn_profiler_end(context));
    assert_ok(wn_profiler_end(context));
    assert_ok(wn_profiler_begin(context, frame % 2 ? "odd" : "even"));
    assert_ok(wn_profiler_begin(context, "sort"));
    assert_ok(wn_profiler_end(context));
    assert_ok(wn_profiler_end(context));
    return true;
}

static bool with_scopes(bench *b) {
    const bench_rival rival = {.name = "host", .frame = open_scopes, .user = bench_context(b)};
    return bench_race(b, &(bench_race_desc){.rivals = &rival,
                                            .rival_count = 1,
                                            .warm_up = 2,
                                            .frames = 2,
                                            .profiled = true,
                                            .scope_apart = "simulation"});
}

static void scopes_reach_the_report_and_the_trace(void **state) {
    (void)state;
    demo_error error;
    cJSON *trace = trace_create();
    cJSON *result = run(with_scopes, &usual, trace, &error);
    assert_true(json_flag(json_find(result, "stages", "simulation"), "apart"));
    assert_null(json_find(result, "stages", "inside it"));
    assert_null(json_find(result, "stages", "sort"));
    assert_true(json_first(json_find(result, "stages", "odd"), "frames_ms")->valuedouble == 0.0);

    const cJSON *outer = json_find(trace, "traceEvents", "simulation");
    const cJSON *inner = json_find(trace, "traceEvents", "inside it");
    assert_string_equal(json_text(inner, "ph"), "X");
    assert_true(json_number(inner, "ts") >= json_number(outer, "ts"));
    assert_true(json_number(inner, "ts") + json_number(inner, "dur") <=
                json_number(outer, "ts") + json_number(outer, "dur"));
    assert_true(json_number(json_find(trace, "traceEvents", "host"), "tid") == TRACE_CPU);
    cJSON_Delete(result);
    cJSON_Delete(trace);
}

static uint32_t calls_starting(const call_counts *counts, const char *prefix) {
    return call_total(counts, (const char *const[]){prefix, NULL});
}

static void counter_sees_the_calls_of_the_library_and_of_the_program(void **state) {
    (void)state;
    call_counter_start(strict_host_proc, true);
    wn_context *context;
    wn_context_desc desc = {.struct_size = sizeof desc, .get_proc = call_counter_get_proc};
    assert_ok(wn_context_create(&desc, &context));
    wn_sort_desc sort = {.struct_size = sizeof sort, .count = 100000};
    glCreateBuffers(1, &sort.keys.name);
    glNamedBufferStorage(sort.keys.name, 4 * (GLsizeiptr)sort.count, NULL, 0);
    assert_ok(wn_sort(context, &sort));

    call_counts counts;
    call_counter_take(&counts);
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(context, &stats));
    assert_true(stats.dispatches > 0);
    assert_int_equal(calls_starting(&counts, "glDispatchCompute"), stats.dispatches);
    assert_int_equal(calls_starting(&counts, "glMemoryBarrier"), stats.barriers);

    assert_true(glIsBuffer(sort.keys.name));
    glDrawArrays(GL_TRIANGLES, 0, -1); /* an error, if it reached the driver */
    assert_int_equal(glGetError(), GL_NO_ERROR);
    call_counter_take(&counts);
    assert_int_equal(calls_starting(&counts, "gl"), 3);
    assert_int_equal(counts.of[CALL_DrawArrays], 1);
    assert_string_equal(call_name(CALL_DrawArrays), "glDrawArrays");

    glDeleteBuffers(1, &sort.keys.name);
    wn_context_destroy(context);
    call_counter_stop();
}

typedef struct capacity {
    uint32_t size, probes;
} capacity;

static bool fits_capacity(void *user, uint32_t size, bool *fits) {
    capacity *known = user;
    known->probes++;
    *fits = size <= known->size;
    return true;
}

static void search_ends_within_a_tenth_of_any_limit(void **state) {
    (void)state;
    for (uint32_t size = 500; size < 20000000; size += size / 7) {
        capacity known = {.size = size};
        const bench_search search = {500000, 1000, 5000000, fits_capacity, &known};
        uint32_t limit = 1;
        assert_true(bench_find_limit(&search, &limit));
        if (size < search.least || size >= search.most) {
            assert_int_equal(limit, size < search.least ? 0 : search.most);
        } else {
            assert_in_range(limit, (uint32_t)(size / 1.1), size);
        }
        assert_in_range(known.probes, 1, 10);
    }
}

static uint64_t differences_after(contest *c, const bench_rival *rival) {
    c->differences = 0;
    assert_true(rival->frame(rival->user, 0));
    assert_true(contest_check(c));
    return c->differences;
}

static bool contest_with_faults(bench *b) {
    contest c;
    const contest_desc desc = {.plain = {.objects = 5000, .moving_share = 0.2}};
    assert_true(contest_create(b, &desc, &c));
    assert_true(contest_run(&c, (bench_race_desc){.warm_up = 1, .frames = 3}, NULL));
    assert_int_equal(c.differences, 0);
    assert_in_range(c.listed, 250, 350);

    viewpoint *view = c.world->views;
    view->eye[3] *= 0.1f; /* other levels */
    assert_true(differences_after(&c, &c.rivals[3]) > 0);
    view->eye[3] *= 10.0f;
    assert_int_equal(differences_after(&c, &c.rivals[3]), 0);
    view->planes[0][3] -= 5.0f; /* fewer objects */
    assert_true(differences_after(&c, &c.rivals[1]) > 0);
    return true;
}

static void baselines_agree_with_winnow_and_a_difference_is_noticed(void **state) {
    (void)state;
    demo_error error;
    cJSON *result = run(contest_with_faults, &usual, NULL, &error);
    assert_non_null(result);
    assert_true(passes(result, false, &error));
}

static bool streaming_contest(bench *b) {
    contest c;
    const contest_desc desc = {.plain = {.objects = 5000, .change = PLAIN_STREAMS},
                               .baselines_every = 2};
    return contest_create(b, &desc, &c) &&
           contest_run(&c, (bench_race_desc){.warm_up = 2, .frames = 12}, NULL);
}

static void baselines_still_agree_after_winnow_has_run_on_alone(void **state) {
    (void)state;
    demo_error error;
    bench_settings settings = usual;
    settings.queued = settings.stages = true;
    cJSON *result = run(streaming_contest, &settings, NULL, &error);
    assert_non_null(json_first(json_member(result, "queued"), "stages"));
    assert_true(passes(result, false, &error));
}

static bool withholding(bench *b) {
    bench_judge_budget(b);
    bench_state_summary(b, "%600s", "\xC3\xA9");
    bench_withhold_verdict(b, "%s was hardly drawn.", "The level");
    return known_times(b);
}

static void withheld_verdict_is_never_given_and_fails_a_budget(void **state) {
    (void)state;
    demo_error error;
    bench_settings settings = usual;
    settings.budget_given = true;
    settings.budget_ms = 100.0;
    cJSON *result = run(withholding, &settings, NULL, &error);
    assert_null(json_member(result, "budget"));
    assert_string_equal(json_text(result, "summary") + 598, "\xC3\xA9");
    assert_true(passes(cJSON_Duplicate(result, true), false, &error));
    assert_false(passes(result, true, &error));
    assert_string_equal(error.text, "trial: The level was hardly drawn.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summary_gives_order_statistics_and_skips_gaps),
        cmocka_unit_test(rivals_take_turns_and_warm_up_is_not_counted),
        cmocka_unit_test(ratio_is_taken_frame_by_frame_and_a_missed_target_is_no_failure),
        cmocka_unit_test(budget_is_held_against_the_99th_percentile),
        cmocka_unit_test(each_failure_is_named),
        cmocka_unit_test(scopes_reach_the_report_and_the_trace),
        cmocka_unit_test(counter_sees_the_calls_of_the_library_and_of_the_program),
        cmocka_unit_test(search_ends_within_a_tenth_of_any_limit),
        cmocka_unit_test(baselines_agree_with_winnow_and_a_difference_is_noticed),
        cmocka_unit_test(baselines_still_agree_after_winnow_has_run_on_alone),
        cmocka_unit_test(withheld_verdict_is_never_given_and_fails_a_budget),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}

/* The benchmark's times on hardware, against a simulated GPU whose costs are known. */
#include <math.h>
#include <string.h>

#include <winnow/profiler.h>

#include "harness/session.h"
#include "report/report.h"
#include "report/trace.h"
#include "simulated_gpu.h"

enum { WARM_UP = 4, FRAMES = 40, MOST_RIVALS = 4 };

static const simulated_desc usual_gpu = {
    .submit_latency_ms = 0.3, .wake_latency_ms = 0.1, .ramp_ms = 600};

/* The harness's own calls add a few microseconds to the CPU's part. */
static const double gpu_error = 0.01, cpu_error = 0.05;

static void check_near(double value, double known, double error, int line) {
    if (!(fabs(value - known) <= error * known))
        fail_msg("line %d: %g is not within %g%% of %g", line, value, 100.0 * error, known);
}
#define assert_near(value, known, error) check_near(value, known, error, __LINE__)

typedef struct cost {
    double cpu_ms, gpu_ms;
} cost;

/* A rival whose costs are known. */
typedef struct load {
    const char *name;
    cost frame;
    double growth;       /* frame n costs the GPU 1 + n * growth times as much */
    double later_cpu_ms; /* more on the CPU, once the warm-up is over */
    double apart_ms;     /* more on the GPU, in the scope "simulation" */
    cost before;         /* untimed */
    uint32_t settling;   /* untimed frames of its own, ahead of each timed one */
    bool reads_back;     /* it waits for the GPU in the middle of its frame */
    uint32_t every;
    bool cpu_only, cpu_bound;

    wn_context *context;
    uint32_t frames_run;
    simulated_counts at_first_frame, at_last_frame; /* of the timed ones in the latest pass */
} load;

typedef struct trial {
    simulated_desc gpu;
    load loads[MOST_RIVALS];
    double shared_before_ms; /* on the CPU */
    bool profiled;
    double budget_ms;
    cJSON *trace;
    bool (*instead_of_race)(bench *b, const bench_race_desc *desc);
    uint32_t checks;
} trial;

static trial *current; /* a case is given no pointer of its caller's */

static void spend_in_scope(const load *self, const char *scope, double cpu_ms, double gpu_ms) {
    assert_ok(wn_profiler_begin(self->context, scope));
    simulated_work(cpu_ms, gpu_ms);
    assert_ok(wn_profiler_end(self->context));
}

/* It flushes halfway, as a driver may, so a GPU that keeps up is left waiting for the rest. */
static bool run_load(void *user, uint32_t frame) {
    load *self = user;
    self->frames_run++;
    if (frame == WARM_UP)
        self->at_first_frame = simulated_read_counts();
    self->at_last_frame = simulated_read_counts();
    const double gpu_ms = self->frame.gpu_ms * (1.0 + frame * self->growth);
    if (self->cpu_only) {
        simulated_work(self->frame.cpu_ms, 0.0);
        return true;
    }
    simulated_work(frame < WARM_UP ? 0.0 : self->later_cpu_ms, 0.0);
    if (self->apart_ms > 0.0)
        spend_in_scope(self, "simulation", 0.0, self->apart_ms);
    spend_in_scope(self, "cull", self->frame.cpu_ms / 2, 0.25 * gpu_ms);
    if (self->reads_back)
        glFinish();
    glFlush();
    spend_in_scope(self, "draw", self->frame.cpu_ms / 2, 0.75 * gpu_ms);
    return wn_frame_end(self->context) == WN_OK;
}

static bool prepare_load(void *user, uint32_t frame) {
    (void)frame;
    const load *self = user;
    simulated_work(self->before.cpu_ms, self->before.gpu_ms);
    for (uint32_t i = 0; i < self->settling; i++) {
        spend_in_scope(self, "settling", self->frame.cpu_ms, 2 * self->frame.gpu_ms);
        assert_ok(wn_frame_end(self->context));
    }
    return true;
}

static bool move_world(void *user, uint32_t frame) {
    (void)frame;
    simulated_work(((const trial *)user)->shared_before_ms, 0.0);
    return true;
}

static bool check_results(void *user, uint32_t frame) {
    (void)frame;
    ((trial *)user)->checks++;
    glFinish();
    return true;
}

static bool race_loads(bench *b) {
    bench_rival rivals[MOST_RIVALS];
    size_t count = 0;
    for (; count < MOST_RIVALS && current->loads[count].name; count++) {
        load *self = &current->loads[count];
        self->context = bench_context(b);
        const bool prepares = self->settling > 0 || self->before.gpu_ms > 0.0;
        rivals[count] = (bench_rival){.name = self->name,
                                      .before = prepares ? prepare_load : NULL,
                                      .frame = run_load,
                                      .user = self,
                                      .context = self->context,
                                      .every = self->every,
                                      .cpu_only = self->cpu_only,
                                      .cpu_bound = self->cpu_bound};
    }
    const bench_race_desc desc = {.rivals = rivals,
                                  .rival_count = count,
                                  .before = current->shared_before_ms > 0.0 ? move_world : NULL,
                                  .after = check_results,
                                  .user = current,
                                  .warm_up = WARM_UP,
                                  .frames = FRAMES,
                                  .profiled = current->profiled,
                                  .scope_apart = "simulation"};
    if (current->instead_of_race)
        return current->instead_of_race(b, &desc) && bench_samples(b, "none", &(double){1.0}, 1);
    const bool ok = bench_race(b, &desc);
    if (count > 1)
        bench_target_faster(b, rivals[1].name, 9.0);
    return ok;
}

static cJSON *run(trial *t) {
    const bench_settings settings = {.budget_ms = t->budget_ms > 0.0 ? t->budget_ms : 6.0,
                                     .budget_given = true,
                                     .moving_share = -1.0,
                                     .quiet = true};
    const bench_case test_case = {"trial", "a case of the tests", race_loads, false};
    demo_error error = {""};
    current = t;
    simulated_start(t->gpu.submit_latency_ms > 0.0 ? &t->gpu : &usual_gpu);
    cJSON *result = bench_run_case(&(bench_session_desc){.bench_case = &test_case,
                                                         .settings = &settings,
                                                         .get_proc = simulated_get_proc,
                                                         .trace = t->trace},
                                   &error);
    simulated_stop();
    current = NULL;
    assert_string_equal(error.text, "");
    return result;
}

static double queued_number(const cJSON *result, const char *part, const char *key) {
    const cJSON *queued = json_member(result, "queued");
    return json_number(part ? json_member(queued, part) : queued, key);
}

static double ratio_in(const cJSON *times, const char *rival) {
    return json_number(json_member(json_member(times, "ratios"), rival), "median");
}

static cJSON *report_of(const cJSON *result) {
    cJSON *report = report_create(&(report_origin){.renderer = "", .driver = ""});
    cJSON_AddItemToArray(json_member(report, "cases"), cJSON_Duplicate(result, true));
    return report;
}

static void short_frame_is_lost_when_idle_and_found_when_queued(void **state) {
    (void)state;
    trial t = {.loads = {{"winnow", {0.2, 0.1}}, {"classic", {0.05, 1.0}}}};
    cJSON *result = run(&t);
    assert_true(json_number(result, "median_ms") > 7 * 0.1);
    assert_true(json_number(json_find(result, "figures", "GPU time"), "value") > 3 * 0.1);
    assert_true(ratio_in(result, "classic") < 4.0);

    assert_near(queued_number(result, NULL, "median_ms"), 0.1, gpu_error);
    assert_near(queued_number(result, NULL, "worst_ms"), 0.1, gpu_error);
    assert_near(queued_number(result, "baselines", "classic"), 1.0, gpu_error);
    assert_near(ratio_in(json_member(result, "queued"), "classic"), 10.0, gpu_error);
    assert_true(json_flag(json_find(result, "targets", "faster than classic"), "met"));
    assert_true(queued_number(result, NULL, "starved") == 0.0);

    /* A game would be limited by the CPU. */
    assert_near(queued_number(result, NULL, "cpu_ms"), 0.2, cpu_error);
    assert_near(queued_number(result, "in_flight", "median_ms"), 0.2, cpu_error);
    assert_int_equal(t.checks, WARM_UP + FRAMES);
    cJSON_Delete(result);
}

static void known_costs_are_found_on_any_driver(void **state) {
    (void)state;
    static const cost costs[] = {{0.3, 0.01}, {1.0, 5.0}, {9.0, 2.0}, {3.0, 40.0}, {30.0, 0.5}};
    static const simulated_desc gpus[] = {{0.02, 0.01, 0, false}, {0.6, 0.3, 900, false}};
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++) {
        for (size_t j = 0; j < sizeof gpus / sizeof *gpus; j++) {
            trial t = {.gpu = gpus[j], .loads = {{"winnow", costs[i]}}};
            cJSON *result = run(&t);
            assert_near(queued_number(result, NULL, "median_ms"), costs[i].gpu_ms, gpu_error);
            assert_near(queued_number(result, NULL, "p99_ms"), costs[i].gpu_ms, gpu_error);
            assert_near(queued_number(result, NULL, "cpu_ms"), costs[i].cpu_ms, cpu_error);
            assert_near(queued_number(result, "in_flight", "median_ms"),
                        fmax(costs[i].cpu_ms, costs[i].gpu_ms), cpu_error);
            assert_true(queued_number(result, NULL, "starved") == 0.0);
            cJSON_Delete(result);
        }
    }
}

static bool time_once(bench *b, const bench_race_desc *desc) {
    double ms[FRAMES];
    return bench_time(b, desc, ms);
}

static void gpu_never_idles_and_nothing_stalls_between_timed_frames(void **state) {
    (void)state;
    trial queued = {.loads = {{"winnow", {0.2, 0.1}, .before = {0.1, 0.1}}},
                    .shared_before_ms = 3.0,
                    .profiled = true,
                    .instead_of_race = time_once};
    trial in_flight = {.loads = {{"winnow", {1.0, 5.0}}}, .profiled = true};
    cJSON_Delete(run(&queued));
    cJSON_Delete(run(&in_flight));
    const load *loads[] = {queued.loads, in_flight.loads};
    for (size_t i = 0; i < 2; i++) {
        assert_true(loads[i]->at_last_frame.idle_ms == loads[i]->at_first_frame.idle_ms);
        assert_int_equal(loads[i]->at_last_frame.stalls, loads[i]->at_first_frame.stalls);
    }
}

static void warm_up_lasts_until_the_clock_settles_and_is_bounded(void **state) {
    (void)state;
    static const struct {
        double ramp_ms;
        bool throttles;
        unsigned least_ms, most_ms;
    } rows[] = {{0, false, 300, 350}, {1200, false, 1200, 1600}, {0, true, 2000, 2150}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        trial t = {.gpu = {0.3, 0.1, rows[i].ramp_ms, rows[i].throttles},
                   .loads = {{"winnow", {0.2, 0.1}}}};
        cJSON *result = run(&t);
        const cJSON *warm_up = json_member(json_member(result, "queued"), "warm_up");
        assert_in_range(json_number(warm_up, "ms"), rows[i].least_ms, rows[i].most_ms);
        assert_int_equal(json_flag(warm_up, "settled"), !rows[i].throttles);
        assert_int_equal(t.loads->frames_run,
                         json_number(warm_up, "frames") + 2 * WARM_UP + 3 * FRAMES);
        cJSON_Delete(result);
    }
}

static void each_frame_keeps_its_own_stages_and_untimed_frames_are_left_out(void **state) {
    (void)state;
    trial t = {.loads = {{"winnow", {0.5, 2.0}, .growth = 0.05, .apart_ms = 1.5, .settling = 3}},
               .profiled = true};
    cJSON *result = run(&t);
    const cJSON *queued = json_member(result, "queued");
    const cJSON *whole = json_first(queued, "frames_ms");
    const cJSON *draw = json_first(json_find(queued, "stages", "draw"), "frames_ms");
    for (int i = 0; i < FRAMES; i++, whole = whole->next, draw = draw->next) {
        const double known_ms = 2.0 * (1.0 + 0.05 * (WARM_UP + i));
        assert_near(whole->valuedouble, known_ms, gpu_error);
        assert_near(draw->valuedouble, 0.75 * known_ms, gpu_error);
    }
    assert_near(json_number(json_find(queued, "stages", "simulation"), "p99_ms"), 1.5, gpu_error);
    assert_null(json_find(queued, "stages", "settling"));
    assert_near(json_number(queued, "cpu_ms"), 0.5, cpu_error);
    assert_near(queued_number(result, "in_flight", "median_ms"),
                json_number(queued, "median_ms") + 1.5, cpu_error);
    cJSON_Delete(result);
}

static void untimed_steps_are_not_counted_in_flight(void **state) {
    (void)state;
    static const cost costs[] = {{0.4, 0.1}, {0.4, 2.0}, {0.4, 8.0}};
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++) {
        trial t = {.gpu = {0.3, 0.1, 0, false},
                   .loads = {{"winnow", costs[i], .before = {0.5, 0.3}}},
                   .shared_before_ms = 3.0};
        cJSON *result = run(&t);
        assert_near(queued_number(result, NULL, "p99_ms"), costs[i].gpu_ms, gpu_error);
        assert_near(queued_number(result, "in_flight", "median_ms"),
                    fmax(costs[i].cpu_ms, costs[i].gpu_ms), cpu_error);
        cJSON_Delete(result);
    }
}

static void baseline_on_the_cpu_is_set_against_the_subjects_cpu_time_too(void **state) {
    (void)state;
    trial t = {.loads = {{"winnow", {0.4, 0.1}},
                         {"slow", {0.1, 3.0}, .every = 10},
                         {"qsort", {20.0, 0.0}, .cpu_only = true},
                         {"loop", {4.0, 0.02}, .cpu_bound = true}}};
    cJSON *result = run(&t);
    const cJSON *queued = json_member(result, "queued");
    assert_near(ratio_in(queued, "slow"), 30.0, gpu_error);
    assert_near(queued_number(result, "baselines", "qsort"), 20.0, cpu_error);
    assert_near(ratio_in(queued, "qsort"), 50.0, cpu_error);
    assert_near(ratio_in(queued, "loop"), 10.0, cpu_error);
    assert_int_equal(t.loads[1].frames_run, 2 * (1 + FRAMES / 10));
    assert_int_equal(t.loads[2].frames_run, WARM_UP + FRAMES);
    assert_int_equal(t.loads[3].frames_run, WARM_UP + FRAMES);
    cJSON_Delete(result);

    result = run(&(trial){.loads = {{"winnow", {1.0, 0.0}, .cpu_only = true}}});
    assert_null(json_member(result, "queued"));
    assert_string_equal(json_text(json_member(result, "budget"), "method"), "idle");
    cJSON_Delete(result);
}

static void frame_that_waits_for_the_gpu_is_said_to_starve_it(void **state) {
    (void)state;
    cJSON *result = run(&(trial){.loads = {{"winnow", {1.0, 2.0}, .reads_back = true}}});
    assert_true(queued_number(result, NULL, "starved") == 1.0);
    assert_true(queued_number(result, NULL, "median_ms") > 2.0);
    /* It waits for its own first half, and for no more than the least ballast. */
    assert_true(queued_number(result, NULL, "cpu_ms") < 1.0 + 0.5 + 1.5);
    assert_true(json_flag(json_member(result, "budget"), "met"));
    cJSON_Delete(result);
}

static void ballast_follows_a_cpu_that_slows_down(void **state) {
    (void)state;
    cJSON *result = run(&(trial){.loads = {{"winnow", {0.2, 1.0}, .later_cpu_ms = 12.0}}});
    assert_in_range(FRAMES * queued_number(result, NULL, "starved"), 1, 2);
    assert_near(queued_number(result, NULL, "median_ms"), 1.0, gpu_error);
    assert_near(queued_number(result, NULL, "cpu_ms"), 12.2, cpu_error);
    cJSON_Delete(result);
}

static void verdict_takes_the_queued_time_unless_the_cpu_is_slower(void **state) {
    (void)state;
    cJSON *result = run(&(trial){.loads = {{"winnow", {2.0, 5.5}}}});
    const cJSON *verdict = json_member(result, "budget");
    assert_true(json_number(result, "p99_ms") > 6.0 && json_flag(verdict, "met"));
    assert_near(json_number(verdict, "p99_ms"), 5.5, gpu_error);
    assert_string_equal(json_text(verdict, "method"), "queued");
    assert_false(json_flag(verdict, "cpu_bound"));
    cJSON_Delete(result);

    result = run(&(trial){.loads = {{"winnow", {8.0, 1.0}}}});
    cJSON *report = report_of(result);
    demo_error error;
    assert_false(report_passes(report, true, &error));
    assert_string_equal(
        error.text, "trial: its CPU time to submit a frame, 8.01 ms, is over the budget of 6 ms");
    cJSON_Delete(report);
    cJSON_Delete(result);
}

static bool time_again_and_again(bench *b, const bench_race_desc *desc) {
    const bench_resource *resources = b->resources;
    double ms[FRAMES];
    assert_true(bench_time(b, desc, ms));
    for (int i = 0; i < FRAMES; i++)
        assert_near(ms[i], 2.0 * (1.0 + 0.05 * (WARM_UP + i)), gpu_error);

    current->loads->frame = (cost){1.0, 0.1};
    const double start_ms = bench_now_ms();
    double p99_ms = 0.0;
    assert_true(bench_probe(b, desc, &p99_ms));
    assert_near(p99_ms, 0.1 * (1.0 + 0.05 * (WARM_UP + FRAMES - 1)), gpu_error);
    assert_true(bench_now_ms() - start_ms < 300.0); /* the clock had settled already */

    current->loads->frame.cpu_ms = 8.0;
    assert_true(bench_probe(b, desc, &p99_ms));
    assert_near(p99_ms, 8.0, cpu_error);
    assert_ptr_equal(b->resources, resources);
    return true;
}

static void trials_are_timed_as_a_verdict_is_and_keep_no_memory(void **state) {
    (void)state;
    cJSON_Delete(run(&(trial){.loads = {{"winnow", {0.5, 2.0}, .growth = 0.05, .apart_ms = 1.0}},
                              .profiled = true,
                              .instead_of_race = time_again_and_again}));
}

static void trace_shows_each_queued_frame_after_its_submission(void **state) {
    (void)state;
    trial t = {.loads = {{"winnow", {0.2, 0.1}}}, .trace = trace_create()};
    cJSON_Delete(run(&t));
    double submitted_us = 0.0;
    unsigned frames = 0;
    JSON_EACH (event, t.trace, "traceEvents") {
        if (strcmp(json_text(event, "name"), "winnow") != 0)
            continue;
        if (json_number(event, "tid") == TRACE_CPU) {
            submitted_us = json_number(event, "ts") + json_number(event, "dur");
            continue;
        }
        assert_in_range(json_number(event, "ts"), submitted_us, submitted_us + 2000);
        assert_in_range(json_number(event, "dur"), 99, 101);
        frames++;
    }
    assert_int_equal(frames, FRAMES);
    cJSON_Delete(t.trace);
}

/* The caller frees the text. */
static bench_text changes_between(const cJSON *before, const cJSON *after) {
    cJSON *reports[2] = {report_of(before), report_of(after)};
    bench_text text = {0};
    report_changes(reports[0], reports[1], &text);
    cJSON_Delete(reports[0]);
    cJSON_Delete(reports[1]);
    return text;
}

static void comparison_never_mixes_methods(void **state) {
    (void)state;
    cJSON *fast = run(
        &(trial){.loads = {{"winnow", {0.05, 0.1}}, {"classic", {0.05, 1.0}}}, .budget_ms = 0.15});
    cJSON *slow = run(
        &(trial){.loads = {{"winnow", {0.05, 0.5}}, {"classic", {0.05, 1.0}}}, .budget_ms = 0.15});
    bench_text text = changes_between(fast, slow);
    assert_non_null(strstr(text.bytes, "the queued median went from 0.100 ms to 0.500 ms"));
    assert_non_null(strstr(text.bytes, "the queued ratio to classic went from 10x to 2x"));
    assert_non_null(strstr(text.bytes, "the median in flight went"));
    assert_non_null(strstr(text.bytes, "the idle median went"));
    assert_non_null(strstr(text.bytes, "the target \"faster than classic\" is now missed"));
    assert_non_null(strstr(text.bytes, "the budget of 0.150 ms is now missed"));
    text_free(&text);

    /* The same run, as a program with one method would have reported it. */
    cJSON *old = cJSON_Duplicate(fast, true);
    cJSON_DeleteItemFromObject(old, "queued");
    cJSON_ReplaceItemInObject(json_member(old, "targets")->child, "met", cJSON_CreateFalse());
    report_judge(old, 0.15);
    assert_false(json_flag(json_member(old, "budget"), "met"));
    text = changes_between(old, fast);
    assert_non_null(strstr(text.bytes, "trial: the old report has no queued times"));
    assert_non_null(strstr(text.bytes, "None, in 1 case"));
    text_free(&text);
    text = changes_between(slow, old);
    assert_non_null(strstr(text.bytes, "trial: the new report has no queued times"));
    assert_non_null(strstr(text.bytes, "the idle median went"));
    assert_null(strstr(text.bytes, "queued median"));
    text_free(&text);
    cJSON_Delete(old);
    cJSON_Delete(slow);
    cJSON_Delete(fast);
}

static void stored_report_without_a_queued_time_is_refused(void **state) {
    (void)state;
    static const char stored[] =
        "{\"version\": 1, \"cases\": [{\"name\": \"a\", \"median_ms\": 1, \"p99_ms\": 1,"
        "\"baselines\": {}, \"queued\": {\"median_ms\": 1, \"cpu_ms\": 1}}]}";
    demo_error error;
    assert_null(report_parse(stored, strlen(stored), "old.json", &error));
    assert_string_equal(error.text, "old.json: cases[0].queued lacks a number for \"p99_ms\"");
}

static int timing_suite(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_frame_is_lost_when_idle_and_found_when_queued),
        cmocka_unit_test(known_costs_are_found_on_any_driver),
        cmocka_unit_test(gpu_never_idles_and_nothing_stalls_between_timed_frames),
        cmocka_unit_test(warm_up_lasts_until_the_clock_settles_and_is_bounded),
        cmocka_unit_test(each_frame_keeps_its_own_stages_and_untimed_frames_are_left_out),
        cmocka_unit_test(untimed_steps_are_not_counted_in_flight),
        cmocka_unit_test(baseline_on_the_cpu_is_set_against_the_subjects_cpu_time_too),
        cmocka_unit_test(frame_that_waits_for_the_gpu_is_said_to_starve_it),
        cmocka_unit_test(ballast_follows_a_cpu_that_slows_down),
        cmocka_unit_test(verdict_takes_the_queued_time_unless_the_cpu_is_slower),
        cmocka_unit_test(trials_are_timed_as_a_verdict_is_and_keep_no_memory),
        cmocka_unit_test(trace_shows_each_queued_frame_after_its_submission),
        cmocka_unit_test(comparison_never_mixes_methods),
        cmocka_unit_test(stored_report_without_a_queued_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(int argc, char **argv) {
    return fixture_run(argc, argv, (const test_suite[]){timing_suite, NULL});
}

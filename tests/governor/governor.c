/* The governor against simulated GPUs, whose measurements come late and noisy. */
#include <winnow/governor.h>

#include <math.h>

#include "support/fixture.h"
#include "support/gaussian.h"

enum { SECOND = 60, SETTLED = 75, MAX_LAG = 8 };

static const float budget_ms = 6.0f;

/* At full detail the scene has a million triangles, which take `scaled_ms`. */
typedef struct simulation {
    double fixed_ms, scaled_ms;
    double exponent;    /* of lod_scale in the number of triangles */
    double cliff_scale; /* above this lod_scale there are twice as many */
    double noise;       /* standard deviation, as a share of the time */
    uint32_t lag, hitch_period;

    wn_governor *governor;
    wn_governor_settings settings;
    wn_governor_sample samples[MAX_LAG + 1];
    demo_random random;
    uint32_t frame;
} simulation;

/* Of the frames of one run; times are free of noise. */
typedef struct outcome {
    double least_ms, most_ms;
    uint32_t frames_over, changes, reversals;
    float largest_step; /* of lod_scale, as a share */
} outcome;

static void start(simulation *s) {
    wn_governor_desc desc = {.struct_size = sizeof desc, .budget_ms = budget_ms};
    assert_ok(wn_governor_create(&desc, &s->governor));
    s->settings = (wn_governor_settings){.struct_size = sizeof s->settings, .lod_scale = 1.0f};
}

static double play_frame(simulation *s) {
    const wn_governor_sample *late =
        s->frame > s->lag ? &s->samples[(s->frame - 1 - s->lag) % (MAX_LAG + 1)] : NULL;
    assert_ok(wn_governor_update(s->governor, late, &s->settings));

    const double scale = (double)s->settings.lod_scale;
    double triangles = 1e6 * pow(scale, s->exponent);
    if (s->cliff_scale > 0.0 && scale > s->cliff_scale) {
        triangles *= 2.0;
    }
    if (s->settings.max_triangles > 0) {
        triangles = fmin(triangles, (double)s->settings.max_triangles);
    }
    const double ms = s->fixed_ms + s->scaled_ms * triangles / 1e6;
    const bool hitch = s->hitch_period > 0 && s->frame % s->hitch_period == 0;
    s->samples[s->frame++ % (MAX_LAG + 1)] = (wn_governor_sample){
        .struct_size = sizeof(wn_governor_sample),
        .triangles = (uint64_t)triangles,
        .gpu_ms = (float)(ms * exp(s->noise * gaussian(&s->random)) * (hitch ? 10.0 : 1.0)),
        .age = s->lag};
    return ms;
}

static outcome play(simulation *s, uint32_t frames) {
    outcome result = {.least_ms = INFINITY};
    double direction = 0.0;
    for (uint32_t i = 0; i < frames; i++) {
        const wn_governor_settings before = s->settings;
        const double ms = play_frame(s);
        result.least_ms = fmin(result.least_ms, ms);
        result.most_ms = fmax(result.most_ms, ms);
        result.frames_over += ms > (double)budget_ms;

        const float step = s->settings.lod_scale / before.lod_scale - 1.0f;
        const double change =
            step != 0.0f ? (double)step
                         : (double)s->settings.max_triangles - (double)before.max_triangles;
        result.largest_step = fmaxf(result.largest_step, fabsf(step));
        result.changes += change != 0.0;
        result.reversals += change * direction < 0.0;
        direction = change != 0.0 ? change : direction;
    }
    return result;
}

static void assert_between(double value, double low, double high) {
    if (!(value >= low && value <= high)) {
        fail_msg("%g is not from %g to %g", value, low, high);
    }
}

/* For the next minute it stays near the budget, and all but still. An error that is smaller than
 * the noise may take two seconds to show. */
static void assert_settled(simulation *s) {
    const outcome minute = play(s, 60 * SECOND);
    assert_between(minute.least_ms, 0.7 * (double)budget_ms, INFINITY);
    assert_between(minute.most_ms, 0.0, (1.0 + s->noise) * (double)budget_ms);
    assert_in_range(minute.frames_over, 0, s->noise > 0.0 ? 2 * SECOND : 0);
    assert_in_range(minute.reversals, 0, s->noise > 0.0 ? 2 : 0);
}

static void any_overload_settles_in_about_a_second_and_stays_settled(void **state) {
    (void)state;
    demo_random random = {7};
    for (uint32_t trial = 0; trial < 60; trial++) {
        simulation s = {.fixed_ms = demo_random_between(&random, 0.0f, 3.0f),
                        .scaled_ms = demo_random_between(&random, 6.0f, 40.0f),
                        .exponent = demo_random_between(&random, 1.0f, 2.0f),
                        .noise = 0.05 * (trial % 3),
                        .lag = demo_random_below(&random, 5),
                        .random = {trial}};
        start(&s);
        assert_between(play(&s, SETTLED).least_ms, 0.7 * (double)budget_ms, INFINITY);
        assert_settled(&s);
        wn_governor_destroy(s.governor);
    }
}

static void light_scene_keeps_full_detail_through_noise_and_hitches(void **state) {
    (void)state;
    simulation s = {.scaled_ms = 4.5, .exponent = 2, .noise = 0.1, .lag = 3, .hitch_period = 20};
    start(&s);
    assert_int_equal(play(&s, 60 * SECOND).changes, 0);
    assert_true(s.settings.lod_scale == 1.0f && s.settings.slice_ms == 1.0f);
    assert_int_equal(s.settings.max_triangles, 0);
    wn_governor_destroy(s.governor);
}

static void very_late_measurements_cause_no_overshoot(void **state) {
    (void)state;
    simulation s = {.scaled_ms = 30, .exponent = 2, .lag = MAX_LAG};
    start(&s);
    const outcome first = play(&s, SETTLED);
    assert_int_equal(first.reversals, 0);
    assert_between(first.least_ms, 5.39, 5.41);
    assert_settled(&s);
    wn_governor_destroy(s.governor);
}

static void triangles_are_cut_last_and_given_back_first(void **state) {
    (void)state;
    simulation s = {.fixed_ms = 1, .scaled_ms = 40, .exponent = 2, .noise = 0.05, .lag = 3};
    start(&s);
    play(&s, SETTLED);
    assert_between((double)s.settings.lod_scale, 0.29, 0.37);
    assert_true(s.settings.slice_ms == s.settings.lod_scale);
    assert_int_equal(s.settings.max_triangles, 0);

    s.scaled_ms = 200;
    play(&s, SETTLED);
    assert_true(s.settings.lod_scale == 0.25f);
    assert_in_range(s.settings.max_triangles, 17000, 26000);
    assert_settled(&s);

    s.scaled_ms = 3;
    const outcome recovery = play(&s, SETTLED);
    assert_between((double)recovery.largest_step, 0.0, 0.05);
    assert_int_equal(recovery.frames_over, 0);
    assert_true(s.settings.lod_scale == 1.0f);
    assert_int_equal(s.settings.max_triangles, 0);
    wn_governor_destroy(s.governor);
}

static void hopeless_load_stops_at_the_limits_and_recovers_at_once(void **state) {
    (void)state;
    simulation s = {.fixed_ms = 20, .scaled_ms = 2, .exponent = 2, .lag = 2};
    start(&s);
    play(&s, 60 * SECOND);
    assert_true(s.settings.lod_scale == 0.25f);
    assert_int_equal(s.settings.max_triangles, 10000);

    s.fixed_ms = 1;
    play(&s, SETTLED);
    assert_true(s.settings.lod_scale == 1.0f);
    wn_governor_destroy(s.governor);
}

static void jump_across_the_budget_is_not_hunted(void **state) {
    (void)state;
    simulation s = {.scaled_ms = 16, .exponent = 2, .cliff_scale = 0.5, .noise = 0.03, .lag = 3};
    start(&s);
    play(&s, 30 * SECOND);
    const outcome minute = play(&s, 60 * SECOND);
    assert_in_range(minute.reversals, 0, 4);
    assert_in_range(minute.frames_over, 0, SECOND / 2);

    s.scaled_ms = 2;
    play(&s, SETTLED);
    assert_true(s.settings.lod_scale == 1.0f);
    wn_governor_destroy(s.governor);
}

static void new_budget_is_followed(void **state) {
    (void)state;
    simulation s = {.scaled_ms = 12, .exponent = 2, .lag = 3};
    start(&s);
    play(&s, SETTLED);
    assert_ok(wn_governor_set_budget(s.governor, 3.0f));
    play(&s, SECOND / 2);
    assert_between(play_frame(&s), 2.69, 2.71);
    wn_governor_destroy(s.governor);
}

static void frame_that_is_reported_again_counts_once(void **state) {
    (void)state;
    simulation s = {0};
    start(&s);
    assert_ok(wn_governor_update(s.governor, NULL, &s.settings));
    wn_governor_sample sample = {.struct_size = sizeof sample, .gpu_ms = 100.0f};
    for (; sample.age < 100; sample.age++) {
        assert_ok(wn_governor_update(s.governor, &sample, &s.settings));
    }
    assert_true(s.settings.lod_scale == 1.0f);
    wn_governor_destroy(s.governor);
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    wn_governor *governor = NULL;
    wn_governor_desc desc = {.struct_size = sizeof desc};
    assert_fails(wn_governor_create(NULL, &governor), WN_ERROR_ARGUMENT, "desc is NULL");
    assert_fails(wn_governor_create(&desc, &governor), WN_ERROR_ARGUMENT, "budget_ms (0)");
    desc.budget_ms = budget_ms;
    desc.min_lod_scale = 2.0f;
    assert_fails(wn_governor_create(&desc, &governor), WN_ERROR_ARGUMENT, "above max_lod_scale");
    desc.min_lod_scale = 0.0f;
    test_heap heap = {.fail_countdown = 1};
    desc.allocator = test_heap_allocator(&heap);
    assert_fails(wn_governor_create(&desc, &governor), WN_ERROR_MEMORY, "wn_governor_create");
    assert_null(governor);

    simulation s = {0};
    start(&s);
    const wn_governor_sample sample = {.struct_size = sizeof sample, .gpu_ms = NAN};
    assert_fails(wn_governor_update(s.governor, &sample, &s.settings), WN_ERROR_ARGUMENT, "gpu_ms");
    assert_fails(wn_governor_update(s.governor, NULL, NULL), WN_ERROR_ARGUMENT, "settings");
    assert_fails(wn_governor_set_budget(s.governor, -1.0f), WN_ERROR_ARGUMENT, "budget_ms (-1)");
    wn_governor_destroy(s.governor);
    wn_governor_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_overload_settles_in_about_a_second_and_stays_settled),
        cmocka_unit_test(light_scene_keeps_full_detail_through_noise_and_hitches),
        cmocka_unit_test(very_late_measurements_cause_no_overshoot),
        cmocka_unit_test(triangles_are_cut_last_and_given_back_first),
        cmocka_unit_test(hopeless_load_stops_at_the_limits_and_recovers_at_once),
        cmocka_unit_test(jump_across_the_budget_is_not_hunted),
        cmocka_unit_test(new_budget_is_followed),
        cmocka_unit_test(frame_that_is_reported_again_counts_once),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

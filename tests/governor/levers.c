/* The governor with resolution and shadow reach allowed. */
#include "governor/simulation.h"

#include <math.h>

#include "support/fixture.h"

#define assert_between(value, low, high)                                                           \
    do {                                                                                           \
        const double found = (double)(value), least = (low), most = (high);                        \
        if (!(found >= least && found <= most)) {                                                  \
            fail_msg("%s (%g) is not from %g to %g", #value, found, least, most);                  \
        }                                                                                          \
    } while (0)

static void assert_never_pulled(const outcome *run, int lever) {
    assert_int_equal(run->levers[lever].changes, 0);
    assert_true(lever != DETAIL || run->frames_capped == 0);
}

static void assert_few_reversals(const outcome *run, uint32_t allowed) {
    for (int lever = 0; lever < LEVERS; lever++) {
        assert_in_range(run->levers[lever].reversals, 0, allowed);
    }
}

static void assert_nothing_is_pulled(const simulation *s) {
    for (int lever = 0; lever < LEVERS; lever++) {
        assert_between(position_of(&s->settings, lever), 1.0, 1.0);
    }
    assert_int_equal(s->settings.max_triangles, 0);
}

/* For the next minute it is within the budget, not far within, and all but still. */
static void assert_settled(simulation *s) {
    const outcome minute = play(s, 60 * SECOND);
    assert_between(minute.least_ms, 0.65 * budget_ms, INFINITY);
    assert_between(minute.frames_over, 0, s->noise > 0.0 ? 2 * SECOND : 0);
    assert_few_reversals(&minute, s->noise > 0.0 ? 2 : 0);
    assert_between(minute.levers[SHADOWS].changes, 0, 0.5 * SECOND);
}

static void pixels_are_paid_for_with_resolution_alone(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 12, .triangles = 0.4, .shadows = 0.4, .fixed = 0.3},
                    .triangle_count = 2e5,
                    .noise = 0.03,
                    .lag = 3};
    start(&s);
    const outcome first = play(&s, SECOND);
    assert_between(s.settings.render_scale, 0.56, 0.63); /* 12 x 0.6 x 0.6 + 1.1 = 5.4 */
    assert_never_pulled(&first, SHADOWS);
    assert_never_pulled(&first, DETAIL);
    assert_between(first.levers[RESOLUTION].largest_step, 0.0, 0.045);
    assert_settled(&s);
    wn_governor_destroy(s.governor);
}

static void shadows_are_paid_for_with_their_reach_alone(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 0.5, .triangles = 0.5, .shadows = 11, .fixed = 0.3},
                    .noise = 0.03,
                    .lag = 3};
    start(&s);
    const outcome first = play(&s, 2 * SECOND);
    assert_between(s.settings.shadow_scale, 0.29, 0.4); /* 11 x 0.37 + 1.3 = 5.4 */
    assert_never_pulled(&first, RESOLUTION);
    assert_never_pulled(&first, DETAIL);
    assert_between(first.levers[SHADOWS].largest_step, 0.0, 0.031);
    assert_settled(&s);
    wn_governor_destroy(s.governor);
}

static void triangles_are_paid_for_with_detail_alone(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 0.5, .triangles = 20, .shadows = 0.4, .fixed = 0.3},
                    .triangle_count = 3e7,
                    .noise = 0.03,
                    .lag = 3};
    start(&s);
    const outcome first = play(&s, 2 * SECOND);
    assert_between(s.settings.lod_scale, 0.35, 0.42); /* 20 x 0.385^1.6 + 1.05 = 5.4 */
    assert_never_pulled(&first, RESOLUTION);
    assert_never_pulled(&first, SHADOWS);
    assert_int_equal(first.frames_capped, 0);
    assert_settled(&s);

    s.ms.triangles = 100;
    play(&s, SETTLED);
    assert_true(s.settings.lod_scale == 0.25f && s.settings.max_triangles > 0);
    assert_settled(&s);
    wn_governor_destroy(s.governor);
}

/* Few triangles with a slow vertex shader, and many with a slow fragment shader. */
static void lever_that_was_pulled_on_a_wrong_guess_is_given_back(void **state) {
    (void)state;
    simulation vertices = {.ms = {.pixels = 0.2, .triangles = 14, .fixed = 0.3},
                           .triangle_count = 1e5,
                           .noise = 0.03,
                           .lag = 3};
    simulation fragments = {.ms = {.pixels = 14, .triangles = 0.2, .fixed = 0.3},
                            .triangle_count = 1e7,
                            .noise = 0.03,
                            .lag = 3};
    start(&vertices);
    start(&fragments);
    play(&vertices, 10 * SECOND);
    assert_int_equal(play(&fragments, 10 * SECOND).frames_capped, 0);
    assert_between(vertices.settings.render_scale, 1.0, 1.0);
    assert_between(fragments.settings.lod_scale, 1.0, 1.0);
    assert_settled(&vertices);
    assert_settled(&fragments);
    wn_governor_destroy(vertices.governor);
    wn_governor_destroy(fragments.governor);
}

static void scene_stays_whole_where_pixels_or_shadows_alone_miss_the_budget(void **state) {
    (void)state;
    const load loads[] = {{.pixels = 40, .triangles = 0.5},
                          {.shadows = 40, .triangles = 0.5},
                          {.fixed_shadows = 10, .triangles = 0.5},
                          {.fixed = 10, .triangles = 0.5}};
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        simulation s = {.ms = loads[i], .triangle_count = 2e5, .noise = 0.05, .lag = 3};
        start(&s);
        const outcome first = play(&s, 20 * SECOND), minute = play(&s, 60 * SECOND);
        assert_int_equal(first.frames_capped, 0);
        assert_between(s.settings.lod_scale, 1.0, 1.0);
        assert_between(s.settings.render_scale, i == 0 ? 0.5 : 1.0, i == 0 ? 0.5 : 1.0);
        assert_between(s.settings.shadow_scale, i == 1 ? 0.25 : 1.0, i == 1 ? 0.25 : 1.0);
        for (int lever = 0; lever < LEVERS; lever++) {
            assert_never_pulled(&minute, lever);
        }
        wn_governor_destroy(s.governor);
    }
}

static void resolution_stays_whole_where_scaling_up_costs_more_than_it_saves(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 2, .triangles = 0.2, .fixed = 5, .upscaling = 2},
                    .triangle_count = 1e5,
                    .noise = 0.02,
                    .lag = 3};
    start(&s);
    const outcome first = play(&s, 20 * SECOND);
    assert_between(first.levers[RESOLUTION].least, 0.5, 0.9);
    assert_between(first.levers[RESOLUTION].largest_step, 0.0, 0.045);
    assert_between(s.settings.render_scale, 1.0, 1.0);
    const outcome minute = play(&s, 60 * SECOND);
    assert_never_pulled(&minute, RESOLUTION);
    wn_governor_destroy(s.governor);
}

static void levers_follow_the_load_and_all_come_back_when_it_lifts(void **state) {
    (void)state;
    const load light = {.pixels = 0.4, .triangles = 0.3, .shadows = 0.3, .fixed = 0.3};
    simulation s = {
        .ms = light, .triangle_count = 5e5, .noise = 0.05, .lag = 3, .hitch_period = 50};
    start(&s);
    play(&s, SETTLED);
    assert_nothing_is_pulled(&s);
    for (int costly = 0; costly < LEVERS; costly++) {
        s.ms = light;
        s.ms.pixels = costly == RESOLUTION ? 12 : light.pixels;
        s.ms.shadows = costly == SHADOWS ? 12 : light.shadows;
        s.ms.triangles = costly == DETAIL ? 12 : light.triangles;
        s.triangle_count = costly == DETAIL ? 2e7 : 5e5;
        assert_between(play(&s, 10 * SECOND).frames_over, 1, 2 * SECOND);
        for (int lever = 0; lever < LEVERS; lever++) {
            assert_between(position_of(&s.settings, lever), lever == costly ? 0.25 : 0.9,
                           lever == costly ? 0.7 : 1.0);
        }
        assert_settled(&s);
    }
    s.ms = (load){.pixels = 8, .triangles = 8, .shadows = 8};
    play(&s, SETTLED);
    assert_settled(&s);
    s.ms = light;
    assert_int_equal(play(&s, SETTLED).frames_over, 0);
    assert_nothing_is_pulled(&s);
    wn_governor_destroy(s.governor);
}

/* The time does not fall while the resolution does, which must not be held against the lever. */
static void load_that_grows_while_a_lever_is_pulled_does_not_empty_the_scene(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 24; trial++) {
        simulation s = {.ms = {.pixels = 3, .triangles = 0.4, .shadows = 0.4, .fixed = 0.3},
                        .triangle_count = 3e5,
                        .noise = 0.03 * (trial % 3),
                        .lag = 3,
                        .random = {trial}};
        const uint32_t frames = 15U << trial / 3 % 4;
        const int lever = trial < 12 ? RESOLUTION : SHADOWS;
        s.ms.pixels = lever == RESOLUTION ? 3 : 0.4;
        s.ms.shadows = lever == RESOLUTION ? 0.4 : 3;
        start(&s);
        outcome run = play(&s, SECOND);
        for (uint32_t frame = 0; frame < frames; frame++) {
            *(lever == RESOLUTION ? &s.ms.pixels : &s.ms.shadows) *= pow(4.0, 1.0 / frames);
            play_into(&s, 1, &run);
        }
        play_into(&s, SETTLED, &run);
        assert_between(run.last_ms, 0.65 * budget_ms, budget_ms);
        assert_between(run.levers[DETAIL].least, 0.85, 1.0);
        assert_int_equal(run.frames_capped, 0);
        wn_governor_destroy(s.governor);
    }
}

/* As when a player looks to and fro. */
static void load_that_swings_does_not_pump_the_shadows(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 0.5, .triangles = 0.5}, .noise = 0.05, .lag = 3};
    start(&s);
    outcome minute = no_outcome();
    for (uint32_t swing = 0; swing < 40; swing++) {
        s.ms.shadows = swing % 2 ? 5 : 10;
        minute = swing == 10 ? no_outcome() : minute;
        play_into(&s, 2 * SECOND, &minute);
    }
    assert_between(minute.levers[SHADOWS].reversals, 0, 8); /* of 30 swings */
    assert_between(minute.frames_over, 0, 2 * SECOND);
    wn_governor_destroy(s.governor);
}

static double spread(demo_random *random, float low, float high) {
    return exp((double)demo_random_between(random, logf(low), logf(high)));
}

static void any_mixed_load_that_can_fit_settles_within_the_budget(void **state) {
    (void)state;
    demo_random random = {11};
    for (uint32_t trial = 0; trial < 90; trial++) {
        simulation s = {.noise = 0.04 * (trial % 3), .random = {trial}};
        s.ms.pixels = spread(&random, 0.3f, 10);
        s.ms.triangles = spread(&random, 0.3f, 30);
        s.ms.shadows = spread(&random, 0.3f, 6);
        s.ms.fixed = spread(&random, 0.1f, 0.8f);
        s.ms.upscaling = spread(&random, 0.02f, 0.2f);
        /* A triangle costs from a quarter of a pixel to sixteen. */
        s.triangle_count = 2e6 * s.ms.triangles / s.ms.pixels / spread(&random, 0.25f, 16);
        s.reach_exponent = spread(&random, 0.8f, 2);
        s.lag = demo_random_below(&random, 5);
        start(&s);
        assert_between(play(&s, SETTLED).last_ms, 0.0, (1.0 + s.noise) * budget_ms);
        const double full = s.ms.pixels + s.ms.triangles + s.ms.shadows + s.ms.fixed;
        play(&s, 2 * SETTLED);
        if (full > budget_ms) {
            assert_settled(&s);
        } else if (full < 0.85 * budget_ms) {
            assert_nothing_is_pulled(&s);
        }
        wn_governor_destroy(s.governor);
    }
}

static void pixel_bound_scene_with_no_levels_never_loses_an_object(void **state) {
    (void)state;
    demo_random random = {13};
    for (uint32_t trial = 0; trial < 60; trial++) {
        simulation s = {.has_no_levels = true,
                        .noise = 0.02 * (trial % 4),
                        .lag = trial % 5,
                        .random = {trial}};
        s.ms.pixels = spread(&random, 25, 80);
        s.ms.triangles = spread(&random, 0.1f, 0.6f);
        s.ms.shadows = spread(&random, 0.1f, 1);
        s.ms.fixed = spread(&random, 0.1f, 1);
        s.ms.upscaling = spread(&random, 0.03f, 0.3f);
        s.triangle_count = spread(&random, 3e5f, 3e7f);
        start(&s);
        assert_int_equal(play(&s, 15 * SECOND).frames_capped, 0);
        assert_between(s.settings.render_scale, 0.5, 0.5);
        wn_governor_destroy(s.governor);
    }
}

/* With no levels and no render scale, only a triangle budget can tell triangles from pixels. */
static void triangle_budget_that_does_not_pay_is_soon_lifted(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 20; trial++) {
        simulation s = {.ms = {.pixels = 12, .triangles = 0.3, .fixed = 0.3},
                        .triangle_count = trial < 10 ? 2e6 : 2e7,
                        .has_no_levels = true,
                        .noise = 0.02 * (trial % 4),
                        .lag = trial % 5,
                        .desc = {.min_render_scale = 1.0f, .min_shadow_scale = 0.25f},
                        .random = {trial}};
        start(&s);
        assert_between(play(&s, 20 * SECOND).frames_capped, 0, SECOND);
        wn_governor_destroy(s.governor);
    }
}

static void triangle_bound_scene_with_no_levels_fits_at_full_size(void **state) {
    (void)state;
    for (uint32_t scales = 0; scales < 2; scales++) {
        simulation s = {
            .ms = {.pixels = 0.5, .triangles = 12, .fixed = 0.3},
            .triangle_count = 2e7,
            .has_no_levels = true,
            .noise = 0.03,
            .lag = 3,
            .desc = {.min_render_scale = scales ? 0.5f : 1.0f, .min_shadow_scale = 0.25f}};
        start(&s);
        assert_between(play(&s, SETTLED).levers[RESOLUTION].least, 0.84, 1.0);
        assert_between(s.settings.render_scale, 1.0, 1.0);
        assert_between(s.settings.max_triangles, 6.5e6, 8.3e6); /* 12 x 0.385 + 0.8 = 5.4 */
        assert_settled(&s);
        wn_governor_destroy(s.governor);
    }
}

/* The pixels' share lies about the least that is worth a cut, and scaling up takes what one saves.
 */
static void resolution_does_not_flash_under_a_constant_load(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 40; trial++) {
        simulation s = {
            .ms = {.pixels = 0.8 + 0.02 * trial, .triangles = 0.2, .fixed = 7, .upscaling = 0.3},
            .triangle_count = 1e5,
            .lag = 2};
        start(&s);
        play(&s, 20 * SECOND);
        assert_int_equal(play(&s, 20 * SECOND).levers[RESOLUTION].changes, 0);
        wn_governor_destroy(s.governor);
    }
}

static void scales_glide_back_when_the_load_moves_to_what_no_lever_helps(void **state) {
    (void)state;
    simulation s = {.ms = {.pixels = 12, .shadows = 8, .upscaling = 0.1},
                    .triangle_count = 2e5,
                    .noise = 0.03,
                    .lag = 3};
    start(&s);
    play(&s, SETTLED);
    assert_true(s.settings.render_scale < 0.6f && s.settings.shadow_scale < 0.4f);
    s.ms = (load){.pixels = 0.1, .shadows = 0.1, .fixed = 8, .upscaling = 0.1};
    const outcome run = play(&s, 20 * SECOND);
    assert_nothing_is_pulled(&s);
    assert_between(run.levers[RESOLUTION].largest_step, 0.0, 0.045);
    assert_between(run.levers[SHADOWS].largest_step, 0.0, 0.031);
    wn_governor_destroy(s.governor);
}

static void slice_is_cut_when_streaming_is_the_cost_and_comes_back(void **state) {
    (void)state;
    const load loads[] = {
        {.pixels = 0.4, .triangles = 0.4, .shadows = 0.3, .fixed = 2.2, .streaming = 3},
        {.pixels = 0.1, .fixed = 2, .streaming = 8}};
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        simulation s = {.ms = loads[i], .noise = 0.03, .lag = 3};
        start(&s);
        play(&s, SETTLED);
        assert_between(s.settings.slice_ms, 0.25, 0.85);
        assert_between(s.settings.render_scale, 0.8, 1.0);
        assert_settled(&s);
        s.ms.streaming = 1;
        play(&s, SETTLED);
        assert_between(s.settings.slice_ms, 1.0, 1.0);
        wn_governor_destroy(s.governor);
    }
}

static void small_levers_are_pulled_where_together_they_meet_the_budget(void **state) {
    (void)state;
    for (uint32_t trial = 0; trial < 12; trial++) {
        simulation s = {.ms = {0.75, 0.75, 0.75, .fixed = 4.1 + 0.3 * (trial % 4)},
                        .noise = 0.02 * (trial % 3),
                        .lag = 3,
                        .random = {trial}};
        start(&s);
        assert_int_equal(play(&s, 2 * SETTLED).frames_capped, 0);
        assert_settled(&s);
        wn_governor_destroy(s.governor);
    }
}

/* To a random load, over so many frames. What a triangle costs changes too, by up to four times. */
static void change_load(simulation *s, demo_random *random, double triangles_in_a_ms,
                        uint32_t frames) {
    double *const values[] = {&s->ms.pixels, &s->ms.triangles, &s->ms.shadows, &s->triangle_count};
    double goals[4];
    goals[0] = spread(random, 0.3f, 10);
    goals[1] = spread(random, 0.3f, 20);
    goals[2] = spread(random, 0.3f, 6);
    goals[3] = goals[1] * triangles_in_a_ms * spread(random, 0.5f, 2);
    for (; frames > 0; frames--) {
        for (int i = 0; i < 4; i++) {
            *values[i] *= pow(goals[i] / *values[i], 1.0 / frames);
        }
        play_frame(s);
    }
}

static void any_series_of_loads_is_followed(void **state) {
    (void)state;
    enum { TRIALS = 20, LOADS = 6 };
    demo_random random = {12};
    uint32_t late = 0, needlessly_coarse = 0;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const double triangles_in_a_ms = spread(&random, 1e5f, 4e6f);
        simulation s = {.ms = {1, 1, 1, .fixed = 0.4, .upscaling = 0.1},
                        .triangle_count = triangles_in_a_ms,
                        .noise = 0.04 * (trial % 3),
                        .lag = trial % 5,
                        .hitch_period = trial % 2 * 90,
                        .random = {trial}};
        start(&s);
        play(&s, SECOND);
        for (uint32_t nth = 0; nth < LOADS; nth++) {
            change_load(&s, &random, triangles_in_a_ms,
                        nth % 2 ? 1 : 1 + demo_random_below(&random, 2 * SECOND));
            late += play(&s, 2 * SECOND).last_ms > 1.05 * budget_ms;
            play(&s, 18 * SECOND);
            const outcome run = play(&s, 20 * SECOND);
            const double full = s.ms.pixels + s.ms.triangles + s.ms.shadows + s.ms.fixed;
            assert_between(run.frames_over, 0, 2 * SECOND);
            assert_between(run.least_ms, fmin(0.65 * budget_ms, 0.99 * full), budget_ms);
            assert_few_reversals(&run, 2);
            needlessly_coarse += s.ms.triangles < 0.5 && s.settings.lod_scale < 0.8f;
        }
        wn_governor_destroy(s.governor);
    }
    assert_between(late, 0, 0.02 * TRIALS * LOADS);
    assert_between(needlessly_coarse, 0, 0.01 * TRIALS * LOADS);
}

/* At first resolution saves nothing, and then, with no change in the time, it would. */
static void lever_that_was_wrongly_given_up_is_tried_again(void **state) {
    (void)state;
    simulation s = {
        .ms = {.fixed_drawing = 6.4, .triangles = 0.05}, .triangle_count = 1e4, .lag = 1};
    start(&s);
    play(&s, 3 * SECOND);
    assert_between(s.settings.render_scale, 1.0, 1.0);
    s.ms.pixels = s.ms.fixed_drawing;
    s.ms.fixed_drawing = 0;
    assert_between(play(&s, 10 * SECOND).last_ms, 0.8 * budget_ms, budget_ms);
    wn_governor_destroy(s.governor);
}

static void lever_that_is_not_allowed_is_never_pulled(void **state) {
    (void)state;
    for (unsigned allowed = 0; allowed < 3; allowed++) {
        simulation s = {.ms = {.pixels = 9, .triangles = 1, .shadows = 9}, .lag = 2};
        s.desc.min_render_scale = allowed & 1U ? 0.7f : 1.0f;
        s.desc.min_shadow_scale = allowed & 2U ? 0.6f : 0.0f;
        start(&s);
        const outcome run = play(&s, SETTLED);
        assert_true(run.levers[RESOLUTION].least == (allowed & 1U ? (double)0.7f : 1.0));
        assert_true(run.levers[SHADOWS].least == (allowed & 2U ? (double)0.6f : 1.0));
        assert_true((run.frames_capped > 0) == (allowed == 0)); /* detail is then all that it has */
        wn_governor_destroy(s.governor);
    }
}

static void any_samples_at_all_give_settings_within_their_limits(void **state) {
    (void)state;
    simulation s = {.random = {5}};
    start(&s);
    wn_governor_sample sample = {.struct_size = sizeof sample};
    for (uint32_t frame = 0; frame < 30000; frame++) {
        float *const times[] = {&sample.gpu_ms, &sample.drawing_ms, &sample.shadow_ms};
        const uint32_t which = demo_random_below(&s.random, 40);
        const double wild = demo_random_below(&s.random, 8) ? spread(&s.random, 1e-6f, 1e6f) : 0.0;
        if (which < 3) {
            *times[which] = (float)wild;
        } else if (which < 5) {
            *(which == 3 ? &sample.triangles : &sample.pixels) = (uint64_t)(wild * 1e6);
        }
        sample.age = demo_random_below(&s.random, 4);
        assert_ok(wn_governor_update(s.governor, &sample, &s.settings));
        assert_between(s.settings.render_scale, 0.5, 1.0);
        assert_between(s.settings.shadow_scale, 0.25, 1.0);
        assert_between(s.settings.lod_scale, 0.25, 1.0);
    }
    /* And they leave it fit for a real load. */
    s.ms = (load){.pixels = 10, .triangles = 1, .shadows = 1};
    play(&s, 60 * SECOND);
    assert_settled(&s);
    wn_governor_destroy(s.governor);
}

static void bad_scales_and_times_are_named(void **state) {
    (void)state;
    wn_governor *governor = NULL;
    wn_governor_desc desc = {sizeof desc, .budget_ms = 6.0f, .min_render_scale = 0.05f};
    assert_fails(wn_governor_create(&desc, &governor), WN_ERROR_ARGUMENT,
                 "min_render_scale (0.05)");
    desc.min_render_scale = 0.5f;
    desc.min_shadow_scale = NAN;
    assert_fails(wn_governor_create(&desc, &governor), WN_ERROR_ARGUMENT, "min_shadow_scale");

    simulation s = {0};
    start(&s);
    wn_governor_sample sample = {.struct_size = sizeof sample, .shadow_ms = -1.0f};
    assert_fails(wn_governor_update(s.governor, &sample, &s.settings), WN_ERROR_ARGUMENT,
                 "shadow_ms");
    sample = (wn_governor_sample){.struct_size = sizeof sample, .drawing_ms = INFINITY};
    assert_fails(wn_governor_update(s.governor, &sample, &s.settings), WN_ERROR_ARGUMENT,
                 "drawing_ms");
    wn_governor_destroy(s.governor);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_paid_for_with_resolution_alone),
        cmocka_unit_test(shadows_are_paid_for_with_their_reach_alone),
        cmocka_unit_test(triangles_are_paid_for_with_detail_alone),
        cmocka_unit_test(lever_that_was_pulled_on_a_wrong_guess_is_given_back),
        cmocka_unit_test(scene_stays_whole_where_pixels_or_shadows_alone_miss_the_budget),
        cmocka_unit_test(resolution_stays_whole_where_scaling_up_costs_more_than_it_saves),
        cmocka_unit_test(levers_follow_the_load_and_all_come_back_when_it_lifts),
        cmocka_unit_test(load_that_grows_while_a_lever_is_pulled_does_not_empty_the_scene),
        cmocka_unit_test(load_that_swings_does_not_pump_the_shadows),
        cmocka_unit_test(any_mixed_load_that_can_fit_settles_within_the_budget),
        cmocka_unit_test(pixel_bound_scene_with_no_levels_never_loses_an_object),
        cmocka_unit_test(triangle_budget_that_does_not_pay_is_soon_lifted),
        cmocka_unit_test(triangle_bound_scene_with_no_levels_fits_at_full_size),
        cmocka_unit_test(resolution_does_not_flash_under_a_constant_load),
        cmocka_unit_test(scales_glide_back_when_the_load_moves_to_what_no_lever_helps),
        cmocka_unit_test(slice_is_cut_when_streaming_is_the_cost_and_comes_back),
        cmocka_unit_test(small_levers_are_pulled_where_together_they_meet_the_budget),
        cmocka_unit_test(any_series_of_loads_is_followed),
        cmocka_unit_test(lever_that_was_wrongly_given_up_is_tried_again),
        cmocka_unit_test(lever_that_is_not_allowed_is_never_pulled),
        cmocka_unit_test(any_samples_at_all_give_settings_within_their_limits),
        cmocka_unit_test(bad_scales_and_times_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

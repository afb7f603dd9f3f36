/* The counted frames follow one another as in a game, with no profiler and no wait between them. */
#include "cases/frame_calls.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/headless.h"
#include "cases.h"
#include "harness/call_counter.h"
#include "scenes/scenes.h"

/* A run starts with a cut, after which terrain streams in and levels fade. Its settled frames then
 * last half a second, and so take in one of the army's scans for enemies. */
enum { RUNS = 5, SETTLING_FRAMES = 24, RUN_FRAMES = 31, MOST_FRAMES = RUNS * RUN_FRAMES };

typedef struct measure {
    const char *name;
    const char *prefixes[4];
    double target; /* for the median frame at high detail */
} measure;

static const measure all_calls = {"GL calls", {"gl"}, 700};
static const measure *const measures[] = {
    &(const measure){"GL dispatches", {"glDispatchCompute"}, 70},
    &(const measure){"GL barriers", {"glMemoryBarrier", "glTextureBarrier"}, 55},
    &(const measure){"GL fences", {"glFenceSync"}, 2},
    &all_calls,
    &(const measure){"GL state queries", {"glGet", "glIs", "glCheck"}, 30},
};

/* The median frame is one of the settled ones. The worst may also be one that follows a cut. */
typedef struct counted_frames {
    call_counts calls[MOST_FRAMES];
    double cpu_ms[MOST_FRAMES];
    uint32_t count;
    call_counts after_cuts[(RUNS - 1) * SETTLING_FRAMES];
    uint32_t after_cuts_count;
    bool high_detail;
} counted_frames;

demo_app_desc bench_battle_desc(bench *b, uint32_t objects) {
    const bench_settings *asked = bench_get_settings(b);
    double share = bench_moving_share(b, asked->model ? 0 : 0.2);
    demo_app_desc desc = {.scene = demo_find_scene("battle"),
                          .settings = {.objects = objects,
                                       .size = {1920, 1080},
                                       .moving_share = share > 0.0 ? share : -1.0,
                                       .detail = asked->detail,
                                       .model = asked->model,
                                       .clip = asked->clip,
                                       .path = asked->path,
                                       .measured = true},
                          .get_proc = headless_get_proc};
    bench_size(b, desc.settings.size);
    return desc;
}

static uint32_t at_most(uint32_t value, uint32_t limit) {
    return value < limit ? value : limit;
}

static bool count_run(demo_app *app, double start, uint32_t settling, uint32_t length,
                      counted_frames *frames) {
    const bool starts_up = frames->count == 0;
    for (uint32_t i = 0; i < settling + length; i++) {
        double start_ms = bench_now_ms();
        if (!demo_app_frame(app, start + (double)i / BATTLE_FRAMES_A_SECOND, NULL))
            return false;
        frames->cpu_ms[frames->count] = bench_now_ms() - start_ms;
        call_counter_take(&frames->calls[frames->count]);
        if (i >= settling)
            frames->count++;
        else if (!starts_up)
            frames->after_cuts[frames->after_cuts_count++] = frames->calls[frames->count];
    }
    return true;
}

/* --frames can only shorten it. */
static bool count_runs(bench *b, demo_app *app, double flight_seconds, counted_frames *frames) {
    uint32_t total = at_most(bench_frames(b, MOST_FRAMES), MOST_FRAMES);
    uint32_t runs = (total + RUN_FRAMES - 1) / RUN_FRAMES;
    uint32_t settling = at_most(total + 2, SETTLING_FRAMES);
    for (uint32_t run = 0; run < runs; run++) {
        bench_progress(b, "counting calls", run, runs);
        if (!count_run(app, flight_seconds * (run + 0.5) / runs, settling,
                       at_most(total - frames->count, RUN_FRAMES), frames))
            return bench_fail(b, "%s", app->error.text);
    }
    frames->high_detail = app->settings.detail == DEMO_DETAIL_HIGH;
    return true;
}

/* NULL after a failure. A software driver would take many minutes over the draws. */
static const counted_frames *count_frames(bench *b, uint32_t objects) {
    counted_frames *frames = bench_alloc(b, 1, sizeof *frames);
    if (!frames)
        return NULL;
    demo_app_desc desc = bench_battle_desc(b, objects);
    call_counter_start(desc.get_proc, driver_is_software());
    desc.get_proc = call_counter_get_proc;

    bench_progress(b, "building the battle", 0, 0);
    demo_app *app = NULL;
    demo_error error;
    bool ok = (demo_app_create(&desc, &app, &error) || bench_fail(b, "%s", error.text)) &&
              count_runs(b, app, app->flight.seconds, frames);
    demo_app_destroy(app);
    call_counter_stop();
    return ok ? frames : NULL;
}

/* An index, and what it is sorted by. */
typedef struct ranked {
    uint32_t index, calls;
} ranked;

static int most_calls_first(const void *a, const void *b) {
    const ranked *left = a;
    const ranked *right = b;
    if (left->calls != right->calls)
        return left->calls > right->calls ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

static void find_median_and_worst(const counted_frames *frames, const measure *by,
                                  const call_counts **median, const call_counts **worst) {
    ranked order[MOST_FRAMES] = {0};
    for (uint32_t i = 0; i < frames->count; i++)
        order[i] = (ranked){i, call_total(&frames->calls[i], by->prefixes)};
    qsort(order, frames->count, sizeof *order, most_calls_first);
    *median = &frames->calls[order[(frames->count - 1) / 2].index];
    *worst = &frames->calls[order[0].index];
    for (uint32_t i = 0; i < frames->after_cuts_count; i++) {
        if (call_total(&frames->after_cuts[i], by->prefixes) > call_total(*worst, by->prefixes))
            *worst = &frames->after_cuts[i];
    }
}

static void state_measure(bench *b, const counted_frames *frames, const measure *what) {
    const call_counts *median;
    const call_counts *worst;
    find_median_and_worst(frames, what, &median, &worst);
    char worst_name[64];
    snprintf(worst_name, sizeof worst_name, "%s, worst frame", what->name);
    bench_figure(b, what->name, call_total(median, what->prefixes), "");
    bench_figure(b, worst_name, call_total(worst, what->prefixes), "");
    if (frames->high_detail)
        bench_target_at_most(b, what->name, call_total(median, what->prefixes), what->target, "");
}

static void state_measures(bench *b, const counted_frames *frames) {
    for (size_t i = 0; i < sizeof measures / sizeof measures[0]; i++)
        state_measure(b, frames, measures[i]);
}

static void state_functions(bench *b, const counted_frames *frames) {
    const call_counts *median;
    const call_counts *worst;
    find_median_and_worst(frames, &all_calls, &median, &worst);
    ranked order[CALL_FUNCTIONS];
    for (uint32_t i = 0; i < CALL_FUNCTIONS; i++)
        order[i] = (ranked){i, median->of[i]};
    qsort(order, CALL_FUNCTIONS, sizeof *order, most_calls_first);
    for (size_t i = 0; i < CALL_FUNCTIONS; i++) {
        uint32_t function = order[i].index;
        if (median->of[function] > 0 || worst->of[function] > 0)
            bench_calls(b, call_name(function), median->of[function], worst->of[function]);
    }
}

bool bench_count_battle_calls(bench *b, uint32_t objects) {
    const counted_frames *frames = count_frames(b, objects);
    if (frames)
        state_measures(b, frames);
    return frames != NULL;
}

bool bench_frame_calls(bench *b) {
    const counted_frames *frames = count_frames(b, bench_objects(b, BATTLE_USUAL_OBJECTS));
    if (!frames)
        return false;
    state_measures(b, frames);
    state_functions(b, frames);
    if (driver_is_software())
        bench_note(b, "On a software driver, draws are counted and not run.");
    return bench_samples(b, "CPU time", frames->cpu_ms, frames->count);
}

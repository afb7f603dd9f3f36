/* The whole battle, flown and drawn as the demo does, against a frame budget. */
#include "app/app.h"
#include "app/headless.h"
#include "cases.h"
#include "cases/frame_calls.h"
#include "cases/level.h"
#include "common/system.h"
#include "harness/search.h"
#include "level/census.h"
#include "level/pictures.h"

enum { LEAST_OBJECTS = 1000, MOST_OBJECTS = 5000000, SOFTWARE_FRAMES = 40, WARM_UP = 12 };
enum { TIMED_FRAMES_A_SECOND = 10, FEWEST_FRAMES = 240 }; /* on hardware */

typedef struct flight {
    bench *b;
    demo_app *app;
    bench_rival rival;
    bench_race_desc race;
    double most_listed, most_triangles;
} flight;

/* Half of the warm-up tours the flight, so that every kernel is compiled. The rest waits at its
 * start, for terrain to arrive. The timed frames then go round once. */
static double time_of(const flight *f, uint32_t frame) {
    double round = f->app->flight.seconds;
    uint32_t warm_up = f->race.warm_up;
    if (frame < warm_up / 2)
        return round * 2.0 * frame / warm_up;
    if (frame < warm_up)
        return fmax(round - (double)(warm_up - frame) / BATTLE_FRAMES_A_SECOND, 0);
    return round + round * (frame - warm_up) / f->race.frames;
}

static bool play_frame(void *user, uint32_t frame) {
    flight *f = user;
    return demo_app_frame(f->app, time_of(f, frame), NULL) ||
           bench_fail(f->b, "%s", f->app->error.text);
}

static bool note_stats(void *user, uint32_t frame) {
    flight *f = user;
    wn_view_stats stats = {.struct_size = sizeof stats};
    if (!demo_app_stats(f->app, true, &stats))
        return bench_fail(f->b, "%s", f->app->error.text);
    if (frame >= f->race.warm_up) {
        f->most_listed = fmax(f->most_listed, stats.listed);
        f->most_triangles = fmax(f->most_triangles, (double)stats.triangles);
    }
    return true;
}

static bool start_flight(bench *b, uint32_t objects, flight *f) {
    demo_app_desc desc = bench_battle_desc(b, objects);
    *f = (flight){.b = b};
    bench_progress(b, "building the battle", 0, 0);
    demo_error error;
    if (!demo_app_create(&desc, &f->app, &error))
        return bench_fail(b, "%s", error.text);

    double on_hardware = fmax(f->app->flight.seconds * TIMED_FRAMES_A_SECOND, FEWEST_FRAMES);
    uint32_t frames =
        bench_frames(b, driver_is_software() ? SOFTWARE_FRAMES : (uint32_t)on_hardware);
    f->rival =
        (bench_rival){.name = "winnow", .frame = play_frame, .user = f, .context = f->app->context};
    f->race = (bench_race_desc){.rivals = &f->rival,
                                .rival_count = 1,
                                .after = note_stats,
                                .user = f,
                                .warm_up = frames < WARM_UP ? frames : WARM_UP,
                                .frames = frames,
                                .profiled = true,
                                .scope_apart = "simulation"};
    return true;
}

static bool report_model(const bench_pilot *pilot) {
    bench_census census;
    if (!census_take(pilot, &census))
        return false;
    bench_note(pilot->b,
               "Copies of the file, scaled to between 3 and 60 m, stand on the demo's land. "
               "To measure a scene as it is, give it with --level.");
    census_state(pilot->b, &census, "Give more --objects, or a larger --size.");
    census_state_hints(pilot->b, &census);
    return pictures_state_worst_frame(pilot);
}

static void state_summary(bench *b, const demo_settings *settings) {
    bench_state_summary(b, "%s%s along %s, at %u x %u and %s detail",
                        settings->model ? "copies of " : "the whole battle",
                        settings->model ? demo_file_name(settings->model) : "",
                        settings->path    ? demo_file_name(settings->path)
                        : settings->model ? "a low flight"
                                          : "its flight",
                        settings->size[0], settings->size[1],
                        settings->detail == DEMO_DETAIL_LOW ? "low" : "high");
}

static bool report_flight(const flight *f) {
    bench *b = f->b;
    const bench_pilot pilot = {b, f->app, .frames = f->race.frames};
    state_summary(b, &f->app->settings);
    bench_figure(b, "most listed", f->most_listed, "");
    bench_figure(b, "most triangles", f->most_triangles, "");
    if (!pilot_state_figures(&pilot) || (f->app->settings.model && !report_model(&pilot)))
        return false;
    bench_judge_budget(b);
    return true;
}

static bool try_objects(void *user, uint32_t objects, bool *fits) {
    bench *b = user;
    flight f;
    double p99_ms = 0.0;
    bool ok = start_flight(b, objects, &f) && bench_probe(b, &f.race, &p99_ms);
    demo_app_destroy(f.app);
    bench_point(b, "99th percentile", objects, p99_ms);
    *fits = p99_ms <= bench_get_settings(b)->budget_ms;
    return ok;
}

/* Replaces `*objects` with the number to report on. */
static bool find_limit(bench *b, uint32_t *objects) {
    bench_search search = {.first = *objects,
                           .least = LEAST_OBJECTS,
                           .most = MOST_OBJECTS,
                           .probe = try_objects,
                           .user = b};
    uint32_t limit = 0;
    if (!bench_find_limit(&search, &limit))
        return false;
    bench_figure(b, "most objects within the budget", limit,
                 limit == MOST_OBJECTS ? "or more" : "");
    if (bench_get_settings(b)->budget_given)
        bench_agree(b, "1,000 objects or more fit the budget", limit > 0);
    *objects = limit > 0 ? limit : LEAST_OBJECTS;
    bench_state_objects(b, *objects);
    return true;
}

bool bench_frame(bench *b) {
    if (bench_get_settings(b)->level)
        return bench_level(b, headless_get_proc);
    uint32_t objects = bench_objects(b, BATTLE_USUAL_OBJECTS);
    if (bench_get_settings(b)->find_limit && !find_limit(b, &objects))
        return false;
    flight f;
    bool ok = start_flight(b, objects, &f) && bench_race(b, &f.race) && report_flight(&f);
    demo_app_destroy(f.app);
    return ok && bench_count_battle_calls(b, objects);
}

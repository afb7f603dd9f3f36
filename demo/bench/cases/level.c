/* The case "frame" for a user's level: whether it fits the budget, what costs, and what would help.
 */
#include "cases/level.h"

#include <math.h>

#include "app/headless.h"
#include "common/system.h"
#include "level/pictures.h"
#include "level/trials.h"
#include "level/visits.h"
#include "report/json.h"
#include "report/text.h"
#include "scenes/scenes.h"

enum { SOFTWARE_FRAMES = 40, FRAMES_A_SECOND = 30, FEWEST_FRAMES = 240, MOST_FRAMES = 3600 };

static uint32_t usual_frames(const demo_flight *flight) {
    if (driver_is_software())
        return SOFTWARE_FRAMES;
    return (uint32_t)fmin(fmax(flight->seconds * FRAMES_A_SECOND, FEWEST_FRAMES), MOST_FRAMES);
}

static void word_flight(const demo_app *app, bench_text *text) {
    const demo_flight *flight = &app->flight;
    const bench_words seconds = text_quantity(flight->seconds, "s");
    if (flight->kind == DEMO_FLIGHT_PATH)
        text_print(text, "along %s (%s)", demo_file_name(app->settings.path), seconds.text);
    else if (flight->kind == DEMO_FLIGHT_ANIMATION)
        text_print(text, "along the animation of the camera \"%s\" (%s)", flight->camera,
                   seconds.text);
    else if (flight->kind == DEMO_FLIGHT_CAMERA)
        text_print(text, "from the camera \"%s\"", flight->camera);
    else
        text_print(text, "on a tour");
}

static void note_tour(bench *b, const demo_flight *flight) {
    bench_text text = {0};
    text_print(&text, "No camera or path was given, so this is a tour: once around the level");
    if (flight->stops > 0)
        text_print(&text, ", then a look around from %u place%s at eye level", flight->stops,
                   flight->stops == 1 ? "" : "s");
    text_print(
        &text, ". For what a player sees, give %s--path F, which winnow-demo records with Y.",
        flight->unused_cameras > 0 ? "--camera NAME for one of the file's cameras, or " : "");
    bench_note(b, "%s", text.failed ? "" : text.bytes);
    text_free(&text);
}

static void state_level(bench *b, const demo_app *app) {
    static const char *const routes[] = {[DEMO_FLIGHT_OWN] = "tour",
                                         [DEMO_FLIGHT_CAMERA] = "camera",
                                         [DEMO_FLIGHT_ANIMATION] = "animation",
                                         [DEMO_FLIGHT_TOUR] = "tour",
                                         [DEMO_FLIGHT_PATH] = "path"};
    const demo_settings *settings = &app->settings;
    const char *detail = settings->detail == DEMO_DETAIL_LOW ? "low" : "high";
    bench_text flight = {0};
    word_flight(app, &flight);
    bench_state_summary(b, "%s %s, at %u x %u and %s detail", demo_file_name(settings->level),
                        flight.failed ? "" : flight.bytes, settings->size[0], settings->size[1],
                        detail);
    text_free(&flight);
    bench_state_objects(b, app->objects);
    if (app->flight.kind == DEMO_FLIGHT_TOUR)
        note_tour(b, &app->flight);

    cJSON *level = cJSON_AddObjectToObject(bench_result(b), "level");
    cJSON_AddStringToObject(level, "file", demo_file_name(settings->level));
    json_set_number(level, "objects", app->objects);
    json_set_number(level, "models", app->contents.model_count);
    json_set_number(level, "triangles", (double)app->contents.triangles);
    cJSON_AddStringToObject(level, "route", routes[app->flight.kind]);
    cJSON_AddStringToObject(level, "camera",
                            settings->path ? demo_file_name(settings->path) : app->flight.camera);
    json_set_number(level, "seconds", app->flight.seconds);
    json_set_number(level, "width", settings->size[0]);
    json_set_number(level, "height", settings->size[1]);
    json_set_number(level, "samples", demo_app_samples(app));
    cJSON_AddStringToObject(level, "detail", detail);
}

static bool measure(bench_pilot *pilot) {
    bench *b = pilot->b;
    bench_census census;
    state_level(b, pilot->app);
    if (!pilot_race(pilot) || !pilot_state_figures(pilot))
        return false;
    bench_judge_budget(b);
    if (!visits_find_slow_frames(pilot) || !census_take(pilot, &census))
        return false;
    if (pilot->slow_count > 0)
        json_set_number(json_member(bench_result(b), "level"), "slow_frames", pilot->slow_count);
    bench_figure(b, "most listed", census.most_listed, "");
    bench_figure(b, "most triangles", census.most_triangles, "");
    const bool was_drawn = census_state(b, &census, "Choose a view of it with --camera or --path.");
    census_state_hints(b, &census);
    return pictures_state_worst_frame(pilot) && (!was_drawn || trials_run(pilot, &census)) &&
           pictures_state_map(pilot);
}

bool bench_level(bench *b, wn_gl_proc (*get_proc)(const char *name)) {
    const bench_settings *asked = bench_get_settings(b);
    demo_app_desc desc = {.scene = &demo_level_scene,
                          .settings = {.size = {1920, 1080},
                                       .detail = asked->detail,
                                       .level = asked->level,
                                       .camera = asked->camera,
                                       .clip = asked->clip,
                                       .path = asked->path,
                                       .measured = true},
                          .get_proc = get_proc};
    bench_size(b, desc.settings.size);
    bench_progress(b, "loading the level", 0, 0);
    demo_app *app = NULL;
    demo_error error;
    if (!demo_app_create(&desc, &app, &error))
        return bench_fail(b, "%s", error.text);
    bool measured =
        measure(&(bench_pilot){b, app, .frames = bench_frames(b, usual_frames(&app->flight))});
    demo_app_destroy(app);
    return measured;
}

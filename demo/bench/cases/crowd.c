/* A crowd that walks, each at a pace and a phase of its own, beside the same crowd as rigid models.
 * The subject is a prepare with all that animation adds to it. Whole frames are raced beside it. */
#include <string.h>

#include "app/headless.h"
#include "cases.h"
#include "cases/crowd_scene.h"
#include "common/system.h"

#define FRAME_SECONDS (1.0 / 30)

enum { WALKING, STANDING, SIDES };
enum { DRAWN_EVERY = 12, MOST_CLOCK_BYTES = 256 };

typedef struct side {
    bench *b;
    demo_app *app;
    wn_view *view;         /* of the bare prepares */
    wn_animator *animator; /* NULL if it stands */
} side;

static bool app_ok(const side *s, bool ok) {
    return ok || bench_fail(s->b, "%s", s->app->error.text);
}

static bool prepare(void *user, uint32_t frame) {
    const side *s = user;
    const demo_app *app = s->app;
    const demo_camera camera = demo_app_camera_at(app, frame * FRAME_SECONDS);
    demo_matrices matrices;
    demo_matrices_from(&camera, app->settings.size[0], app->settings.size[1], &matrices);
    return bench_ok(s->b, wn_renderer_set_time(app->renderer, frame * FRAME_SECONDS)) &&
           (!s->animator || bench_ok(s->b, wn_animator_update(s->animator))) &&
           bench_ok(s->b, wn_view_prepare(s->view, &matrices.camera, NULL)) &&
           bench_ok(s->b, wn_frame_end(app->context));
}

static bool draw(void *user, uint32_t frame) {
    const side *s = user;
    return app_ok(s, demo_app_frame(s->app, frame * FRAME_SECONDS, NULL));
}

static bool open_side(bench *b, int which, side *s) {
    const bench_settings *asked = bench_get_settings(b);
    demo_app_desc desc = {.scene = which == WALKING ? &bench_walking_crowd_scene
                                                    : &bench_standing_crowd_scene,
                          .settings = {.objects = bench_objects(b, 100000),
                                       .size = {1280, 720},
                                       .detail = asked->detail,
                                       .model = asked->model,
                                       .clip = asked->clip},
                          .get_proc = headless_get_proc};
    demo_error error;
    bench_size(b, desc.settings.size);
    bench_progress(b, "building the crowd", (uint32_t)which, SIDES);
    *s = (side){.b = b};
    if (!demo_app_create(&desc, &s->app, &error))
        return bench_fail(b, "%s", error.text);
    demo_app_switch(s->app, "fade", false); /* drawn frames are far apart */
    return bench_ok(b, wn_view_create(s->app->scene, NULL, &s->view)) &&
           (which == STANDING || bench_ok(b, wn_renderer_animator(s->app->renderer, &s->animator)));
}

typedef struct findings {
    double uploaded, listed, triangles; /* of a drawn frame */
    bool moves;
} findings;

/* Two frames from one place, a third of a second apart. */
static bool examine(side *s, findings *found) {
    demo_app *app = s->app;
    const size_t bytes = (size_t)3 * app->settings.size[0] * app->settings.size[1];
    uint8_t *pixels = bench_alloc(s->b, 2, bytes);
    wn_context_stats before = {.struct_size = sizeof before}, after = before;
    wn_view_stats view;
    if (!pixels || !draw(s, 0) || !draw(s, 0) ||
        !bench_ok(s->b, wn_context_read_stats(app->context, &before)))
        return false;
    demo_app_read_pixels(app, pixels);
    if (!bench_ok(s->b, wn_renderer_set_time(app->renderer, 1.0 / 3)) ||
        !app_ok(s, demo_app_draw_still(app) && demo_app_stats(app, true, &view)) ||
        !bench_ok(s->b, wn_context_read_stats(app->context, &after)))
        return false;
    demo_app_read_pixels(app, pixels + bytes);
    *found = (findings){(double)(after.uploaded_bytes - before.uploaded_bytes), view.listed,
                        (double)view.triangles, memcmp(pixels, pixels + bytes, bytes) != 0};
    return true;
}

static void state_findings(bench *b, const demo_settings *settings, const findings found[SIDES]) {
    bench_state_summary(b, "%s walking, beside the same crowd standing, at %u x %u",
                        settings->model ? demo_file_name(settings->model) : "generated characters",
                        settings->size[0], settings->size[1]);
    bench_note(b, "\"winnow\" and \"standing\" are prepares. \"drawn\" and \"drawn-standing\" are "
                  "whole frames, with shadows.");
    bench_figure(b, "drawn frame", bench_median_ms(b, "drawn"), "ms");
    bench_figure(b, "drawn frame, standing", bench_median_ms(b, "drawn-standing"), "ms");
    bench_figure(b, "listed", found[WALKING].listed, "");
    bench_figure(b, "listed, standing", found[STANDING].listed, "");
    bench_figure(b, "triangles", found[WALKING].triangles, "");
    bench_figure(b, "triangles, standing", found[STANDING].triangles, "");
    bench_agree(b, "only the walking crowd's picture changes with time",
                found[WALKING].moves && !found[STANDING].moves);
    bench_target_at_most(b, "prepare, against standing", 1 / bench_ratio(b, "standing"), 1.1, "x");
    bench_target_at_most(b, "a frame's upload beyond standing",
                         found[WALKING].uploaded - found[STANDING].uploaded, MOST_CLOCK_BYTES,
                         "bytes");
}

static bool race(bench *b, side sides[SIDES]) {
    static const char *const names[2][SIDES] = {{"winnow", "standing"},
                                                {"drawn", "drawn-standing"}};
    bench_rival rivals[2 * SIDES];
    for (int i = 0; i < 2 * SIDES; i++) {
        const bool drawn = i >= SIDES;
        side *s = &sides[i % SIDES];
        rivals[i] =
            (bench_rival){names[drawn][i % SIDES], .frame = drawn ? draw : prepare, .user = s,
                          .context = s->app->context, .every = drawn ? DRAWN_EVERY : 1};
    }
    return bench_race(b, &(bench_race_desc){rivals, 2 * SIDES, .frames = 60});
}

bool bench_crowd(bench *b) {
    side sides[SIDES] = {{0}};
    findings found[SIDES];
    const bool ok = open_side(b, WALKING, &sides[WALKING]) &&
                    open_side(b, STANDING, &sides[STANDING]) &&
                    examine(&sides[WALKING], &found[WALKING]) &&
                    examine(&sides[STANDING], &found[STANDING]) && race(b, sides);
    if (ok)
        state_findings(b, &sides[WALKING].app->settings, found);
    for (int i = 0; i < SIDES; i++)
        demo_app_destroy(sides[i].app);
    return ok;
}

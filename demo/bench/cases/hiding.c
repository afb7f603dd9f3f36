/* Whole frames of a scene, with and without the culling of what is hidden. All sides have the same
 * levels of detail, shadows and fog, and every frame's pictures are compared. */
#include <string.h>

#include "app/headless.h"
#include "bench.h"
#include "cases.h"
#include "cases/building.h"
#include "cases/open_field.h"
#include "scenes/scenes.h"

#define FRAME_SECONDS 0.1
#define CUT_SECONDS 23.0

enum {
    /* Timed frames cut often, to sample the whole flight. */
    TIMED_FRAMES = 35,
    TIMED_CUT_EVERY = 10,
    /* A cut leaves nothing known to be in front. Its frame, and the next, draw the
     * whole frustum. */
    FRAMES_TO_SETTLE = 2,
    /* The long comparison is untimed, and small enough to end in minutes on a software driver. */
    LONG_WIDTH = 481,
    LONG_HEIGHT = 271
};

enum { CULLED, FRUSTUM_ONLY, SPHERES, SIDES };

typedef struct side {
    const struct duel *duel;
    demo_app *app;
    uint8_t *pixels;
    double triangles, listed, settled_triangles, settled_listed; /* summed over the timed frames */
} side;

typedef struct duel {
    bench *b;
    const demo_scene *scene;
    uint32_t objects;
    uint32_t long_frames, long_cut_every;
    const demo_scene *sphere_scene; /* optional: the same with no boxes, for a third side */
    bool (*check_lists)(bench *b, demo_app *app, bool with_boxes); /* optional, with that */

    uint32_t cut_every; /* frames from one cut to the next */
    side sides[SIDES];
    int side_count;
    uint32_t compared_frames, settled_frames;
    uint64_t differing_pixels;
} duel;

static bool app_ok(const side *s, bool ok) {
    return ok || bench_fail(s->duel->b, "%s", s->app->error.text);
}

static bool play(void *user, uint32_t frame) {
    side *s = user;
    const uint32_t cuts = frame / s->duel->cut_every;
    return app_ok(s, demo_app_frame(s->app, frame * FRAME_SECONDS + cuts * CUT_SECONDS, NULL));
}

static void compare_pictures(duel *d) {
    const side *reference = &d->sides[FRUSTUM_ONLY];
    const uint32_t *size = reference->app->settings.size;
    for (int i = 0; i < d->side_count; i++) {
        demo_app_read_pixels(d->sides[i].app, d->sides[i].pixels);
    }
    for (const side *s = d->sides; s < d->sides + d->side_count; s++) {
        for (size_t i = 0; s != reference && i < (size_t)3 * size[0] * size[1]; i += 3) {
            d->differing_pixels += memcmp(s->pixels + i, reference->pixels + i, 3) != 0;
        }
    }
    d->compared_frames++;
}

static bool add_stats(side *s, bool settled) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    const bool ok = app_ok(s, demo_app_stats(s->app, true, &stats));
    s->triangles += (double)stats.triangles;
    s->listed += stats.listed;
    s->settled_triangles += settled ? (double)stats.triangles : 0;
    s->settled_listed += settled ? stats.listed : 0;
    return ok;
}

static bool take_stock(void *user, uint32_t frame) {
    duel *d = user;
    const bool settled = frame % d->cut_every >= FRAMES_TO_SETTLE;
    d->settled_frames += settled;
    compare_pictures(d);
    bool ok = true;
    for (int i = 0; ok && i < d->side_count; i++) {
        ok = add_stats(&d->sides[i], settled);
    }
    return ok;
}

static bool open_side(duel *d, side *s, const demo_app_desc *desc) {
    demo_error error;
    s->duel = d;
    s->pixels = bench_alloc(d->b, (size_t)desc->settings.size[0] * desc->settings.size[1], 3);
    return s->pixels &&
           (demo_app_create(desc, &s->app, &error) || bench_fail(d->b, "%s", error.text));
}

static bool race(duel *d) {
    static const char *const names[SIDES] = {"winnow", "frustum-only", "spheres"};
    demo_app_switch(d->sides[FRUSTUM_ONLY].app, "occlusion", false);
    demo_app_switch(d->sides[FRUSTUM_ONLY].app, "grid", false);
    d->cut_every = TIMED_CUT_EVERY;
    bench_rival rivals[SIDES];
    for (int i = 0; i < d->side_count; i++) {
        side *s = &d->sides[i];
        rivals[i] =
            (bench_rival){.name = names[i], .frame = play, .user = s, .context = s->app->context};
    }
    return bench_race(d->b, &(bench_race_desc){.rivals = rivals,
                                               .rival_count = d->side_count,
                                               .after = take_stock,
                                               .user = d,
                                               .frames = TIMED_FRAMES});
}

static bool shrink(side *s) {
    const uint32_t *size = s->app->settings.size;
    return app_ok(s, demo_app_resize(s->app, size[0] < LONG_WIDTH ? size[0] : LONG_WIDTH,
                                     size[1] < LONG_HEIGHT ? size[1] : LONG_HEIGHT));
}

static bool compare_at_length(duel *d) {
    const uint32_t frames = d->long_frames ? bench_frames(d->b, d->long_frames) : 0;
    d->cut_every = d->long_cut_every;
    bool ok = true;
    for (int i = 0; ok && i < d->side_count; i++) {
        ok = shrink(&d->sides[i]);
    }
    for (uint32_t frame = 0; ok && frame < frames; frame++) {
        bench_progress(d->b, "comparing pictures", frame, frames);
        for (int i = 0; ok && i < d->side_count; i++) {
            ok = play(&d->sides[i], frame);
        }
        compare_pictures(d);
    }
    return ok;
}

static bool fight(duel *d) {
    demo_app_desc desc = {.settings = {.objects = bench_objects(d->b, d->objects),
                                       .size = {1280, 720},
                                       .detail = bench_get_settings(d->b)->detail},
                          .get_proc = headless_get_proc};
    bench_size(d->b, desc.settings.size);
    d->side_count = d->sphere_scene ? SIDES : SPHERES;
    bool ok = true;
    for (int i = 0; ok && i < d->side_count; i++) {
        desc.scene = i != CULLED && d->sphere_scene ? d->sphere_scene : d->scene;
        ok = open_side(d, &d->sides[i], &desc);
    }
    ok = ok && race(d) && compare_at_length(d);
    if (ok && d->check_lists) {
        ok = d->check_lists(d->b, d->sides[CULLED].app, true) &&
             d->check_lists(d->b, d->sides[SPHERES].app, false);
    }
    for (int i = 0; i < d->side_count; i++) {
        demo_app_destroy(d->sides[i].app);
    }

    const double frames = d->settled_frames;
    bench_figure(d->b, "listed", d->sides[CULLED].settled_listed / frames, "");
    bench_figure(d->b, "listed by frustum-only", d->sides[FRUSTUM_ONLY].settled_listed / frames,
                 "");
    bench_figure(d->b, "triangles", d->sides[CULLED].settled_triangles / frames, "");
    bench_figure(d->b, "triangles of frustum-only",
                 d->sides[FRUSTUM_ONLY].settled_triangles / frames, "");
    bench_figure(d->b, "frames compared", d->compared_frames, "");
    bench_figure(d->b, "pixels that differ", (double)d->differing_pixels, "");
    bench_agree(d->b, "no pixel differs from frustum-only", d->differing_pixels == 0);
    return ok;
}

bool bench_city(bench *b) {
    duel d = {b, demo_find_scene("city"), 500000, .long_frames = 300, .long_cut_every = 25};
    const bool ok = fight(&d);
    bench_figure(b, "share of triangles, cuts included",
                 100 * d.sides[CULLED].triangles / d.sides[FRUSTUM_ONLY].triangles, "%");
    bench_target_at_most(
        b, "share of triangles between cuts",
        100 * d.sides[CULLED].settled_triangles / d.sides[FRUSTUM_ONLY].settled_triangles, 10, "%");
    bench_target_faster(b, "frustum-only", 3);
    return ok;
}

bool bench_open_field(bench *b) {
    duel d = {b, &bench_open_field_scene, .objects = 500000};
    const bool ok = fight(&d);
    bench_target_at_most(b, "cost of occlusion", 100 / bench_ratio(b, "frustum-only") - 100, 20,
                         "%");
    return ok;
}

bool bench_maze(bench *b) {
    duel d = {b, demo_find_scene("maze"), 513 * 513, .long_frames = 1000,
              .long_cut_every = UINT32_MAX};
    const bool ok = fight(&d);
    bench_target_faster(b, "frustum-only", 5);
    return ok;
}

bool bench_building(bench *b) {
    duel d = {b,
              &bench_building_scene,
              200000,
              .long_frames = 100,
              .long_cut_every = 25,
              .sphere_scene = &bench_building_of_spheres_scene,
              .check_lists = bench_building_check_lists};
    const bool ok = fight(&d);
    const side *boxes = &d.sides[CULLED], *spheres = &d.sides[SPHERES];
    bench_figure(b, "listed by spheres", spheres->settled_listed / d.settled_frames, "");
    bench_figure(b, "share of spheres' objects, cuts included",
                 100 * boxes->listed / spheres->listed, "%");
    bench_target_at_most(b, "share of spheres' objects between cuts",
                         100 * boxes->settled_listed / spheres->settled_listed, 50, "%");
    return ok;
}

/* The city from the street in a low sun, with all casters and with those that can shade a pixel. No
 * side drops a caster for its size, and every frame's pictures are compared. */
#include <string.h>

#include "app/headless.h"
#include "cases.h"
#include "scenes/city/models.h"
#include "scenes/placer.h"
#include "scenes/scenes.h"

#define FRAME_SECONDS 0.1
#define CUT_SECONDS 23.0
#define SUN_DEGREES 15.0f

enum {
    USUAL_OBJECTS = 500000,
    /* Timed frames cut often, to sample the whole flight. */
    TIMED_FRAMES = 35,
    TIMED_CUT_EVERY = 10,
    /* The long comparison is untimed, and small enough to end in minutes on a software driver. */
    LONG_FRAMES = 300,
    LONG_CUT_EVERY = 25,
    LONG_WIDTH = 481,
    LONG_HEIGHT = 271,
    GLAZED_BLOCKS = 3 /* each way from the centre, which is past where the flight goes */
};

enum { RECEIVERS, ALL_CASTERS, SWEPT, SIDES };

typedef struct side {
    const struct contest *contest;
    demo_scene scene;
    demo_app *app;
    uint8_t *pixels;
    double triangles; /* in the shadow maps, summed over the compared frames */
} side;

typedef struct contest {
    bench *b;
    side sides[SIDES];
    uint32_t cut_every; /* frames from one cut to the next */
    uint32_t compared_frames;
    uint64_t differing_pixels;
    double triangles_seen;
} contest;

/* ---- The scene ------------------------------------------------------------------------------ */

static bool make_screen(demo_app *app, wn_model *model) {
    const wn_material_desc desc = {sizeof desc, .color = {1, 1, 1, 0.45f},
                                   .flags = WN_MATERIAL_BLENDED | WN_MATERIAL_DOUBLE_SIDED};
    wn_material glass;
    if (!demo_check(&app->error, wn_material_create(app->renderer, &desc, &glass))) {
        return false;
    }
    demo_mesh mesh = {0};
    demo_mesh_quad(&mesh, (vec3){-4, 0, 0}, (vec3){4, 0, 0}, (vec3){4, 3, 0}, (vec3){-4, 3, 0},
                   0xd0e8f0);
    return demo_app_model(app, &mesh, (const float[]){0}, 1, glass, model);
}

/* The city has no blended surface of its own, so each kerb gets a screen of frosted glass. */
static bool add_screens(demo_app *app) {
    wn_model screen;
    if (!make_screen(app, &screen)) {
        return false;
    }
    demo_placer placer = {.app = app, .limit = UINT32_MAX};
    for (int z = -GLAZED_BLOCKS; z < GLAZED_BLOCKS; z++) {
        for (int x = -GLAZED_BLOCKS; x < GLAZED_BLOCKS; x++) {
            for (int kerb = 0; kerb < 4; kerb++) {
                const float yaw = GLM_PI_2f * (float)kerb, out = CITY_KERB - 0.2f;
                const demo_placing placing = {
                    {CITY_BLOCK_PITCH * ((float)x + 0.5f) + out * sinf(yaw), CITY_PAVEMENT_HEIGHT,
                     CITY_BLOCK_PITCH * ((float)z + 0.5f) + out * cosf(yaw)},
                    .yaw = yaw};
                demo_place(&placer, screen, &placing);
            }
        }
    }
    return demo_placer_finish(&placer);
}

static bool create(void *state, demo_app *app) {
    if (!demo_find_scene("city")->create(state, app)) {
        return false;
    }
    float *toward = app->sun.direction;
    toward[1] = hypotf(toward[0], toward[2]) * tanf(glm_rad(SUN_DEGREES));
    app->sun.min_caster_texels = 0;
    return add_screens(app);
}

static bool draw_with(demo_app *app, uint32_t flags) {
    demo_draw_args args;
    demo_app_draw_args(app, demo_app_picture(app), &args);
    args.frame.flags &= ~(uint32_t)(WN_FRAME_DEPTH_PREPASS | WN_FRAME_ALL_CASTERS);
    args.frame.flags |= flags;
    return demo_app_draw(app, &args);
}

static bool draw_by_receivers(void *state, demo_app *app) {
    (void)state;
    return draw_with(app, WN_FRAME_DEPTH_PREPASS);
}

static bool draw_all_casters(void *state, demo_app *app) {
    (void)state;
    return draw_with(app, WN_FRAME_ALL_CASTERS);
}

static bool draw_swept(void *state, demo_app *app) {
    (void)state;
    return draw_with(app, 0);
}

static const struct {
    const char *name;
    bool (*draw)(void *state, demo_app *app);
} ways[SIDES] = {[RECEIVERS] = {"winnow", draw_by_receivers},
                 [ALL_CASTERS] = {"all-casters", draw_all_casters},
                 [SWEPT] = {"no-prepass", draw_swept}};

/* ---- The contest ---------------------------------------------------------------------------- */

static bool app_ok(const side *s, bool ok) {
    return ok || bench_fail(s->contest->b, "%s", s->app->error.text);
}

static bool play(void *user, uint32_t frame) {
    side *s = user;
    const uint32_t cuts = frame / s->contest->cut_every;
    return app_ok(s, demo_app_frame(s->app, frame * FRAME_SECONDS + cuts * CUT_SECONDS, NULL));
}

static bool compare(void *user, uint32_t frame) {
    (void)frame;
    contest *c = user;
    const side *reference = &c->sides[ALL_CASTERS];
    const uint32_t *size = reference->app->settings.size;
    wn_view_stats stats = {.struct_size = sizeof stats};
    for (side *s = c->sides; s < c->sides + SIDES; s++) {
        demo_app_read_pixels(s->app, s->pixels);
        if (!bench_ok(c->b, wn_renderer_read_shadow_stats(s->app->renderer, true, &stats))) {
            return false;
        }
        s->triangles += (double)stats.triangles;
    }
    for (const side *s = c->sides; s < c->sides + SIDES; s++) {
        for (size_t i = 0; s != reference && i < (size_t)3 * size[0] * size[1]; i += 3) {
            c->differing_pixels += memcmp(s->pixels + i, reference->pixels + i, 3) != 0;
        }
    }
    c->compared_frames++;
    const bool ok = app_ok(reference, demo_app_stats(reference->app, true, &stats));
    c->triangles_seen += (double)stats.triangles;
    return ok;
}

static bool open_side(contest *c, int which, demo_settings settings) {
    side *s = &c->sides[which];
    s->contest = c;
    s->scene = *demo_find_scene("city");
    s->scene.create = create;
    s->scene.draw = ways[which].draw;
    s->pixels = bench_alloc(c->b, (size_t)settings.size[0] * settings.size[1], 3);
    const demo_app_desc desc = {&s->scene, settings, .get_proc = headless_get_proc};
    demo_error error;
    return s->pixels &&
           (demo_app_create(&desc, &s->app, &error) || bench_fail(c->b, "%s", error.text));
}

static bool race(contest *c) {
    c->cut_every = TIMED_CUT_EVERY;
    bench_rival rivals[SIDES];
    for (int i = 0; i < SIDES; i++) {
        side *s = &c->sides[i];
        rivals[i] = (bench_rival){
            .name = ways[i].name, .frame = play, .user = s, .context = s->app->context};
    }
    return bench_race(c->b, &(bench_race_desc){.rivals = rivals,
                                               .rival_count = SIDES,
                                               .after = compare,
                                               .user = c,
                                               .frames = TIMED_FRAMES,
                                               .profiled = true});
}

static bool compare_at_length(contest *c) {
    const uint32_t frames = bench_frames(c->b, LONG_FRAMES);
    c->cut_every = LONG_CUT_EVERY;
    bool ok = true;
    for (side *s = c->sides; ok && s < c->sides + SIDES; s++) {
        const uint32_t *size = s->app->settings.size;
        ok = app_ok(s, demo_app_resize(s->app, size[0] < LONG_WIDTH ? size[0] : LONG_WIDTH,
                                       size[1] < LONG_HEIGHT ? size[1] : LONG_HEIGHT));
    }
    for (uint32_t frame = 0; ok && frame < frames; frame++) {
        bench_progress(c->b, "comparing pictures", frame, frames);
        for (int i = 0; ok && i < SIDES; i++) {
            ok = play(&c->sides[i], frame);
        }
        ok = ok && compare(c, frame);
    }
    return ok;
}

/* Of the timed frames: the smaller pictures that follow have coarser levels. */
static void state_triangles(const contest *c) {
    const double frames = c->compared_frames, all = c->sides[ALL_CASTERS].triangles;
    bench_figure(c->b, "triangles", c->triangles_seen / frames, "");
    bench_figure(c->b, "caster triangles", c->sides[RECEIVERS].triangles / frames, "");
    bench_figure(c->b, "caster triangles of no-prepass", c->sides[SWEPT].triangles / frames, "");
    bench_figure(c->b, "caster triangles of all-casters", all / frames, "");
    bench_target_at_most(c->b, "share of caster triangles",
                         100 * c->sides[RECEIVERS].triangles / all, 25, "%");
}

bool bench_shadows(bench *b) {
    contest c = {.b = b};
    demo_settings settings = {.objects = bench_objects(b, USUAL_OBJECTS),
                              .size = {1280, 720},
                              .detail = bench_get_settings(b)->detail};
    bench_size(b, settings.size);
    bool ok = true;
    for (int i = 0; ok && i < SIDES; i++) {
        ok = open_side(&c, i, settings);
    }
    ok = ok && race(&c);
    state_triangles(&c);
    ok = ok && compare_at_length(&c);
    for (int i = 0; i < SIDES; i++) {
        demo_app_destroy(c.sides[i].app);
    }
    bench_figure(b, "frames compared", c.compared_frames, "");
    bench_figure(b, "pixels that differ", (double)c.differing_pixels, "");
    bench_agree(b, "no pixel differs from all-casters", c.differing_pixels == 0);
    bench_target_faster(b, "all-casters", 1);
    return ok;
}

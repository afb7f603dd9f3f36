/* What it costs that every object has a model of its own, as terrain tiles and the parts of a
 * machine do: in a still frame, and in one that changes a model or two. */
#include <stdio.h>

#include "cases.h"
#include "plain/cullers.h"

enum { USUAL_OBJECTS = 50000, SHARED_MODELS = 500, MOST_EXTRA_BYTES = 4096 };

/* The ground camera of a plain this much narrower sees 1.4% of the objects. */
static const float narrowing = 0.483f;

typedef struct catalog catalog;
typedef bool (*model_change)(catalog *c, uint32_t object);

/* A plain in a scene where object i alone uses model i. */
struct catalog {
    bench *b;
    plain *world;
    wn_scene *scene;
    wn_view *view;
    wn_model *models;
    wn_object *objects;
    model_change change; /* in each frame; may be NULL */
    uint64_t most_bytes; /* uploaded in a frame after the first */
};

static plain *create_plain(bench *b) {
    return plain_create(
        b, (plain_desc){.objects = bench_objects(b, USUAL_OBJECTS), .models = SHARED_MODELS});
}

/* Vertices of its own make each model unlike all others. */
static void describe(const catalog *c, uint32_t object, winnow_model *model) {
    winnow_model_describe(c->world, c->world->model_of[object], model);
    for (int level = 0; level < PLAIN_LEVELS; level++)
        model->meshes[level].base_vertex = (int32_t)object * 24;
}

static bool add_part(catalog *c, uint32_t object) {
    winnow_model model;
    mat4 transform;
    describe(c, object, &model);
    plain_transform(c->world, object, transform);
    return bench_ok(c->b, wn_model_create(c->scene, &model.desc, &c->models[object])) &&
           bench_ok(c->b, wn_objects_add(c->scene, c->models[object], 1, (const float *)transform,
                                         0, &c->objects[object]));
}

static bool update_part(catalog *c, uint32_t object) {
    winnow_model model;
    describe(c, object, &model);
    return bench_ok(c->b, wn_model_update(c->scene, c->models[object], &model.desc));
}

/* The new object takes the old one's index, which is the only one that is free. */
static bool replace_part(catalog *c, uint32_t object) {
    wn_model old = c->models[object];
    return bench_ok(c->b, wn_objects_remove(c->scene, 1, &c->objects[object])) &&
           add_part(c, object) && bench_ok(c->b, wn_model_destroy(c->scene, old));
}

static bool open_catalog(bench *b, model_change change, catalog *c) {
    *c = (catalog){.b = b, .world = create_plain(b), .change = change};
    if (!c->world)
        return false;
    c->models = bench_alloc(b, c->world->count, sizeof *c->models);
    c->objects = bench_alloc(b, c->world->count, sizeof *c->objects);
    wn_scene_desc desc = {.struct_size = sizeof desc, .expected_objects = c->world->count};
    bool ok = !bench_failed(b) &&
              bench_ok(b, wn_scene_create(bench_context(b), &desc, &c->scene)) &&
              bench_ok(b, wn_view_create(c->scene, NULL, &c->view));
    for (uint32_t i = 0; ok && i < c->world->count; i++)
        ok = add_part(c, i);
    return ok;
}

static bool read_uploaded(bench *b, uint64_t *bytes) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    bool ok = bench_ok(b, wn_context_read_stats(bench_context(b), &stats));
    *bytes = stats.uploaded_bytes;
    return ok;
}

/* Any object takes another shape, with other bounds, limits and meshes. */
static bool change_one(catalog *c) {
    plain *world = c->world;
    uint32_t object = demo_random_below(&world->random, world->count);
    world->model_of[object] = (world->model_of[object] + 1) % SHARED_MODELS;
    return c->change(c, object);
}

static bool play_frame(void *user, uint32_t frame) {
    catalog *c = user;
    wn_camera camera = viewpoint_camera(c->world->views);
    uint64_t before = 0;
    uint64_t after = 0;
    bool ok = read_uploaded(c->b, &before) && (!c->change || change_one(c)) &&
              bench_ok(c->b, wn_view_prepare(c->view, &camera, NULL)) &&
              read_uploaded(c->b, &after);
    if (ok && frame > 0 && after - before > c->most_bytes)
        c->most_bytes = after - before;
    return ok;
}

enum { STILL, UPDATING, REPLACING, CATALOGS };

typedef struct models_case {
    catalog catalogs[CATALOGS];
    winnow_culler *shared;
} models_case;

static bool move_cameras(void *user, uint32_t frame) {
    models_case *m = user;
    plain *world = m->shared->world;
    viewpoint_on_ground(narrowing * world->side, frame, world->views);
    for (int i = 0; i < CATALOGS; i++)
        m->catalogs[i].world->views[0] = world->views[0];
    return true;
}

/* Adds to `differences` those between a view's list and the CPU's. */
static bool compare_with_cpu(bench *b, plain *world, wn_view *view, uint32_t *differences) {
    listing ours;
    listing theirs;
    wn_draw_list list = {.struct_size = sizeof list};
    cpu_culler *cpu = cpu_culler_create(b, world);
    if (!cpu || !cpu_culler_frame(cpu, 0) || !listing_create(b, world, &ours) ||
        !listing_create(b, world, &theirs) ||
        !bench_ok(b, wn_view_draw_list(view, WN_PASS_MAIN, 0, &list)) ||
        !listing_read(b, world, &list, NULL, &ours) ||
        !listing_read(b, world, cpu->lists, NULL, &theirs))
        return false;
    *differences += listing_differences(world, world->views, &ours, &theirs);
    return true;
}

static bool check_lists(bench *b, const models_case *m) {
    uint32_t differences = 0;
    wn_view_stats stats = {.struct_size = sizeof stats};
    bool ok = bench_ok(b, wn_view_read_stats(m->catalogs[STILL].view, true, &stats)) &&
              compare_with_cpu(b, m->shared->world, m->shared->views[0], &differences);
    for (const catalog *c = m->catalogs; ok && c < m->catalogs + CATALOGS; c++)
        ok = compare_with_cpu(b, c->world, c->view, &differences);
    bench_figure(b, "listed", stats.listed, "");
    bench_agree(b, "all four list what the CPU does, at the same levels", differences == 0);
    return ok;
}

static void judge_uploads(bench *b, const char *rival, const catalog *c) {
    char name[64];
    snprintf(name, sizeof name, "%s: most uploaded beyond a still frame", rival);
    bench_target_at_most(b, name, (double)c->most_bytes - bench_figure_value(b, "uploaded"),
                         MOST_EXTRA_BYTES, "bytes");
}

bool bench_models(bench *b) {
    models_case m;
    catalog *catalogs = m.catalogs;
    plain *world = create_plain(b);
    m.shared = world ? winnow_culler_create(b, bench_context(b), world) : NULL;
    const bench_rival rivals[] = {
        {.name = "winnow", .frame = play_frame, .user = &catalogs[STILL]},
        {.name = "shared", .frame = winnow_culler_frame, .user = m.shared},
        {.name = "updating", .frame = play_frame, .user = &catalogs[UPDATING]},
        {.name = "replacing", .frame = play_frame, .user = &catalogs[REPLACING]}};
    bench_race_desc race = {.rivals = rivals,
                            .rival_count = sizeof rivals / sizeof *rivals,
                            .before = move_cameras,
                            .user = &m,
                            .warm_up = 10,
                            .frames = 80};
    if (!m.shared || !open_catalog(b, NULL, &catalogs[STILL]) ||
        !open_catalog(b, update_part, &catalogs[UPDATING]) ||
        !open_catalog(b, replace_part, &catalogs[REPLACING]) || !bench_race(b, &race))
        return false;
    bench_target_at_most(b, "time over shared's", 1.0 / bench_ratio(b, "shared"), 2.0, "x");
    judge_uploads(b, "updating", &catalogs[UPDATING]);
    judge_uploads(b, "replacing", &catalogs[REPLACING]);
    return check_lists(b, &m);
}

/* Seeded histories of every kind of change, in worlds of several shapes. WINNOW_SEEDS sets
 * their number, and WINNOW_FIRST_SEED the first one's. */
#include "worlds/suites.h"

#include <math.h>
#include <stdlib.h>

enum { OBJECTS = 30000, MODELS = 4, EPISODES = 5, CAMERAS = 4, LEAST_LISTED = 1000 };

static const float parking = 1e6F;

typedef struct world_shape {
    const char *name;
    double reach[3]; /* from the origin, along each axis */
    double crowding; /* above 1, objects crowd toward the middle */
} world_shape;

static const world_shape shapes[] = {{"plain", {200, 0, 200}, 1},   {"road", {3000, 2, 12}, 1},
                                     {"cube", {80, 80, 80}, 1},     {"city", {900, 10, 900}, 3},
                                     {"tower", {20, 1000, 20}, 1},  {"cliff", {1, 150, 300}, 1},
                                     {"nebula", {400, 400, 400}, 2}};

typedef struct history {
    testbed bed;
    dice d;
    const world_shape *shape;
    uint32_t reservation; /* one past its first index, or 0 for none */

    /* The objects that the current episode changes, and their transforms. */
    uint32_t count;
    uint32_t *objects;
    matrix *transforms;
} history;

static double log_between(dice *d, double low, double high) {
    return exp(between(d, log(low), log(high)));
}

static void put_somewhere(history *h, matrix *transform) {
    for (int axis = 0; axis < 3; axis++) {
        const double t = between(&h->d, -1, 1);
        transform->m[12 + axis] =
            (float)(h->shape->reach[axis] * copysign(pow(fabs(t), h->shape->crowding), t));
    }
}

static void make_room(history *h, uint32_t count) {
    free(h->objects);
    free(h->transforms);
    h->objects = allocate(count + 1, sizeof *h->objects);
    h->transforms = allocate(count + 1, sizeof *h->transforms);
    h->count = 0;
}

/* Up to about that share of the added objects: from everywhere, or from one side of the world. */
static void choose(history *h, double most) {
    const mirror *m = h->bed.scene;
    const double share = most * between(&h->d, 0.05, 1);
    const bool one_side = one_in(&h->d, 3);
    const double edge = h->shape->reach[2] * (2 * share - 1);
    make_room(h, m->object_count);
    for (uint32_t i = 0; i < m->object_count; i++) {
        const mirror_object *object = &m->objects[i];
        if (object->kind == OBJECT_ADDED && between(&h->d, 0, 1) < (one_side ? most : share) &&
            (!one_side || object->transform.m[14] < edge)) {
            h->objects[h->count] = i;
            h->transforms[h->count++] = object->transform;
        }
    }
}

static void create_transforms(history *h, uint32_t count) {
    make_room(h, count);
    for (; h->count < count; h->count++) {
        h->transforms[h->count] = sphere_at(0, 0, 0, between(&h->d, 0.5, 1.5));
        put_somewhere(h, &h->transforms[h->count]);
    }
}

/* Changes. Each takes the chosen objects from `first` on, `count` of them, in one frame. */

static void move_chosen(history *h, uint32_t first, uint32_t count) {
    mirror_move_many(h->bed.scene, count, h->objects + first, h->transforms + first);
}

static void add(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        put_somewhere(h, &h->transforms[i]);
        mirror_add(h->bed.scene, roll(&h->d, MODELS), h->transforms[i]);
    }
}

static void drop(history *h, uint32_t first, uint32_t count) {
    mirror_remove(h->bed.scene, count, h->objects + first);
}

static void jump(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        put_somewhere(h, &h->transforms[i]);
    }
    move_chosen(h, first, count);
}

static void drift(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            const double step = fmin(h->shape->reach[axis], 4);
            h->transforms[i].m[12 + axis] += (float)between(&h->d, -step, step);
        }
    }
    move_chosen(h, first, count);
}

static void march(history *h, uint32_t first, uint32_t count) {
    const float step = (float)log_between(&h->d, 0.5, 100);
    for (uint32_t i = first; i < first + count; i++) {
        h->transforms[i].m[12] += step;
    }
    move_chosen(h, first, count);
}

static void scale(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        const float *at = &h->transforms[i].m[12];
        h->transforms[i] = sphere_at(at[0], at[1], at[2], log_between(&h->d, 0.05, 30));
    }
    move_chosen(h, first, count);
}

static void park(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        h->transforms[i] = placed(parking, parking, parking);
    }
    move_chosen(h, first, count);
}

static void hide_or_show(history *h, uint32_t first, uint32_t count) {
    mirror_set_layers(h->bed.scene, count, h->objects + first, one_in(&h->d, 3) ? 1 : 0);
}

static void set_model(history *h, uint32_t first, uint32_t count) {
    mirror_set_model(h->bed.scene, count, h->objects + first, roll(&h->d, MODELS));
}

/* Half of the models are drawn at any size. */
static test_model random_shape(dice *d) {
    const float last = one_in(d, 2) ? 0 : (float)log_between(d, 1, 20);
    test_model model = model_with_levels((const float[]){50, last}, 2);
    model.radius = (float)log_between(d, 0.3, 5);
    model.center[0] = one_in(d, 3) ? (float)between(d, -30, 30) : 0;
    return model;
}

static void update_model(history *h, uint32_t first, uint32_t count) {
    (void)first;
    (void)count;
    const test_model model = random_shape(&h->d);
    mirror_update_model(h->bed.scene, roll(&h->d, MODELS), &model);
}

static void jump_on_gpu(history *h, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) {
        put_somewhere(h, &h->transforms[i]);
    }
    mirror_update_gpu(h->bed.scene, &(gpu_update){.indices = h->objects + first,
                                                  .transforms = h->transforms[first].m,
                                                  .count = count});
}

/* Each frame replaces the reservation with one in which some objects have no model. */
static void reserve(history *h, uint32_t first, uint32_t count) {
    mirror *m = h->bed.scene;
    if (h->reservation > 0) {
        mirror_release(m, h->reservation - 1);
    }
    h->reservation = mirror_reserve(m, count) + 1;
    for (uint32_t i = first; i < first + count; i++) {
        put_somewhere(h, &h->transforms[i]);
        h->objects[i] = roll(&h->d, MODELS + 1);
    }
    mirror_update_gpu(m, &(gpu_update){.first_index = h->reservation - 1,
                                       .models = h->objects + first,
                                       .transforms = h->transforms[first].m,
                                       .count = count});
}

typedef struct change {
    const char *name;
    void (*make)(history *h, uint32_t first, uint32_t count);
    double most;  /* of the objects, over the episode */
    bool repeats; /* every frame takes all the chosen objects, and not its own part of them */
} change;

static const change changes[] = {{"add", add, 0.6, false},
                                 {"remove", drop, 0.8, false},
                                 {"jump", jump, 1, false},
                                 {"drift", drift, 1, true},
                                 {"march", march, 1, true},
                                 {"scale", scale, 0.3, false},
                                 {"park", park, 0.5, false},
                                 {"hide", hide_or_show, 0.8, false},
                                 {"set-model", set_model, 1, false},
                                 {"update-model", update_model, 1, true},
                                 {"gpu-jump", jump_on_gpu, 1, false},
                                 {"reserve", reserve, 0.3, true}};

enum { CHANGES = sizeof changes / sizeof *changes, SHAPES = sizeof shapes / sizeof *shapes };

static void play_episode(history *h, const change *kind) {
    choose(h, kind->most);
    const uint32_t frames = 1 + roll(&h->d, kind->repeats ? 6 : 16);
    const uint32_t count = kind->repeats ? h->count : h->count / frames;
    for (uint32_t frame = 0; frame < frames && count > 0; frame++) {
        kind->make(h, kind->repeats ? 0 : frame * count, count);
        watch_frame(&h->bed, NULL);
    }
    print_message(" %s %u", kind->name, h->count);
}

/* The seed picks the last episode and the shape, so that a short run of seeds has each. */
static history play_history(uint32_t seed) {
    history h = {.d = {seed}, .shape = &shapes[seed % SHAPES]};
    h.bed = testbed_create(NULL);
    h.bed.camera = perspective(60, 1000, 1000, 0.1, 30, 0);
    for (int i = 1; i < MODELS; i++) {
        const test_model model = random_shape(&h.d);
        mirror_add_model(h.bed.scene, &model);
    }
    create_transforms(&h, OBJECTS);
    add(&h, 0, OBJECTS);
    watch_frame(&h.bed, NULL);

    print_message("seed %u, %s:", seed, h.shape->name);
    for (int episode = 1; episode <= EPISODES; episode++) {
        play_episode(&h, &changes[episode < EPISODES ? roll(&h.d, CHANGES) : seed % CHANGES]);
    }
    free(h.objects);
    free(h.transforms);
    return h;
}

/* A camera by an object that is not parked, whose far plane is just far enough to list a fair
 * number: with fewer, chance would decide a ratio of whole clusters. Returns the slots that it
 * tests. */
static uint64_t find_camera(testbed *s, dice *d) {
    for (int attempt = 0; attempt < 200; attempt++) {
        const float *at = &s->scene->objects[roll(d, s->scene->object_count)].transform.m[12];
        const double yaw = between(d, 0, 360), pitch = between(d, -60, 60);
        for (int range = 20; range < 2000 && at[1] < parking / 2; range += range / 2) {
            s->camera = moved_to(perspective(70, 1600, 1000, 0.1, range, 0), at[0], at[1] + 2,
                                 at[2], yaw, attempt % 2 ? pitch : 0);
            const wn_camera camera = camera_desc(&s->camera);
            wn_view_stats stats = {.struct_size = sizeof stats};
            assert_ok(wn_view_prepare(s->judge->view, &camera, NULL));
            assert_ok(wn_view_read_stats(s->judge->view, true, &stats));
            fixture_end_frame();
            if (stats.listed >= LEAST_LISTED) {
                return stats.tested;
            }
        }
    }
    fail_msg("no camera lists %d objects", LEAST_LISTED);
    return 0;
}

static void no_history_shows_after_120_still_frames(void **state) {
    (void)state;
    const uint32_t first = setting("WINNOW_FIRST_SEED", 0),
                   count = setting("WINNOW_SEEDS", CHANGES);
    uint32_t misses = 0;
    for (uint32_t seed = first; seed < first + count; seed++) {
        history h = play_history(seed);
        watch_rest(&h.bed);
        testbed fresh = watch_load_afresh(&h.bed);
        print_message("\n    tested, and when loaded afresh:");
        for (int i = 0; i < CAMERAS; i++) {
            const uint64_t best = find_camera(&fresh, &h.d);
            h.bed.camera = fresh.camera;
            const uint64_t tested = watch_checked_frame(&h.bed).tested;
            const bool missed = tested > best * 3 / 2;
            print_message(" %u/%u%s", (unsigned)tested, (unsigned)best, missed ? " (over)" : "");
            misses += missed;
        }
        print_message("\n");
        testbed_destroy(&fresh);
        testbed_destroy(&h.bed);
    }
    assert_int_equal(misses, 0);
}

int run_history_tests(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_history_shows_after_120_still_frames)};
    return cmocka_run_group_tests_name("histories", tests, NULL, NULL);
}

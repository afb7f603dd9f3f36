/* Hysteresis and fades, against a reference that keeps a history for every object. Objects stand at
 * a few distances in three directions and each camera sees one direction, so nothing is borderline.
 * Most are far off, in clusters that are rejected. */
#include "view/suites.h"

#include <stdlib.h>

enum { OBJECTS = 4200, JUMPERS = 60, DIRECTIONS = 3, FADE_FRAMES = 4 };
enum { LEAD, FOLLOWER, VIEWS = 5 }; /* more than share a launch */
enum { SMALL = 2, OUTSIDE = 3 };    /* after the two levels */
enum { FAR_OFF = 300, PIXELS = 1000 /* of an object at a distance of 1 */ };

static const float limits[] = {40, 20};
static const wn_prepare_desc holding = {.lod_hysteresis = 0.25F},
                             fading = {.lod_hysteresis = 0.25F, .fade_step = 1.0F / FADE_FRAMES};

typedef struct station {
    uint32_t direction;
    double distance;
    matrix transform;
} station;

typedef struct history {
    int level, from, frames;
} history;

typedef struct watcher {
    wn_view *view;
    wn_prepare_desc options;
    uint32_t direction;
    history histories[OBJECTS];
} watcher;

typedef struct field {
    dice d;
    mirror *scene;
    station stations[OBJECTS];
    uint32_t first_checked;
    watcher watchers[VIEWS];
    uint32_t rejections; /* prepares that tested fewer objects than were in the frustum */
} field;

/* ---- The reference ------------------------------------------------------------------------- */

static history solid(int level) {
    return (history){level, level, 0};
}

static int wanted_level(int had, double size, double hysteresis) {
    const bool stays = had != OUTSIDE && (had == SMALL || size >= limits[had] * (1 - hysteresis)) &&
                       (had == 0 || size < limits[had - 1] * (1 + hysteresis));
    return stays ? had : (size < limits[0]) + (size < limits[1]);
}

static history faded(history h, int wanted) {
    if (h.level == h.from) {
        h.level = wanted;
    } else if (wanted == h.from || (h.level == SMALL && wanted != SMALL)) {
        h = (history){h.from, h.level, FADE_FRAMES - h.frames};
    }
    return h.level == h.from || ++h.frames == FADE_FRAMES ? solid(h.level) : h;
}

static history next_history(const field *f, size_t view, uint32_t object) {
    const watcher *w = &f->watchers[view], *lead = view == FOLLOWER ? &f->watchers[LEAD] : w;
    const uint32_t layers = w->options.layers ? w->options.layers : ~0U;
    if (f->stations[object].direction != w->direction ||
        !(f->scene->objects[object].layers & layers)) {
        return solid(OUTSIDE);
    }
    const bool fades = w->options.fade_step > 0;
    const history led = lead->histories[object], had = w->histories[object];
    if (view == FOLLOWER && led.level != OUTSIDE) {
        return fades ? led : solid(led.level == SMALL ? led.from : led.level);
    }
    const double size = PIXELS * lead->options.lod_scale / f->stations[object].distance;
    const int wanted = wanted_level(had.level, size, w->options.lod_hysteresis);
    return fades && had.level != OUTSIDE ? faded(had, wanted) : solid(wanted);
}

static void check_view(field *f, size_t view) {
    watcher *w = &f->watchers[view];
    listing list = listing_read(f->scene, w->view);
    uint32_t inside = 0;
    for (uint32_t i = 0; i < OBJECTS; i++) {
        const history had = w->histories[i], now = next_history(f, view, i);
        const unsigned levels = (1U << now.level | 1U << now.from) & 3U;
        if (list.objects[i].levels != levels && i >= f->first_checked) {
            fail_msg("view %zu lists object %u at levels 0x%x, not 0x%x; it had level %d", view, i,
                     list.objects[i].levels, levels, had.level);
        }
        w->histories[i] = now;
        inside += now.level != OUTSIDE;
    }
    listing_free(&list);
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_view_read_stats(w->view, true, &stats));
    f->rejections += stats.tested < inside;
}

/* ---- The scene ----------------------------------------------------------------------------- */

static station random_station(dice *d, bool far_off) {
    static const double distances[] = {15, 22.5, 29, 36.5, 45, 58};
    station s = {.direction = roll(d, DIRECTIONS)};
    s.distance = far_off ? FAR_OFF : distances[roll(d, sizeof distances / sizeof *distances)];
    const double x = between(d, -1, 1), y = between(d, -1, 1);
    s.transform = times(turned(90.0 * s.direction, 0, 1, 0), placed(x, y, -s.distance));
    return s;
}

static field *field_create(uint64_t seed, mirror *scene) {
    field *f = allocate(1, sizeof *f);
    f->d = (dice){seed};
    f->scene = scene;
    const test_model model = model_with_levels(limits, 2);
    mirror_add_model(scene, &model);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        f->stations[i] = random_station(&f->d, !one_in(&f->d, 20));
        mirror_add(scene, 0, f->stations[i].transform);
    }
    for (size_t view = 0; view < VIEWS; view++) {
        assert_ok(wn_view_create(scene->scene, NULL, &f->watchers[view].view));
        for (uint32_t i = 0; i < OBJECTS; i++) {
            f->watchers[view].histories[i] = solid(OUTSIDE);
        }
    }
    return f;
}

static void field_destroy(field *f) {
    mirror_destroy(f->scene);
    free(f);
}

static void move_all(field *f, bool on_gpu) {
    matrix *transforms = allocate(OBJECTS, sizeof *transforms);
    uint32_t *objects = allocate(OBJECTS, sizeof *objects);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        objects[i] = i;
        transforms[i] = f->stations[i].transform;
    }
    if (on_gpu) {
        mirror_update_gpu(f->scene, &(gpu_update){.transforms = transforms->m, .count = OBJECTS});
    } else {
        mirror_move_many(f->scene, OBJECTS, objects, transforms);
    }
    free(transforms);
    free(objects);
}

enum { MOVE, GPU_RANGE, GPU_LIST, MOVE_ALL, GPU_ALL, LAYERS, GPU_LAYERS, KINDS_OF_CHANGE };

/* Of a run of objects from `first` on. */
static void change(field *f, uint32_t kind, uint32_t first) {
    uint32_t objects[JUMPERS + 2] = {[JUMPERS] = OBJECTS, UINT32_MAX}, layers[JUMPERS + 2] = {0};
    matrix transforms[JUMPERS + 2] = {0};
    for (uint32_t i = 0; i < JUMPERS; i++) {
        objects[i] = first + i;
        layers[i] = roll(&f->d, 3);
        if (kind < LAYERS) {
            f->stations[first + i] = random_station(&f->d, one_in(&f->d, 2));
        }
        transforms[i] = f->stations[first + i].transform;
    }
    const gpu_update update = {
        .indices = kind == GPU_RANGE ? NULL : objects,
        .transforms = kind == GPU_LAYERS ? NULL : transforms->m,
        .layers = kind == GPU_LAYERS ? layers : NULL,
        .gpu_count = kind == GPU_RANGE ? (const uint32_t[]){JUMPERS} : NULL,
        .count = JUMPERS + 2,
        .first_index = kind == GPU_RANGE ? first : 0,
        .padding = 4 * roll(&f->d, 3),
    };
    if (kind == MOVE) {
        mirror_move_many(f->scene, JUMPERS, objects, transforms);
    } else if (kind == MOVE_ALL || kind == GPU_ALL) {
        move_all(f, kind == GPU_ALL);
    } else if (kind == LAYERS) {
        mirror_set_layers(f->scene, JUMPERS, objects, layers[0]);
    } else {
        mirror_update_gpu(f->scene, &update);
    }
}

/* Now and then a view turns, or zooms in so that the far objects are just large enough. */
static void prepare(field *f, size_t first, size_t count) {
    test_camera cameras[VIEWS];
    double matrices[VIEWS][16];
    wn_camera descs[VIEWS];
    wn_view_request requests[VIEWS];
    for (size_t i = 0; i < count; i++) {
        watcher *w = &f->watchers[first + i];
        const bool follows = first + i == FOLLOWER;
        w->direction = one_in(&f->d, 5) ? roll(&f->d, DIRECTIONS) : w->direction;
        w->options.struct_size = sizeof w->options;
        w->options.lod_scale = !follows && one_in(&f->d, 10) ? 6.6F : 1;
        w->options.lod_view = follows ? f->watchers[LEAD].view : NULL;
        cameras[i] = moved_to(usual_camera(), 0, 0, 0, 90.0 * w->direction, 0);
        descs[i] = mirror_camera(f->scene, &cameras[i], matrices[i]);
        requests[i] = (wn_view_request){w->view, &descs[i], &w->options};
    }
    assert_ok(wn_views_prepare(count, requests));
    for (size_t i = 0; i < count; i++) {
        check_view(f, first + i);
    }
}

static void prepare_lead_and_follower(field *f) {
    if (one_in(&f->d, 2)) {
        prepare(f, LEAD, 2);
    } else {
        prepare(f, LEAD, 1);
        prepare(f, FOLLOWER, 1);
    }
}

/* ---- Tests --------------------------------------------------------------------------------- */

static void play_jumps(uint64_t seed, mirror *scene, wn_prepare_desc lead,
                       wn_prepare_desc follower) {
    field *f = field_create(seed, scene);
    f->watchers[LEAD].options = lead;
    f->watchers[FOLLOWER].options = follower;
    for (size_t view = FOLLOWER + 1; view < VIEWS; view++) {
        f->watchers[view].options = holding;
        f->watchers[view].options.layers = view == VIEWS - 1 ? 1 : 0;
    }
    prepare(f, LEAD, VIEWS);
    for (uint32_t frame = 0; frame < 3 * KINDS_OF_CHANGE; frame++) {
        /* Some objects change twice between two prepares. */
        const uint32_t first = roll(&f->d, OBJECTS - 2 * JUMPERS);
        change(f, frame % KINDS_OF_CHANGE, first);
        change(f, roll(&f->d, KINDS_OF_CHANGE), first + JUMPERS / 2);
        if (one_in(&f->d, 4)) {
            prepare(f, FOLLOWER, 1);
        } else {
            prepare_lead_and_follower(f);
        }
        for (size_t view = FOLLOWER + 1; view < VIEWS; view++) {
            if (one_in(&f->d, 3)) {
                prepare(f, view, 1);
            }
        }
        if (one_in(&f->d, 10)) {
            mirror_trim(scene);
        }
        fixture_end_frame();
    }
    assert_true(f->rejections > 10);
    field_destroy(f);
}

static void objects_that_jump_or_change_layers_keep_their_history(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < setting("WINNOW_ROUNDS", 1); seed++) {
        play_jumps(seed, mirror_create(), holding, holding);
        play_jumps(seed, mirror_create(), fading, fading);
        play_jumps(seed, mirror_create(), (wn_prepare_desc){0}, fading);
        play_jumps(seed, mirror_create_far((const float[]){1e7F, -3e6F, -9e6F}), fading, fading);
    }
}

static void objects_keep_their_history_on_every_page_of_records(void **state) {
    (void)state;
    strict_limits lowered = strict_usual_limits();
    lowered.storage_block_bytes = 128U << 10U; /* 1,636 objects on a page */
    fixture_push(&(fixture_desc){.limits = &lowered});
    play_jumps(1, mirror_create(), holding, holding);
}

/* Arrivals and sorts spoil the verdicts that a first history is made from, and a trim frees them.
 */
static void fades_that_are_turned_on_amid_churn_or_after_a_trim_miss_no_object(void **state) {
    (void)state;
    enum { CHURNING = 10 * JUMPERS };
    for (uint32_t seed = 0; seed < setting("WINNOW_ROUNDS", 1); seed++) {
        field *f = field_create(seed, mirror_create());
        f->first_checked = CHURNING;
        for (uint32_t frame = 0; frame < 15; frame++) {
            for (uint32_t first = 0; first < CHURNING; first += JUMPERS) {
                change(f, frame % MOVE_ALL, first);
            }
            if (frame % 6 == 1) {
                mirror_trim(f->scene);
            }
            f->watchers[LEAD].options = f->watchers[FOLLOWER].options =
                frame % 3 == 1 ? fading : (wn_prepare_desc){0};
            prepare(f, LEAD, 1);
            prepare(f, FOLLOWER, 1);
            fixture_end_frame();
        }
        field_destroy(f);
    }
}

/* Its lod_view's prepare has sent the jump, so the object has left the slot of its verdict. */
static void follower_that_turns_fades_on_fades_an_object_that_has_just_jumped(void **state) {
    (void)state;
    field *f = field_create(1, mirror_create());
    const test_camera ahead = usual_camera(), behind = moved_to(ahead, 0, 0, 0, 180, 0);
    judge *lead = judge_create(f->scene, NULL), *follower = judge_create(f->scene, NULL);
    follower->lod_view = lead;
    uint32_t object = 0;
    while (f->stations[object].direction != 2 || f->stations[object].distance != 15) {
        object++;
    }
    judge_prepare(lead, &ahead);
    judge_frame(follower, &behind);
    assert_int_equal(follower->listing.objects[object].levels, 1);

    mirror_move(f->scene, object, placed(0, 700, 900));
    follower->options = fading;
    judge_prepare(lead, &ahead);
    judge_frame(follower, &behind);
    assert_int_equal(follower->listing.objects[object].levels, 1);
    judge_destroy(follower);
    judge_destroy(lead);
    field_destroy(f);
}

static void centimetres_decide_whether_an_object_was_outside_far_from_the_origin(void **state) {
    (void)state;
    const test_model model = model_with_levels(limits, 2);
    testbed s = {.scene = mirror_create_far((const float[]){1e7F, 1e7F, -1e7F}),
                 .camera = usual_camera()};
    mirror_add_model(s.scene, &model);
    s.judge = judge_create(s.scene, NULL);
    s.judge->options = holding;
    const uint32_t inside = testbed_add(&s, placed(FAR_OFF + 1.38, 0, -FAR_OFF)),
                   outside = testbed_add(&s, placed(FAR_OFF + 1.45, 0, -FAR_OFF));
    assert_int_equal(testbed_look(&s), 0);
    mirror_move(s.scene, inside, placed(0, 0, -45)); /* large enough only for a newcomer */
    mirror_move(s.scene, outside, placed(0, 0, -45));
    assert_int_equal(testbed_look(&s), 1);
    assert_int_equal(judge_level(s.judge, outside), 1);
    testbed_destroy(&s);
}

static strict_counts cost_of_a_change(field *f, const gpu_update *update) {
    strict_take_counts(fixture_strict());
    mirror_update_gpu(f->scene, update);
    return strict_take_counts(fixture_strict());
}

static void change_costs_a_launch_for_four_views_that_hold_levels_and_else_none(void **state) {
    (void)state;
    field *f = field_create(1, mirror_create());
    const gpu_update move = {.transforms = f->stations[0].transform.m, .count = 1};
    const gpu_update data = {.data = (const uint32_t[4]){0}, .count = 1};
    for (size_t holders = 0; holders <= VIEWS; holders++) {
        for (size_t view = 0; view < VIEWS; view++) {
            f->watchers[view].options = view < holders ? holding : (wn_prepare_desc){0};
        }
        prepare(f, LEAD, VIEWS);
        const strict_counts unmoved = cost_of_a_change(f, &data),
                            moved = cost_of_a_change(f, &move);
        assert_int_equal(unmoved.dispatches, 1);
        assert_int_equal(moved.dispatches, 1 + (holders + 3) / 4);
        assert_int_equal(moved.barriers, unmoved.barriers + (holders > 0));
    }
    field_destroy(f);
}

int run_history_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_that_jump_or_change_layers_keep_their_history),
        cmocka_unit_test(objects_keep_their_history_on_every_page_of_records),
        cmocka_unit_test(fades_that_are_turned_on_amid_churn_or_after_a_trim_miss_no_object),
        cmocka_unit_test(follower_that_turns_fades_on_fades_an_object_that_has_just_jumped),
        cmocka_unit_test(centimetres_decide_whether_an_object_was_outside_far_from_the_origin),
        cmocka_unit_test(change_costs_a_launch_for_four_views_that_hold_levels_and_else_none),
    };
    return cmocka_run_group_tests_name("histories", tests, NULL, NULL);
}

/* Changes so many and so fast that free clusters run out, and sorts end in the midst of them. Speed
 * may suffer then, but every frame's lists and events must be right. */
#include "scene/suites.h"

#include <float.h>
#include <stdlib.h>

enum { OBJECTS = 2500, REACH = 150, EPISODES = 8, FRAMES = 9, MODELS = 4 };

typedef struct storm {
    testbed bed;
    judge *fading; /* a second view, which remembers and reports */
    dice d;
    uint32_t objects[OBJECTS]; /* those that live */
    matrix transforms[OBJECTS];
} storm;

/* Each of these changes the first `count` objects. */

static void jump(storm *s, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        s->transforms[i] = random_transform(&s->d, REACH);
    }
    mirror_move_many(s->bed.scene, count, s->objects, s->transforms);
}

static void jump_on_the_gpu(storm *s, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        s->transforms[i] = random_transform(&s->d, REACH);
    }
    mirror_update_gpu(
        s->bed.scene,
        &(gpu_update){.indices = s->objects, .transforms = s->transforms[0].m, .count = count});
}

static void drift(storm *s, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const matrix step = placed(between(&s->d, -9, 9), 0, between(&s->d, -9, 9));
        s->transforms[i] = times(step, s->bed.scene->objects[s->objects[i]].transform);
    }
    mirror_move_many(s->bed.scene, count, s->objects, s->transforms);
}

static void replace(storm *s, uint32_t count) {
    mirror_remove(s->bed.scene, count, s->objects);
    for (uint32_t i = 0; i < count; i++) {
        s->transforms[i] = random_transform(&s->d, REACH);
    }
    mirror_add_many(s->bed.scene, roll(&s->d, MODELS), count, s->transforms, s->objects);
}

/* All in one queue: changes to objects that then go, and to ones that have yet to reach the GPU. */
static void change_and_replace_twice(storm *s, uint32_t count) {
    for (uint32_t round = 0; round < 3; round++) {
        const uint32_t some = count >> round;
        if (round > 0) {
            replace(s, some);
        }
        mirror_set_model(s->bed.scene, some, s->objects, roll(&s->d, MODELS));
        drift(s, some);
        mirror_set_layers(s->bed.scene, some / 2, s->objects, roll(&s->d, 3));
    }
}

static void (*const changes[])(storm *s, uint32_t count) = {jump, jump_on_the_gpu, drift, replace,
                                                            change_and_replace_twice};

static void play_frame(storm *s, uint32_t kind, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = i + roll(&s->d, OBJECTS - i), object = s->objects[other];
        s->objects[other] = s->objects[i];
        s->objects[i] = object;
    }
    changes[kind](s, count);
    testbed_look(&s->bed);
    if (!one_in(&s->d, 4)) {
        judge_frame(s->fading, &s->bed.camera);
        judge_check_events(s->fading);
    }
    fixture_end_frame();
}

static void play_storm(uint32_t seed) {
    static const uint32_t counts[] = {3, OBJECTS / 8, OBJECTS / 5, OBJECTS / 2, OBJECTS};
    const test_model shape = model_with_levels((const float[]){60, 20}, 2);
    storm *s = allocate(1, sizeof *s);
    s->d = (dice){seed};
    s->bed = testbed_create(&shape);
    for (uint32_t i = 1; i < MODELS; i++) {
        const test_model model = random_model(&s->d, WITH_EMPTY);
        mirror_add_model(s->bed.scene, &model);
    }
    s->fading = judge_create(
        s->bed.scene,
        &(wn_view_desc){.flags = WN_VIEW_EVENTS, .bands = (const float[]){30}, .band_count = 1});
    s->fading->options = (wn_prepare_desc){.lod_hysteresis = 0.2F, .fade_step = 0.4F};
    scatter(s->bed.scene, &s->d, OBJECTS, REACH);
    for (uint32_t i = 0; i < OBJECTS; i++) {
        s->objects[i] = i;
    }
    for (uint32_t episode = 0; episode < EPISODES; episode++) {
        const uint32_t kind = (seed + episode) % (sizeof changes / sizeof *changes);
        const uint32_t count = counts[roll(&s->d, sizeof counts / sizeof *counts)];
        s->bed.camera = random_camera(&s->d, REACH);
        for (uint32_t frame = 0; frame < FRAMES; frame++) {
            play_frame(s, kind, count);
        }
    }
    judge_destroy(s->fading);
    testbed_destroy(&s->bed);
    free(s);
}

static void every_frame_is_right_however_fast_the_scene_changes(void **state) {
    (void)state;
    const uint32_t first = setting("WINNOW_FIRST_SEED", 0);
    fixture_push(&(fixture_desc){.checks_bounds = true});
    for (uint32_t seed = first; seed < first + setting("WINNOW_SEEDS", 2); seed++) {
        play_storm(seed);
    }
}

/* In one place, along a line whose steps double, and at the ends of the floats. */
static void newcomers_with_no_sensible_bounds_are_listed(void **state) {
    (void)state;
    enum { COUNT = 300 };
    testbed s = testbed_create(NULL);
    for (int shape = 0; shape < 3; shape++) {
        double x = 1e-30;
        for (int i = 0; i < COUNT; i++) {
            x = shape == 0 ? 0 : shape == 1 ? x * 1.6 : i % 3 == 2 ? 0 : i % 3 ? FLT_MAX : -FLT_MAX;
            testbed_add(&s, placed(x, 0, -10));
        }
        assert_true(testbed_look(&s) >= COUNT);
    }
    const uint32_t listed = testbed_look(&s);
    for (int frame = 0; frame < 50; frame++) { /* past a sort */
        testbed_look(&s);
        fixture_end_frame();
    }
    assert_int_equal(testbed_look(&s), listed);
    testbed_destroy(&s);
}

int run_storm_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_is_right_however_fast_the_scene_changes),
        cmocka_unit_test(newcomers_with_no_sensible_bounds_are_listed),
    };
    return cmocka_run_group_tests_name("storms", tests, NULL, NULL);
}

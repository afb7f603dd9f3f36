/* The last sort of a scene at rest gives the very clusters of a fresh load, not just ones as good
 * on average: one camera can test 1.5 times as many with one good curve as with another. */
#include "worlds/plots.h"
#include "worlds/suites.h"

#include <stdlib.h>

enum { OBJECTS = 20000, CAMERAS = 8, CLUSTER = 64 };

static test_camera camera_toward(double yaw) {
    return town_camera(3 * RANGE, 0, 0, 0, yaw);
}

static testbed loaded_plain(dice *d) {
    testbed s = testbed_create(NULL);
    s.camera = camera_toward(0);
    add_cell(&s, d, whole_town, OBJECTS, NULL);
    watch_frame(&s, NULL);
    return s;
}

static void jump(testbed *s, dice *d, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        mirror_move(s->scene, i, somewhere(d, whole_town, 1));
    }
}

/* Ends the testbed. Objects whose keys tie keep the order of their slots, which can cost a camera
 * one cluster. */
static void assert_rests_as_loaded_afresh(testbed *s) {
    watch_rest(s);
    testbed fresh = watch_load_afresh(s);
    long long difference = 0;
    for (int i = 0; i < CAMERAS; i++) {
        s->camera = fresh.camera = camera_toward(360.0 * i / CAMERAS);
        difference += llabs((long long)watch_checked_frame(s).tested -
                            (long long)watch_checked_frame(&fresh).tested);
    }
    testbed_destroy(&fresh);
    testbed_destroy(s);
    assert_in_range(difference, 0, CLUSTER);
}

static void slots_that_objects_had_do_not_decide_their_order(void **state) {
    (void)state;
    dice d = {1};
    testbed s = loaded_plain(&d);
    jump(&s, &d, OBJECTS / 10);
    assert_rests_as_loaded_afresh(&s);
}

static uint64_t dispatches_of_a_frame(testbed *s) {
    strict_take_counts(fixture_strict());
    watch_frame(s, NULL);
    return strict_take_counts(fixture_strict()).dispatches;
}

/* Removes the last objects, and plays still frames until their vacant slots bring a whole sort. */
static void play_until_a_sort_begins(testbed *s, uint32_t kept) {
    enum { SETTLING_FRAMES = 16 };
    for (uint32_t i = kept; i < OBJECTS; i++) {
        mirror_remove(s->scene, 1, &i);
    }
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        watch_frame(s, NULL);
    }
    const uint64_t still = dispatches_of_a_frame(s);
    for (int frame = 0; dispatches_of_a_frame(s) <= still; frame++) {
        assert_in_range(frame, 0, REST_FRAMES);
    }
}

static void objects_that_grow_while_a_sort_runs_get_another(void **state) {
    (void)state;
    enum { KEPT = OBJECTS - OBJECTS / 100 };
    dice d = {2};
    testbed s = loaded_plain(&d);
    play_until_a_sort_begins(&s, KEPT);
    for (uint32_t i = 0; i < KEPT; i += 100) {
        const float *at = &s.scene->objects[i].transform.m[12];
        mirror_move(s.scene, i, sphere_at(at[0], at[1], at[2], 200));
    }
    assert_rests_as_loaded_afresh(&s);
}

/* They come scattered, so they are first sorted among themselves, which leaves no slot vacant. */
static void newcomers_join_the_still_objects(void **state) {
    (void)state;
    dice d = {3};
    testbed s = loaded_plain(&d);
    for (int frame = 0; frame < 12; frame++) {
        add_cell(&s, &d, whole_town, 2 * CLUSTER, NULL);
        watch_frame(&s, NULL);
    }
    assert_rests_as_loaded_afresh(&s);
}

static void objects_with_nothing_to_show_move_no_other(void **state) {
    (void)state;
    dice d = {4};
    testbed s = loaded_plain(&d);
    mirror_reserve(s.scene, 10 * CLUSTER + CLUSTER / 2);
    jump(&s, &d, OBJECTS / 10);
    assert_rests_as_loaded_afresh(&s);
}

int run_rest_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_that_objects_had_do_not_decide_their_order),
        cmocka_unit_test(objects_that_grow_while_a_sort_runs_get_another),
        cmocka_unit_test(newcomers_join_the_still_objects),
        cmocka_unit_test(objects_with_nothing_to_show_move_no_other),
    };
    return cmocka_run_group_tests_name("rest", tests, NULL, NULL);
}

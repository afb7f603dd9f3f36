/* Seeded random sequences of every change, checked after each prepare. Scenes of thousands of
 * objects are sorted into clusters in the background, a step a frame, while the changes go on. */
#include "scene/suites.h"

#include <stdlib.h>

typedef struct sequence {
    uint64_t seed;
    uint32_t objects, frames, changes_a_frame, objects_a_change;
} sequence;

static void run(sequence q) {
    enum { REACH = 200 };
    dice d = {q.seed};
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 6; i++) {
        const test_model shape = random_model(&d, WITH_EMPTY);
        mirror_add_model(s.scene, &shape);
    }
    scatter(s.scene, &d, q.objects, REACH);
    uint64_t listed = 0;
    for (uint32_t frame = 0; frame < q.frames; frame++) {
        for (uint32_t i = roll(&d, 2 * q.changes_a_frame + 1); i > 0; i--) {
            churn(s.scene, &d, q.objects_a_change, REACH, WITH_EMPTY);
        }
        s.camera = random_camera(&d, REACH);
        s.judge->options.layers = one_in(&d, 4) ? roll(&d, 8) : 0;
        s.judge->options.lod_scale = one_in(&d, 4) ? (float)between(&d, 0.25, 4) : 0;
        listed += testbed_look(&s);
        fixture_end_frame();
    }
    assert_true(listed > (uint64_t)q.frames * (q.objects / 50 + 1));
    testbed_destroy(&s);
}

static void small_scenes_match_the_reference_through_every_change(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        run((sequence){seed, 0, 50, 4, 40});
    }
}

static void large_scenes_match_the_reference_while_they_are_sorted(void **state) {
    (void)state;
    run((sequence){5, 6000, 100, 2, 1500});
    run((sequence){6, 3000, 100, 3, 100});
}

static void field_mapped_memory_is_not_reused_when_fences_are_three_frames_late(void **state) {
    (void)state;
    dice d = {7};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 3000, 200);
    strict_set_latency(fixture_strict(), 3);
    strict_take_counts(fixture_strict());
    for (int frame = 0; frame < 60; frame++) {
        churn(s.scene, &d, 1000, 200, 0);
        judge_prepare(s.judge, &s.camera);
        if (frame % 10 == 9) {
            judge_check(s.judge);
        }
        fixture_end_frame();
    }
    assert_true(strict_take_counts(fixture_strict()).waits > 30);
    testbed_destroy(&s);
}

/* Every object jumps, so every cluster is soon as large as the world. */
static void scene_that_is_shuffled_every_frame_matches_the_reference(void **state) {
    (void)state;
    enum { COUNT = 4000 };
    dice d = {9};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, COUNT, 200);
    uint32_t *objects = shuffled(&d, COUNT);
    matrix *transforms = allocate(COUNT, sizeof *transforms);
    for (int frame = 0; frame < 30; frame++) {
        for (uint32_t i = 0; i < COUNT; i++) {
            transforms[i] = random_transform(&d, 200);
        }
        mirror_move_many(s.scene, COUNT, objects, transforms);
        assert_true(testbed_look(&s) > COUNT / 8);
        fixture_end_frame();
    }
    mirror_remove(s.scene, COUNT, objects);
    assert_int_equal(testbed_look(&s), 0);
    free(objects);
    free(transforms);
    testbed_destroy(&s);
}

static void field_limits_assumed_small_scene_is_right_under_lowered_limits(void **state) {
    (void)state;
    strict_limits limits = strict_least_limits();
    limits.group_count = 24;
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits, .context.upload_bytes = 64U << 10U});
    run((sequence){10, 12000, 30, 2, 1000});
}

int run_sequence_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_scenes_match_the_reference_through_every_change),
        cmocka_unit_test(large_scenes_match_the_reference_while_they_are_sorted),
        cmocka_unit_test(field_mapped_memory_is_not_reused_when_fences_are_three_frames_late),
        cmocka_unit_test(scene_that_is_shuffled_every_frame_matches_the_reference),
        cmocka_unit_test(field_limits_assumed_small_scene_is_right_under_lowered_limits),
    };
    return cmocka_run_group_tests_name("sequences", tests, NULL, NULL);
}

/* Clusters of objects that are all too small are rejected whole, and nothing but `tested` shows it.
 */
#include "view/suites.h"

#include <math.h>
#include <stdlib.h>

enum { CUTOFF = 20 }; /* pixels; the usual camera shows a unit sphere so at a distance of 50 */

static test_model pebble(void) {
    return model_with_levels((const float[]){CUTOFF}, 1);
}

static void strew(mirror *m, uint64_t seed, uint32_t count, double reach) {
    dice d = {seed};
    matrix *transforms = allocate(count, sizeof *transforms);
    for (uint32_t i = 0; i < count; i++) {
        const double x = between(&d, -reach, reach), z = between(&d, -reach, reach);
        transforms[i] = sphere_at(x, 0, z, between(&d, 0.8, 1));
    }
    mirror_add_many(m, 0, count, transforms, NULL);
    free(transforms);
}

static void assert_follows_the_listed(judge *j, const test_camera *camera) {
    judge_prepare(j, camera);
    judge_frame(j, camera);
    assert_in_range(j->stats.tested, j->stats.listed, 3 * j->stats.listed + 2000);
}

static void field_work_follows_what_is_large_enough_to_draw(void **state) {
    (void)state;
    const test_model model = pebble();
    testbed s = testbed_create(&model);
    strew(s.scene, 1, 30000, 400);
    s.camera = moved_to(s.camera, 0, 2, 390, 0, 0);
    judge *shadow = judge_create(s.scene, NULL);
    shadow->lod_view = s.judge;
    const test_camera sun = moved_to(orthographic(900, 64, 64, 1, 100, 0), 0, 50, 0, 0, -90);
    for (int holds = 0; holds < 2; holds++) {
        s.judge->options.lod_hysteresis = holds ? 0.2F : 0;
        judge_prepare(s.judge, &s.camera);
        assert_follows_the_listed(s.judge, &s.camera);
        assert_true(s.judge->stats.listed > 50);
        assert_follows_the_listed(shadow, &sun);
        assert_true(shadow->stats.listed > s.judge->stats.listed);
    }

    /* Seen from afar by an orthographic camera, they are all drawn or all rejected. */
    shadow->lod_view = NULL;
    shadow->options.lod_scale = 180;
    judge_frame(shadow, &sun);
    assert_int_equal(shadow->stats.listed, 30000);
    shadow->options.lod_scale = 140;
    judge_frame(shadow, &sun);
    assert_int_equal(shadow->stats.tested, 0);
    judge_destroy(shadow);
    testbed_destroy(&s);
}

/* The twin's model has a second level in place of "too small", so none of its clusters is rejected.
 * Its first level comes and goes just as the pebble's only one should. */
typedef struct twins {
    testbed beds[2];
    judge *shadows[2];
    uint64_t tested[2];
} twins;

static twins twins_create(uint64_t seed) {
    const test_model models[] = {pebble(), model_with_levels((const float[]){CUTOFF, 0}, 2)};
    twins t = {0};
    for (int i = 0; i < 2; i++) {
        t.beds[i] = testbed_create(&models[i]);
        strew(t.beds[i].scene, seed, 6000, 200);
        t.shadows[i] = judge_create(t.beds[i].scene, NULL);
        t.shadows[i]->lod_view = t.beds[i].judge;
    }
    return t;
}

static void assert_same_first_level(judge *const views[2], int frame) {
    listing lists[2];
    for (int i = 0; i < 2; i++) {
        lists[i] = listing_read(views[i]->scene, views[i]->view);
    }
    for (uint32_t object = 0; object < lists[0].object_count; object++) {
        if ((lists[0].objects[object].levels ^ lists[1].objects[object].levels) & 1U) {
            fail_msg("in frame %d, object %u is at levels 0x%x, and its twin at 0x%x", frame,
                     object, lists[0].objects[object].levels, lists[1].objects[object].levels);
        }
    }
    listing_free(&lists[0]);
    listing_free(&lists[1]);
}

/* One of those that are drawn jumps far ahead, where it must fade out. */
static void banish_one(twins *t, const test_camera *camera) {
    const judge *j = t->beds[0].judge;
    const camera_facts facts = facts_of(camera);
    listing list = listing_read(j->scene, j->view);
    uint32_t object = 0;
    while (object < list.object_count && !list.objects[object].levels) {
        object++;
    }
    for (int i = 0; i < 2 && object < list.object_count; i++) {
        mirror_move(t->beds[i].scene, object,
                    placed(facts.eye[0] + 150 * facts.forward[0], 0,
                           facts.eye[2] + 150 * facts.forward[2]));
    }
    listing_free(&list);
}

static void prepare_twin(twins *t, int i, const test_camera cameras[2], bool together) {
    judge *views[] = {t->beds[i].judge, t->shadows[i]};
    if (together) {
        judge_prepare_together(views, cameras, 2);
    } else {
        judge_prepare(views[0], &cameras[0]);
        judge_prepare(views[1], &cameras[1]);
    }
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_view_read_stats(views[0]->view, true, &stats));
    t->tested[i] += stats.tested;
}

static void walk_with_twins(uint64_t seed, wn_prepare_desc options) {
    twins t = twins_create(seed);
    dice d = {seed};
    double x = 0, z = 0, yaw = 0;
    for (int frame = 0; frame < 24; frame++) {
        const double step = one_in(&d, 3) ? 70 : 6;
        x = fmax(fmin(x + between(&d, -step, step), 100), -100);
        z = fmax(fmin(z + between(&d, -step, step), 100), -100);
        yaw += between(&d, -15, 15);
        const test_camera cameras[] = {
            moved_to(usual_camera(), x, 2, z, yaw, 0),
            moved_to(orthographic(400, 64, 64, 1, 100, 0), 0, 50, 0, 0, -90)};
        if (frame % 8 == 5) {
            banish_one(&t, &cameras[0]);
        }
        for (int i = 0; i < 2; i++) {
            /* It starts plain, so that the first history is recalled. */
            t.beds[i].judge->options = frame > 1 ? options : (wn_prepare_desc){0};
            t.shadows[i]->options.lod_scale = frame / 4 % 2 ? 0.5F : 2;
            t.shadows[i]->options.fade_step = t.beds[i].judge->options.fade_step;
            prepare_twin(&t, i, cameras, frame % 2 != 0);
        }
        assert_same_first_level((judge *[]){t.beds[0].judge, t.beds[1].judge}, frame);
        assert_same_first_level(t.shadows, frame);
        fixture_end_frame();
    }
    assert_in_range(t.tested[0], 1, 3 * t.tested[1] / 4);
    for (int i = 0; i < 2; i++) {
        judge_destroy(t.shadows[i]);
        testbed_destroy(&t.beds[i]);
    }
}

static void rejecting_clusters_changes_no_hysteresis_no_fade_and_no_shadow(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < setting("WINNOW_ROUNDS", 1); seed++) {
        walk_with_twins(seed, (wn_prepare_desc){.lod_hysteresis = 0.4F});
        walk_with_twins(seed, (wn_prepare_desc){.lod_hysteresis = 0.1F, .fade_step = 0.3F});
    }
}

static void object_that_jumps_out_of_a_rejected_cluster_was_still_too_small(void **state) {
    (void)state;
    const test_model model = pebble();
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.25F;
    strew(s.scene, 2, 5000, 100);
    s.camera = moved_to(s.camera, 0, 0, 400, 0, 0);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(testbed_look(&s), 0);
    }
    assert_int_equal(s.judge->stats.tested, 0);

    /* Each is now 22 pixels: enough for a newcomer, but not for one that was too small. */
    mirror_move(s.scene, 0, placed(0, 0, 355));
    mirror_move(s.scene, 1, placed(-40, 0, 380)); /* outside the frustum */
    assert_int_equal(testbed_look(&s), 0);
    mirror_move(s.scene, 1, placed(0, 0, 355));
    assert_int_equal(testbed_look(&s), 1);
    assert_int_equal(judge_level(s.judge, 1), 0);
    testbed_destroy(&s);
}

static void object_from_a_pool_appears_at_once_though_it_flew_off_too_small(void **state) {
    (void)state;
    const test_model model = pebble();
    for (int parked = 0; parked < 2; parked++) {
        testbed s = testbed_create(&model);
        s.judge->options.lod_hysteresis = 0.25F;
        strew(s.scene, 2, 5000, 100);
        s.camera = moved_to(s.camera, 0, 0, 400, 0, 0);
        const uint32_t bullet = 0;
        for (int z = 390; z > 300; z -= 10) {
            mirror_move(s.scene, bullet, placed(0, 0, z));
            testbed_look(&s);
        }
        assert_int_equal(judge_level(s.judge, bullet), NOT_LISTED);
        mirror_move(s.scene, bullet, parked ? placed(1e6, 1e6, 1e6) : placed(0, 0, 300));
        mirror_set_layers(s.scene, 1, &bullet, (uint32_t)parked);
        for (int frame = 0; frame < 6; frame++) {
            assert_int_equal(testbed_look(&s), 0);
        }
        mirror_set_layers(s.scene, 1, &bullet, 1);
        mirror_move(s.scene, bullet, placed(0, 0, 355)); /* enough only for a newcomer */
        assert_int_equal(testbed_look(&s), 1);
        testbed_destroy(&s);
    }
}

static void shadow_keeps_what_its_lod_view_holds_below_the_limit(void **state) {
    (void)state;
    const test_model model = pebble();
    testbed s = testbed_create(&model);
    s.judge->options.lod_hysteresis = 0.5F;
    strew(s.scene, 4, 1000, 2);
    judge *shadow = judge_create(s.scene, NULL);
    shadow->lod_view = s.judge;
    /* From 20 pixels or more, down to between 10 and 15, and then below 10. */
    const double distances[] = {30, 70, 70, 70, 120, 120, 120, 120};
    for (size_t frame = 0; frame < sizeof distances / sizeof *distances; frame++) {
        s.camera = moved_to(s.camera, 0, 0, distances[frame], 0, 0);
        judge_prepare_together((judge *[]){s.judge, shadow}, (test_camera[]){s.camera, s.camera},
                               2);
        judge_check(shadow);
        assert_int_equal(shadow->stats.listed, distances[frame] < 100 ? 1000 : 0);
    }
    assert_int_equal(shadow->stats.tested, 0);
    judge_destroy(shadow);
    testbed_destroy(&s);
}

static void objects_that_are_too_small_still_report_their_bands(void **state) {
    (void)state;
    const test_model model = pebble();
    testbed s = testbed_create_with(&model, (wn_view_desc){.flags = WN_VIEW_EVENTS,
                                                           .bands = (const float[]){80, 120},
                                                           .band_count = 2});
    strew(s.scene, 3, 8000, 400);
    for (int frame = 0; frame < 4; frame++) {
        s.camera = moved_to(s.camera, 0, 2, 390 - 90 * (frame % 3), 0, 0);
        testbed_look(&s);
        assert_true(judge_check_events(s.judge) > 4 * (size_t)s.judge->stats.listed);
        assert_true(frame == 0 || s.judge->stats.tested < 3500);
    }
    testbed_destroy(&s);
}

int run_too_small_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_work_follows_what_is_large_enough_to_draw),
        cmocka_unit_test(rejecting_clusters_changes_no_hysteresis_no_fade_and_no_shadow),
        cmocka_unit_test(object_that_jumps_out_of_a_rejected_cluster_was_still_too_small),
        cmocka_unit_test(object_from_a_pool_appears_at_once_though_it_flew_off_too_small),
        cmocka_unit_test(shadow_keeps_what_its_lod_view_holds_below_the_limit),
        cmocka_unit_test(objects_that_are_too_small_still_report_their_bands),
    };
    return cmocka_run_group_tests_name("too small", tests, NULL, NULL);
}

/* Plays from the CPU, against skinning on the CPU. */
#include "animation/suites.h"

#include <math.h>

static void an_object_that_plays_nothing_shows_the_rest_pose(void **state) {
    (void)state;
    const wn_object early = add_actor(), playing = add_actor(), late = add_actor();
    show();
    assert_shape(early.index, rest_shape());
    play(playing, (wn_play){.clip = stage.walk.handle});
    show();
    assert_shape(early.index, rest_shape());
    assert_shape(playing.index, clip_shape(&stage.walk, 0));
    assert_shape(late.index, rest_shape());
    play(playing, (wn_play){0});
    show();
    assert_shape(playing.index, rest_shape());
}

static void each_object_has_its_own_clip_phase_and_speed(void **state) {
    (void)state;
    const test_clip *const clips[] = {&stage.walk, &stage.strike, &stage.fall};
    wn_object objects[MOST_OBJECTS];
    wn_play plays[MOST_OBJECTS];
    for (int i = 0; i < MOST_OBJECTS; i++) {
        objects[i] = add_actor();
        plays[i] =
            (wn_play){.clip = clips[i % 3]->handle, .phase = demo_random_unit(&stage.random)};
        plays[i].speed = i % 7 ? 6 * demo_random_unit(&stage.random) - 3 : 0;
        plays[i].flags = i % 11 ? 0 : WN_PLAY_PAUSED;
    }
    set_time(10.25);
    assert_ok(wn_objects_play(stage.animator, MOST_OBJECTS, objects, plays));
    static const double times[] = {10.25, 10.3, 10.9, 11.01, 14, 10.1, -3.6};
    for (size_t t = 0; t < sizeof times / sizeof *times; t++) {
        set_time(times[t]);
        show();
        for (int i = 0; i < MOST_OBJECTS; i++) {
            const test_clip *clip = clips[i % 3];
            const double speed = i % 11 == 0 ? 0 : i % 7 == 0 ? 1 : plays[i].speed;
            const double cycles = speed * (times[t] - 10.25) / clip->seconds;
            assert_shape(objects[i].index, clip_shape(clip, plays[i].phase + cycles));
        }
    }
}

/* A float's rate would be out by a tenth of a cycle here, and a float's clock by far more. */
static void a_loop_is_still_exact_after_ten_days(void **state) {
    (void)state;
    const wn_object object = add_actor();
    const double start = 1.8e9 + 0.4;
    const float speed = 1.37f;
    set_time(start);
    play(object, (wn_play){stage.walk.handle, .phase = 0.2f, .speed = speed});
    shape before = {0};
    for (int frame = 0; frame < 4; frame++) {
        const double passed = 864000.595 + frame * 0.002;
        set_time(start + passed);
        show();
        const shape expected = clip_shape(&stage.walk, 0.2f + speed * passed / 0.7);
        check_shape(object.index, expected, 0.05, __FILE__, __LINE__);
        const shape shown = shape_shown(object.index);
        assert_true(shape_distance(&shown, &before) > 0.02);
        before = shown;
    }
}

static void playing_takes_no_dispatch_and_uploads_only_the_clock(void **state) {
    (void)state;
    for (int i = 0; i < 100; i++) {
        play(add_actor(), (wn_play){stage.walk.handle, .speed = 1});
    }
    show();
    for (int i = 0; i < 100; i++) {
        play((wn_object){(uint32_t)i, 1}, (wn_play){stage.strike.handle, .speed = 1, .fade = 1});
    }
    const wn_context_stats before = context_stats();
    assert_ok(wn_animator_update(stage.animator));
    const wn_context_stats started = context_stats();
    assert_int_equal(started.dispatches - before.dispatches, 1);
    set_time(0.5);
    assert_ok(wn_animator_update(stage.animator));
    assert_int_equal(context_stats().dispatches, started.dispatches);
    assert_int_equal(context_stats().uploaded_bytes - started.uploaded_bytes, 32);
}

static void a_fade_blends_from_a_clip_that_plays_on(void **state) {
    (void)state;
    const wn_object object = add_actor();
    play(object, (wn_play){stage.walk.handle, .speed = 1, .fade = 5});
    set_time(1);
    show();
    assert_shape(object.index, clip_shape(&stage.walk, 1 / 0.7));
    play(object, (wn_play){stage.strike.handle, .speed = 1, .fade = 0.5f});
    for (int step = 0; step < 7; step++) {
        const double passed = 0.1 * step;
        set_time(1 + passed);
        show();
        assert_shape(object.index,
                     shape_between(clip_shape(&stage.walk, (1 + passed) / 0.7),
                                   clip_shape(&stage.strike, passed / 1.3), fmin(passed / 0.5, 1)));
    }
}

static void a_fade_that_interrupts_a_fade_does_not_pop(void **state) {
    (void)state;
    const wn_object object = add_actor();
    hold(object, (wn_play){stage.walk.handle, .phase = 0.3f});
    hold(object, (wn_play){stage.strike.handle, .phase = 0.6f, .fade = 1});
    set_time(0.25);
    hold(object, (wn_play){stage.fall.handle, .phase = 0.5f, .fade = 2});
    const shape walk = clip_shape(&stage.walk, 0.3f), fall = clip_shape(&stage.fall, 0.5);
    const shape two = shape_between(walk, clip_shape(&stage.strike, 0.6f), 0.25);
    show();
    assert_shape(object.index, two);
    set_time(1.25);
    show();
    assert_shape(object.index, shape_between(two, fall, 0.5));

    /* They weigh 3/8, 1/8 and 4/8, and the faintest goes. */
    play(object, (wn_play){.fade = 1});
    set_time(1.75);
    show();
    assert_shape(object.index,
                 shape_between(shape_between(walk, fall, 4.0 / 7), rest_shape(), 0.5));
}

static void a_kept_play_goes_on_and_takes_only_the_speed(void **state) {
    (void)state;
    const wn_object object = add_actor();
    play(object, (wn_play){stage.fall.handle, .phase = 1});
    wn_play wish = {stage.walk.handle, 0.1f, .speed = 1, .fade = 2, .flags = WN_PLAY_KEEP};
    double phase = 0.1f;
    for (int step = 0; step < 10; step++) {
        wish.speed = step < 3 ? 1 : 1.5f - 0.3f * (float)step;
        wish.flags |= step == 5 ? WN_PLAY_PAUSED : 0;
        play(object, wish);
        wish.flags = WN_PLAY_KEEP;
        set_time(0.25 * (step + 1));
        phase += wish.speed * 0.25 / 0.7;
        show();
        check_shape(object.index,
                    shape_between(clip_shape(&stage.fall, 1), clip_shape(&stage.walk, phase),
                                  fmin(0.125 * (step + 1), 1)),
                    5e-4, __FILE__, __LINE__);
    }
    play(object, (wn_play){stage.walk.handle, .phase = 0.1f});
    show();
    assert_shape(object.index, clip_shape(&stage.walk, 0.1f));
}

static void a_loop_that_is_played_once_holds_its_last_frame(void **state) {
    (void)state;
    test_clip open = random_clip(&stage.random, 3, 1, false);
    open.loops = true;
    upload_clip(&stage.rig, &open);
    const wn_object ending = add_actor(), ended = add_actor();
    play(ended, (wn_play){open.handle, .phase = 1, .flags = WN_PLAY_ONCE});
    play(ending, (wn_play){open.handle, .speed = 1});
    set_time(2.25);
    play(ending, (wn_play){open.handle, .speed = 1, .flags = WN_PLAY_ONCE | WN_PLAY_KEEP});
    show();
    assert_shape(ending.index, clip_shape(&open, 0.25));
    set_time(7.5);
    show();
    assert_shape(ending.index, shape_in_pose(&stage.rig, &open.frames[2]));
    assert_shape(ended.index, shape_in_pose(&stage.rig, &open.frames[2]));
}

static void a_new_object_inherits_nothing_from_a_removed_one(void **state) {
    (void)state;
    const wn_object shown = add_actor(), queued = add_actor();
    play(shown, (wn_play){.clip = stage.walk.handle});
    show();
    play(queued, (wn_play){.clip = stage.walk.handle});
    assert_ok(wn_objects_remove(stage.scene, 2, (const wn_object[]){shown, queued}));
    add_actor();
    add_actor();
    show();
    assert_shape(shown.index, rest_shape());
    assert_shape(queued.index, rest_shape());
}

static void a_clip_that_is_gone_or_foreign_shows_the_rest_pose(void **state) {
    (void)state;
    test_rig other = random_rig(&stage.random);
    const wn_skeleton_desc desc = skeleton_desc(&other);
    assert_ok(wn_skeleton_create(stage.animator, &desc, &other.skeleton));
    test_clip foreign = random_clip(&stage.random, 3, 1, true);
    upload_clip(&other, &foreign);
    const wn_model other_model = plain_model();
    const wn_skin_desc skin = skin_desc(&other);
    assert_ok(wn_model_set_skin(stage.animator, other_model, &skin));
    const wn_object stranger = add_at(other_model, placed(0, 0, 0)), bereft = add_actor();
    play(stranger, (wn_play){.clip = foreign.handle});
    assert_ok(wn_objects_set_model(stage.scene, 1, &stranger, stage.model));
    play(bereft, (wn_play){.clip = stage.fall.handle});
    assert_ok(wn_clip_destroy(stage.animator, stage.fall.handle));
    test_clip successor = random_clip(&stage.random, 2, 1, false);
    upload_clip(&stage.rig, &successor);
    assert_int_equal(successor.handle.index, stage.fall.handle.index);
    show();
    assert_shape(stranger.index, rest_shape());
    assert_shape(bereft.index, rest_shape());
}

static void a_model_without_a_skin_stays_as_it_is(void **state) {
    (void)state;
    show();
    const uint32_t index = stage.model.index;
    assert_ok(wn_model_destroy(stage.scene, stage.model));
    const wn_model successor = plain_model();
    assert_int_equal(successor.index, index);
    const wn_object first = add_at(successor, placed(0, 0, 0));
    const wn_object second = add_at(plain_model(), placed(0, 0, 0));
    assert_fails(wn_objects_play(stage.animator, 1, &first, &(wn_play){.clip = stage.walk.handle}),
                 WN_ERROR_ARGUMENT, "objects[0] has a model with no skin");
    show();
    assert_shape(first.index, shape_unposed(&stage.rig));
    assert_shape(second.index, shape_unposed(&stage.rig));
    assert_ok(wn_skeleton_destroy(stage.animator, stage.rig.skeleton));
    assert_fails(wn_clip_destroy(stage.animator, stage.walk.handle), WN_ERROR_STALE_HANDLE,
                 "clip was destroyed");
}

static void a_joint_past_the_skeleton_counts_as_the_last(void **state) {
    (void)state;
    test_rig small = stage.rig, expected = stage.rig;
    wn_skeleton_desc skeleton = skeleton_desc(&small);
    skeleton.joint_count = 2;
    assert_ok(wn_skeleton_create(stage.animator, &skeleton, &small.skeleton));
    wn_skin_desc skin = skin_desc(&small);
    skin.vertex_count = 1; /* the animator is not told of the others */
    assert_ok(wn_model_set_skin(stage.animator, stage.model, &skin));
    for (int joint = 2; joint < JOINTS; joint++) {
        expected.rest.joints[joint] = expected.rest.joints[1];
        expected.inverse_binds.joints[joint] = expected.inverse_binds.joints[1];
    }
    const wn_object object = add_actor();
    show();
    assert_shape(object.index, shape_in_pose(&expected, &expected.rest));
}

static void a_hero_shows_the_hosts_joints_and_fades_both_ways(void **state) {
    (void)state;
    const wn_object hero = add_actor(), other = add_actor();
    hold(hero, (wn_play){.clip = stage.walk.handle});
    shape given;
    for (int step = 0; step < 4; step++) {
        const test_pose own = random_pose(&stage.random, 2), others = random_pose(&stage.random, 2);
        set_time(0.5 * step);
        assert_ok(
            wn_object_set_joints(stage.animator, hero, stage.rig.skeleton, own.joints[0].m, 1));
        assert_ok(
            wn_object_set_joints(stage.animator, other, stage.rig.skeleton, others.joints[0].m, 0));
        show();
        given = shape_in_pose(&stage.rig, &own);
        assert_shape(hero.index,
                     shape_between(clip_shape(&stage.walk, 0), given, fmin(0.5 * step, 1)));
        assert_shape(other.index, shape_in_pose(&stage.rig, &others));
    }
    hold(hero, (wn_play){stage.fall.handle, .fade = 2});
    set_time(2);
    show();
    assert_shape(hero.index, shape_between(given, clip_shape(&stage.fall, 0), 0.25));
}

/* Clips come and go, and so move in the buffer, while objects play them. */
static void plays_outlast_growing_and_trimming(void **state) {
    (void)state;
    const wn_object walker = add_actor(), hero = add_actor();
    const test_pose pose = random_pose(&stage.random, 1);
    play(walker, (wn_play){stage.fall.handle, .speed = 1});
    assert_ok(wn_object_set_joints(stage.animator, hero, stage.rig.skeleton, pose.joints[0].m, 0));
    assert_ok(wn_clip_destroy(stage.animator, stage.walk.handle));
    show();
    assert_ok(wn_scene_trim(stage.scene));
    assert_ok(wn_animator_trim(stage.animator));

    wn_clip clips[40];
    wn_object crowd[150];
    for (int i = 0; i < 40; i++) {
        test_clip clip = random_clip(&stage.random, MOST_FRAMES, 1, true);
        upload_clip(&stage.rig, &clip);
        clips[i] = clip.handle;
    }
    for (int i = 0; i < 150; i++) {
        crowd[i] = add_actor();
        play(crowd[i], (wn_play){.clip = clips[i % 40]});
    }
    for (int round = 1; round <= 2; round++) {
        set_time(0.5 * round);
        show();
        assert_shape(walker.index, clip_shape(&stage.fall, 0.25 * round));
        assert_shape(hero.index, shape_in_pose(&stage.rig, &pose));
        if (round == 1) {
            assert_ok(wn_objects_remove(stage.scene, 150, crowd));
            for (int i = 0; i < 40; i++) {
                assert_ok(wn_clip_destroy(stage.animator, clips[i]));
            }
            const uint64_t before = context_stats().gpu_bytes;
            assert_ok(wn_animator_trim(stage.animator));
            assert_true(before - context_stats().gpu_bytes >=
                        40 * MOST_FRAMES * JOINTS * 48 + 150 * 64);
        }
    }
}

int run_playing_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_object_that_plays_nothing_shows_the_rest_pose),
        stage_test(each_object_has_its_own_clip_phase_and_speed),
        stage_test(a_loop_is_still_exact_after_ten_days),
        stage_test(playing_takes_no_dispatch_and_uploads_only_the_clock),
        stage_test(a_fade_blends_from_a_clip_that_plays_on),
        stage_test(a_fade_that_interrupts_a_fade_does_not_pop),
        stage_test(a_kept_play_goes_on_and_takes_only_the_speed),
        stage_test(a_loop_that_is_played_once_holds_its_last_frame),
        stage_test(a_new_object_inherits_nothing_from_a_removed_one),
        stage_test(a_clip_that_is_gone_or_foreign_shows_the_rest_pose),
        stage_test(a_model_without_a_skin_stays_as_it_is),
        stage_test(a_joint_past_the_skeleton_counts_as_the_last),
        stage_test(a_hero_shows_the_hosts_joints_and_fades_both_ways),
        stage_test(plays_outlast_growing_and_trimming),
    };
    return cmocka_run_group_tests_name("playing", tests, NULL, NULL);
}

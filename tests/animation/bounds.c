/* The bounds that the animator keeps for a skinned model. */
#include "animation/suites.h"

#include <math.h>

static wn_skin_bounds bounds_of(wn_model model) {
    wn_skin_bounds bounds = {.struct_size = sizeof bounds};
    assert_ok(wn_model_read_skin_bounds(stage.animator, model, &bounds));
    return bounds;
}

/* The sphere is the one that the view culled by. */
static void assert_within_bounds(uint32_t index) {
    const wn_skin_bounds bounds = bounds_of(stage.model);
    const float *sphere = stage.objects[index].bounds;
    assert_memory_equal(sphere, bounds.center, sizeof bounds.center);
    assert_true(sphere[3] == bounds.radius);
    const shape shown = shape_shown(index);
    for (int i = 0; i < VERTICES; i++) {
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double at = shown.points[i].at[axis];
            assert_true(bounds.box_min[axis] <= at && at <= bounds.box_max[axis]);
            squared += pow(at - sphere[axis], 2);
        }
        assert_true(sqrt(squared) <= sphere[3]);
    }
}

static test_pose shifted(test_pose pose, double x) {
    for (int joint = 0; joint < JOINTS; joint++) {
        pose.joints[joint] = times(placed(x, 0, 0), pose.joints[joint]);
    }
    return pose;
}

static void play_at_random(void) {
    const wn_clip clips[] = {stage.walk.handle, stage.strike.handle, stage.fall.handle, {0}};
    wn_object objects[MOST_OBJECTS];
    for (int i = 0; i < MOST_OBJECTS; i++) {
        objects[i] = add_actor();
    }
    for (int frame = 0; frame < 20; frame++) {
        for (int i = frame % 3; i < MOST_OBJECTS; i += 3) {
            wn_play wish = {.clip = clips[(int)(4 * demo_random_unit(&stage.random))]};
            wish.phase = demo_random_unit(&stage.random);
            wish.speed = 4 * demo_random_unit(&stage.random) - 2;
            wish.fade = i % 5 ? 2 * demo_random_unit(&stage.random) : 0;
            wish.flags = (uint32_t)(4 * demo_random_unit(&stage.random));
            play(objects[i], wish);
        }
        set_time(0.11 * frame);
        show();
        for (uint32_t i = 0; i < MOST_OBJECTS; i++) {
            assert_within_bounds(i);
        }
    }
}

static void bounds_hold_every_vertex_through_random_plays_and_fades(void **state) {
    (void)state;
    play_at_random();
}

static void bounds_hold_every_vertex_through_fades_that_turn(void **state) {
    (void)state;
    /* The vertices are far from their joints, and so swing wide of the poses that they go between.
     */
    for (int joint = 0; joint < JOINTS; joint++) {
        stage.rig.inverse_binds.joints[joint] = placed(10, 0, 0);
        stage.rig.rest.joints[joint] = placed(0, 0, 0);
        stage.fall.frames[0].joints[joint] = turned(170, 0, 0, 1);
        stage.fall.frames[1].joints[joint] = turned(160, 0, 1, 0);
    }
    stage.walk = stage.strike = stage.fall;
    use_turning_fades();
    upload_clip(&stage.rig, &stage.walk);
    upload_clip(&stage.rig, &stage.strike);
    upload_clip(&stage.rig, &stage.fall);
    play_at_random();
}

/* A point at (1, 0, 0) takes a quarter turn about z; one at (0, 0, 2) never moves. */
static void bounds_are_no_larger_than_the_poses_need(void **state) {
    (void)state;
    wn_skeleton skeleton;
    assert_ok(wn_skeleton_create(stage.animator,
                                 &(wn_skeleton_desc){sizeof(wn_skeleton_desc), .joint_count = 1},
                                 &skeleton));
    const wn_model model = plain_model();
    const wn_skin_desc skin = {sizeof skin,
                               skeleton,
                               (const float[]){1, 0, 0, 0, 0, 2},
                               (const uint16_t[8]){0},
                               (const float[8]){1},
                               .vertex_count = 2};
    assert_ok(wn_model_set_skin(stage.animator, model, &skin));
    const matrix turn = turned(90, 0, 0, 1);
    wn_clip clip;
    assert_ok(wn_clip_create(
        stage.animator, &(wn_clip_desc){sizeof(wn_clip_desc), skeleton, turn.m, .frame_count = 1},
        &clip));

    const wn_skin_bounds bounds = bounds_of(model);
    for (int axis = 0; axis < 3; axis++) {
        assert_float_equal(bounds.box_min[axis], 0, 1e-4f);
        assert_float_equal(bounds.box_max[axis], (axis == 2 ? 2 : 1), 1e-4f);
    }
    assert_float_equal(bounds.radius, sqrtf(1.5f), 1e-4f);
    assert_ok(wn_clip_destroy(stage.animator, clip));
    assert_float_equal(bounds_of(model).box_max[1], 0, 1e-4f);
}

static void a_later_clip_brings_an_object_into_view(void **state) {
    (void)state;
    const wn_object object = add_at(stage.model, placed(-600, 0, 0));
    show();
    assert_false(stage.objects[object.index].seen);
    test_clip leap = {.frames = {shifted(stage.rig.rest, 200)}, .frame_count = 1};
    const wn_skin_bounds before = bounds_of(stage.model);
    upload_clip(&stage.rig, &leap);
    /* The older clips were not looked at again. */
    assert_true(bounds_of(stage.model).center[0] == before.center[0]);
    play(object, (wn_play){leap.handle, .speed = 1});
    show();
    assert_shape(object.index, clip_shape(&leap, 0));
    assert_within_bounds(object.index);
}

static void bounds_grow_for_a_hero_seldom_and_shrink_at_a_trim(void **state) {
    (void)state;
    const wn_object hero = add_actor();
    assert_ok(wn_animator_trim(stage.animator));
    const float baked = bounds_of(stage.model).radius;
    int changes = 0;
    for (int frame = 0; frame < 60; frame++) {
        const float before = bounds_of(stage.model).radius;
        const test_pose pose = shifted(stage.rig.rest, 0.25 * frame);
        assert_ok(
            wn_object_set_joints(stage.animator, hero, stage.rig.skeleton, pose.joints[0].m, 0));
        show();
        assert_within_bounds(hero.index);
        changes += bounds_of(stage.model).radius != before;
    }
    assert_in_range(changes, 1, 20);
    assert_ok(wn_animator_trim(stage.animator));
    show();
    assert_within_bounds(hero.index);
    assert_ok(wn_objects_remove(stage.scene, 1, &hero));
    assert_ok(wn_animator_trim(stage.animator));
    assert_true(bounds_of(stage.model).radius == baked);
}

/* A unit is a pixel. With the host's radius of 2, the level changes at a scale of 10. */
static void levels_keep_their_sizes_as_the_bounds_change(void **state) {
    (void)state;
    const wn_mesh mesh = {.index_count = VERTICES};
    const wn_lod levels[] = {{&mesh, 1, .min_pixels = 40}, {&mesh, .mesh_count = 1}};
    assert_ok(wn_model_update(stage.scene, stage.model,
                              &(wn_model_desc){sizeof(wn_model_desc), levels, 2, .radius = 2}));
    const wn_object large = add_at(stage.model, scaled(10.1, 10.1, 10.1));
    const wn_object small = add_at(stage.model, scaled(9.9, 9.9, 9.9));
    for (int round = 0; round < 2; round++) {
        show();
        assert_within_bounds(large.index);
        assert_int_equal(stage.objects[large.index].level, 0);
        assert_int_equal(stage.objects[small.index].level, 1);
        test_clip leap = {.frames = {shifted(stage.rig.rest, 20)}, .frame_count = 1};
        upload_clip(&stage.rig, &leap);
    }
}

int run_bounds_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(bounds_hold_every_vertex_through_random_plays_and_fades),
        stage_test(bounds_hold_every_vertex_through_fades_that_turn),
        stage_test(bounds_are_no_larger_than_the_poses_need),
        stage_test(a_later_clip_brings_an_object_into_view),
        stage_test(bounds_grow_for_a_hero_seldom_and_shrink_at_a_trim),
        stage_test(levels_keep_their_sizes_as_the_bounds_change),
    };
    return cmocka_run_group_tests_name("bounds", tests, NULL, NULL);
}

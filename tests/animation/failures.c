/* Bad arguments, limits, and running out of memory. */
#include "animation/suites.h"
#include "support/refusals.h"

#include <math.h>
#include <string.h>

static void bad_skeletons_and_clips_are_refused(void **state) {
    (void)state;
    wn_animator *animator = stage.animator;
    test_rig rig = stage.rig;
    wn_skeleton_desc skeleton = skeleton_desc(&rig);
    rig.rest.joints[3].m[5] = NAN;
    assert_fails(wn_skeleton_create(animator, &skeleton, &rig.skeleton), WN_ERROR_ARGUMENT,
                 "matrix 3 of desc->rest_pose");
    skeleton.joint_count = 0;
    assert_fails(wn_skeleton_create(animator, &skeleton, &rig.skeleton), WN_ERROR_ARGUMENT,
                 "desc->joint_count (0)");
    assert_fails(wn_skeleton_destroy(animator, rig.skeleton), WN_ERROR_ARGUMENT,
                 "used by 1 models");

    test_clip clip = stage.walk;
    const wn_clip_desc good = clip_desc(&rig, &clip);
    wn_clip_desc desc = good;
    desc.seconds = 0;
    assert_fails(wn_clip_create(animator, &desc, &clip.handle), WN_ERROR_ARGUMENT, "desc->seconds");
    desc = good;
    desc.frame_count = 1u << 30;
    assert_fails(wn_clip_create(animator, &desc, &clip.handle), WN_ERROR_LIMIT,
                 "desc->frame_count");
    desc = good;
    desc.skeleton.generation++;
    assert_fails(wn_clip_create(animator, &desc, &clip.handle), WN_ERROR_STALE_HANDLE,
                 "desc->skeleton was never issued");
    clip.frames[8].joints[4].m[12] = 1e30f;
    assert_fails(wn_clip_create(animator, &good, &clip.handle), WN_ERROR_ARGUMENT,
                 "matrix 44 of desc->poses");
    assert_fails(wn_animator_set_time(animator, INFINITY), WN_ERROR_ARGUMENT, "not finite");
}

static void bad_skins_are_refused(void **state) {
    (void)state;
    const wn_model model = plain_model();
    test_rig rig = stage.rig;
    const wn_skin_desc desc = skin_desc(&rig);
    rig.vertices[0].weights[1] = -1;
    assert_fails(wn_model_set_skin(stage.animator, model, &desc), WN_ERROR_ARGUMENT,
                 "desc->weights[0] has a weight (-1)");
    rig.vertices[0].weights[1] = 1;
    rig.vertices[0].joints[1] = JOINTS;
    assert_fails(wn_model_set_skin(stage.animator, model, &desc), WN_ERROR_ARGUMENT,
                 "a weight in joint 5, and desc->skeleton has 5 joints");
    wn_skin_bounds bounds = {.struct_size = sizeof bounds};
    assert_fails(wn_model_read_skin_bounds(stage.animator, model, &bounds), WN_ERROR_ARGUMENT,
                 "model has no skin");
}

static void a_batch_with_one_bad_play_changes_no_object(void **state) {
    (void)state;
    wn_animator *animator = stage.animator;
    wn_object objects[] = {add_actor(), add_actor()};
    wn_play plays[] = {{.clip = stage.walk.handle}, {stage.walk.handle, .speed = NAN}};
    assert_fails(wn_objects_play(animator, 2, objects, plays), WN_ERROR_ARGUMENT, "plays[1].speed");
    plays[1] = (wn_play){.fade = -1};
    assert_fails(wn_objects_play(animator, 2, objects, plays), WN_ERROR_ARGUMENT, "plays[1].fade");
    plays[1] = (wn_play){.clip = {77, 1}};
    assert_fails(wn_objects_play(animator, 2, objects, plays), WN_ERROR_STALE_HANDLE,
                 "plays[1].clip was never issued");
    assert_ok(wn_objects_remove(stage.scene, 1, &objects[1]));
    assert_fails(wn_objects_play(animator, 2, objects, plays), WN_ERROR_STALE_HANDLE,
                 "objects[1] was removed");
    assert_fails(wn_objects_attach(animator, 1,
                                   &(wn_attachment){.object = objects[0], .parent = objects[1]}),
                 WN_ERROR_STALE_HANDLE, "attachments[0].parent was removed");
    assert_fails(wn_object_set_joints(animator, objects[1], stage.rig.skeleton,
                                      stage.rig.rest.joints[0].m, 0),
                 WN_ERROR_STALE_HANDLE, "object was removed");

    const GLuint buffer = buffer_create(plays, sizeof plays);
    const wn_gpu_play_desc desc = {sizeof desc, .plays = {buffer}, .count = 3};
    assert_fails(wn_objects_play_gpu(animator, &desc), WN_ERROR_ARGUMENT,
                 "desc->plays is too short");
    buffer_destroy(buffer);
    show();
    assert_shape(objects[0].index, rest_shape());
}

static void what_does_not_fit_an_objects_model_is_refused(void **state) {
    (void)state;
    wn_animator *animator = stage.animator;
    test_rig other = stage.rig;
    const wn_skeleton_desc desc = skeleton_desc(&other);
    assert_ok(wn_skeleton_create(animator, &desc, &other.skeleton));
    test_clip foreign = stage.walk;
    upload_clip(&other, &foreign);
    const wn_object actor = add_actor(), prop = add_at(plain_model(), placed(0, 0, 0));
    const float *pose = stage.walk.frames[0].joints[0].m;
    assert_fails(wn_objects_play(animator, 1, &actor, &(wn_play){.clip = foreign.handle}),
                 WN_ERROR_ARGUMENT, "objects[0] has a model of another skeleton");
    assert_fails(wn_object_set_joints(animator, actor, other.skeleton, pose, 0), WN_ERROR_ARGUMENT,
                 "object has a model of another skeleton");
    assert_fails(wn_object_set_joints(animator, prop, other.skeleton, pose, 0), WN_ERROR_ARGUMENT,
                 "object has a model with no skin");
    assert_fails(wn_objects_attach(animator, 1, &(wn_attachment){prop, actor, .joint = JOINTS}),
                 WN_ERROR_ARGUMENT, "attachments[0].joint is 5, and the parent's skeleton has 5");
    assert_fails(wn_objects_attach(animator, 1, &(wn_attachment){actor, prop, .joint = 1}),
                 WN_ERROR_ARGUMENT, "the parent's model has no skin");
    assert_fails(wn_objects_play(animator, 1, &actor, &(wn_play){.flags = WN_CLIP_LOOP}),
                 WN_ERROR_ARGUMENT, "plays[0].flags has WN_CLIP_LOOP");
    wn_object reserved = {.generation = 1};
    assert_ok(wn_objects_reserve(stage.scene, 1, &reserved.index));
    assert_fails(wn_objects_play(animator, 1, &reserved, &(wn_play){0}), WN_ERROR_ARGUMENT,
                 "wn_objects_play_gpu");
    show();
    assert_shape(actor.index, rest_shape());
}

static void a_matrix_must_be_affine_and_may_scale_to_nothing(void **state) {
    (void)state;
    const wn_object actor = add_actor(), prop = add_at(plain_model(), placed(0, 0, 0));
    assert_fails(
        wn_objects_attach(stage.animator, 1, &(wn_attachment){prop, actor, .offset = {0, 1, 0}}),
        WN_ERROR_ARGUMENT, "attachments[0].offset is not affine");
    test_pose pose = stage.rig.rest;
    pose.joints[2] = (matrix){0};
    const wn_skeleton skeleton = stage.rig.skeleton;
    assert_fails(wn_object_set_joints(stage.animator, actor, skeleton, pose.joints[0].m, 0),
                 WN_ERROR_ARGUMENT, "matrix 2 of pose is not affine");
    pose.joints[2] = scaled(0, 0, 0);
    assert_ok(wn_object_set_joints(stage.animator, actor, skeleton, pose.joints[0].m, 0));
    show();
    assert_shape(actor.index, shape_in_pose(&stage.rig, &pose));
}

/* Under these limits a page holds 6,552 objects, the animator fewer than 8,192 states, a launch
 * 2,048 plays from the CPU, and one 128 plays that lie 4 KiB apart. */
static void plays_cross_pages_and_pieces_up_to_the_limit(void **state) {
    (void)state;
    enum { COUNT = 9000, FIT = 7000, STRIDE = 4096 };
    stage_close();
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){
        .limits = &limits, .context.upload_bytes = 64U << 10U, .checks_bounds = true});
    stage_open(0);
    static wn_object objects[COUNT];
    static wn_play plays[COUNT];
    const wn_model prop = plain_model();
    for (int i = 0; i < COUNT; i++) {
        objects[i] = add_at(i ? stage.model : prop, placed(i < MOST_OBJECTS ? 0 : 2000, 0, 0));
        plays[i] = (wn_play){i ? stage.fall.handle : (wn_clip){0}, .phase = i < FIT - 1 ? 0.5f : 1};
    }
    assert_fails(wn_objects_play(stage.animator, COUNT, objects, plays), WN_ERROR_LIMIT,
                 "the states of 9000 objects");
    assert_ok(wn_objects_play(stage.animator, FIT, objects, plays));
    const wn_attachment held = {objects[0], objects[FIT - 1], .joint = 0};
    assert_ok(wn_objects_attach(stage.animator, 1, &held));
    assert_ok(wn_objects_move(stage.scene, 1, &held.parent, placed(0, 0, 0).m, 0));
    static unsigned char spread[150][STRIDE];
    for (int i = 0; i < 150; i++) {
        memcpy(spread[i], &(wn_play){stage.walk.handle, .phase = (float)i / 150}, sizeof(wn_play));
    }
    const GLuint buffer = buffer_create(spread, sizeof spread);
    const wn_gpu_play_desc desc = {
        sizeof desc, {buffer, STRIDE, 0}, .count = 150, .first_index = 1};
    assert_ok(wn_objects_play_gpu(stage.animator, &desc));
    buffer_destroy(buffer);
    show();
    for (uint32_t i = 1; i < MOST_OBJECTS; i++) {
        assert_shape(i, i <= 150 ? clip_shape(&stage.walk, (i - 1) / 150.0)
                                 : clip_shape(&stage.fall, 0.5));
    }
    assert_float_equal(stage.objects[0].from_eye[3][0], stage.fall.frames[1].joints[0].m[12],
                       1e-4f);
}

/* ---- Out of memory -------------------------------------------------------------------------- */

/* What the steps make, in an animator of their own. */
static struct {
    test_rig rig;
    test_clip clip;
    test_pose pose;
    wn_model model;
    wn_object walker, hero, prop;
} made;

static wn_result take_step(int step) {
    wn_animator *animator = stage.animator;
    const wn_skeleton_desc skeleton = skeleton_desc(&made.rig);
    const wn_skin_desc skin = skin_desc(&made.rig);
    const wn_clip_desc clip = clip_desc(&made.rig, &made.clip);
    switch (step) {
    case 0:
        return wn_animator_create(stage.scene, &stage.animator);
    case 1:
        return wn_skeleton_create(animator, &skeleton, &made.rig.skeleton);
    case 2:
        return wn_model_set_skin(animator, made.model, &skin);
    case 3:
        return wn_clip_create(animator, &clip, &made.clip.handle);
    case 4:
        return wn_objects_play(animator, 1, &made.walker,
                               &(wn_play){made.clip.handle, .phase = 0.4f});
    case 5:
        return wn_object_set_joints(animator, made.hero, made.rig.skeleton, made.pose.joints[0].m,
                                    0);
    case 6:
        return wn_objects_attach(animator, 1, &(wn_attachment){made.prop, made.hero, .joint = 2});
    case 7:
        return wn_animator_update(animator);
    default:
        return wn_animator_trim(animator);
    }
}

/* The step that is refused is taken again, and all must end as if it never was. */
static bool survives_refusal(request_kind kind, uint32_t nth) {
    wn_animator_destroy(stage.animator);
    refuse_request(kind, nth);
    for (int step = 0; step <= 8; step++) {
        const wn_result result = take_step(step);
        if (result != WN_OK) {
            assert_fails(result, WN_ERROR_MEMORY, "wn_");
            assert_ok(take_step(step));
        }
    }
    const bool refused = request_was_refused(kind, nth);
    show();
    assert_shape(made.walker.index, shape_in_clip(&made.rig, &made.clip, 0.4f));
    assert_shape(made.hero.index, shape_in_pose(&made.rig, &made.pose));
    assert_float_equal(stage.objects[made.prop.index].from_eye[3][0], made.pose.joints[2].m[12],
                       1e-4f);
    assert_ok(wn_objects_move(stage.scene, 1, &made.prop, placed(9, 9, 9).m, 0));
    return refused;
}

static void every_call_survives_the_refusal_of_each_request(void **state) {
    (void)state;
    made.rig = stage.rig;
    made.clip = stage.walk;
    made.pose = random_pose(&stage.random, 5);
    made.model = plain_model();
    made.walker = add_at(made.model, placed(0, 0, 0));
    made.hero = add_at(made.model, placed(0, 0, 0));
    made.prop = add_at(plain_model(), placed(9, 9, 9));
    assert_false(survives_refusal(HOST_MEMORY, 1000));
    for (int kind = 0; kind < REQUEST_KINDS; kind++) {
        uint32_t nth = 1;
        while (survives_refusal((request_kind)kind, nth)) {
            nth++;
        }
        assert_true(nth > 5);
    }
}

int run_failure_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(bad_skeletons_and_clips_are_refused),
        stage_test(bad_skins_are_refused),
        stage_test(a_batch_with_one_bad_play_changes_no_object),
        stage_test(what_does_not_fit_an_objects_model_is_refused),
        stage_test(a_matrix_must_be_affine_and_may_scale_to_nothing),
        stage_test(plays_cross_pages_and_pieces_up_to_the_limit),
        stage_test(every_call_survives_the_refusal_of_each_request),
    };
    return cmocka_run_group_tests_name("failures", tests, NULL, NULL);
}

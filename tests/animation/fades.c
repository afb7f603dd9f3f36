/* Cross-fades that turn joints, against poses worked out by hand. */
#include "animation/suites.h"

#include <math.h>

enum { TRUNK = 3, LIMB = 1 };

/* The trunk's vertices surround the others'. A clip that is never played makes the bounds roomy. */
static void make_rig(void) {
    for (int i = 1; i < VERTICES; i++) {
        test_vertex *vertex = &stage.rig.vertices[i];
        *vertex = (test_vertex){{vertex->position[0], vertex->position[1], vertex->position[2]},
                                {(uint16_t)(i % JOINTS)},
                                {1}};
        for (int axis = 0; i % JOINTS == TRUNK && axis < 3; axis++) {
            vertex->position[axis] = i % 2 ? 1.5f : -1.5f;
        }
    }
    for (int joint = 0; joint < JOINTS; joint++) {
        stage.rig.rest.joints[joint] = placed(0.5 * (joint - TRUNK), joint - TRUNK, 0);
        stage.rig.inverse_binds.joints[joint] = placed(0.5 * (TRUNK - joint), TRUNK - joint, 0);
    }
    use_turning_fades();
    test_clip roomy = {.frame_count = 2, .seconds = 1};
    for (int joint = 0; joint < JOINTS; joint++) {
        roomy.frames[0].joints[joint] = placed(-20, -20, -20);
        roomy.frames[1].joints[joint] = placed(20, 20, 20);
    }
    upload_clip(&stage.rig, &roomy);
}

/* `part` of the way, the body topples about its trunk and slides, and a limb twists and grows. */
static test_pose toppled(double part, double degrees) {
    test_pose pose = stage.rig.rest;
    const double size = 1 + part;
    pose.joints[LIMB] =
        times(pose.joints[LIMB], times(turned(-170 * part, 0, 1, 1), scaled(size, size, size)));
    const matrix body = times(placed(0, -part, 2 * part), turned(degrees * part, 1, 0.2, 0));
    for (int joint = 0; joint < JOINTS; joint++) {
        pose.joints[joint] = times(body, pose.joints[joint]);
    }
    return pose;
}

static wn_clip still_clip(test_pose pose) {
    test_clip clip = {.frames = {pose}, .frame_count = 1};
    upload_clip(&stage.rig, &clip);
    return clip.handle;
}

static void half_way_through_a_fade_all_has_turned_half_way(void **state) {
    (void)state;
    make_rig();
    const wn_object actor = add_actor(), held = add_at(plain_model(), placed(0, 0, 0));
    assert_ok(wn_objects_attach(stage.animator, 1, &(wn_attachment){held, actor, .joint = LIMB}));
    play(actor, (wn_play){0});
    play(actor, (wn_play){still_clip(toppled(1, 120)), .fade = 2});
    for (int time = 0; time <= 2; time++) {
        set_time(time == 1 ? 1 : fabs(time - 1e-6));
        show();
        const test_pose expected = toppled(0.5 * time, 120);
        assert_shape(actor.index, shape_in_pose(&stage.rig, &expected));
        for (int i = 0; i < 16; i++) {
            assert_float_equal(stage.objects[held.index].from_eye[i / 4][i % 4],
                               expected.joints[LIMB].m[i], 2e-4f);
        }
    }
}

static void a_turning_fade_that_is_interrupted_does_not_pop(void **state) {
    (void)state;
    make_rig();
    const wn_object actor = add_actor(), held = add_at(plain_model(), placed(0, 0, 0));
    assert_ok(wn_objects_attach(stage.animator, 1, &(wn_attachment){held, actor, .joint = LIMB}));
    play(actor, (wn_play){0});
    play(actor, (wn_play){still_clip(toppled(1, 120)), .fade = 1});
    set_time(0.3);
    show();
    const shape before = shape_shown(actor.index);
    const sighting held_before = stage.objects[held.index];
    play(actor, (wn_play){still_clip(toppled(0.5, -100)), .fade = 1});
    set_time(0.301);
    show();
    check_shape(actor.index, before, 0.02, __FILE__, __LINE__);
    for (int i = 0; i < 16; i++) {
        assert_float_equal(stage.objects[held.index].from_eye[i / 4][i % 4],
                           held_before.from_eye[i / 4][i % 4], 0.02f);
    }
}

static void a_joint_fades_to_nothing_along_straight_lines(void **state) {
    (void)state;
    make_rig();
    test_pose shrunk = stage.rig.rest;
    shrunk.joints[TRUNK] = scaled(0, 0, 0);
    const wn_object actor = add_actor();
    play(actor, (wn_play){0});
    play(actor, (wn_play){still_clip(shrunk), .fade = 1});
    set_time(0.25);
    show();
    assert_shape(actor.index,
                 shape_between(rest_shape(), shape_in_pose(&stage.rig, &shrunk), 0.25));
}

int run_fade_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(half_way_through_a_fade_all_has_turned_half_way),
        stage_test(a_turning_fade_that_is_interrupted_does_not_pop),
        stage_test(a_joint_fades_to_nothing_along_straight_lines),
    };
    return cmocka_run_group_tests_name("fades", tests, NULL, NULL);
}

/* Objects that follow a joint of another. */
#include "animation/suites.h"

#include <math.h>
#include <string.h>

static wn_attachment attachment(wn_object object, wn_object parent, uint32_t joint, matrix offset) {
    wn_attachment made = {object, parent, .joint = joint};
    memcpy(made.offset, offset.m, sizeof made.offset);
    return made;
}

static void attach(wn_object object, wn_object parent, uint32_t joint, matrix offset) {
    const wn_attachment made = attachment(object, parent, joint, offset);
    assert_ok(wn_objects_attach(stage.animator, 1, &made));
}

/* Relative to the eye. */
static void assert_placed(wn_object object, matrix expected) {
    assert_true(stage.objects[object.index].seen);
    for (int i = 0; i < 16; i++) {
        assert_float_equal(stage.objects[object.index].from_eye[i / 4][i % 4], expected.m[i],
                           2e-4f);
    }
}

static matrix joint_of_fall(int joint, float phase) {
    matrix blend;
    for (int i = 0; i < 16; i++) {
        blend.m[i] = (1 - phase) * stage.fall.frames[0].joints[joint].m[i] +
                     phase * stage.fall.frames[1].joints[joint].m[i];
    }
    return blend;
}

static wn_object add_prop(void) {
    return add_at(plain_model(), placed(9, 9, 9));
}

static void a_chain_follows_its_joints_within_one_update(void **state) {
    (void)state;
    const wn_object tip = add_prop(), sword = add_prop(), rider = add_actor(), horse = add_actor();
    const matrix saddle = times(placed(0, 1, 0), turned(30, 1, 0, 0)), grip = scaled(1, -2, 1);
    const wn_attachment chain[] = {attachment(tip, sword, WN_JOINT_ORIGIN, placed(0, 0, 1)),
                                   attachment(sword, rider, 4, grip),
                                   attachment(rider, horse, 2, saddle)};
    assert_ok(wn_objects_attach(stage.animator, 3, chain));
    play(horse, (wn_play){stage.fall.handle, .speed = 1});
    for (int frame = 0; frame < 4; frame++) {
        /* The clock and the horse change by turns. */
        const int moves = frame / 2, ticks = (frame + 1) / 2;
        const matrix world = times(placed(5 + moves, 2, 0), turned(40 * moves, 0, 1, 0));
        if (frame % 2 == 0) {
            assert_ok(wn_objects_move(stage.scene, 1, &horse, world.m, 0));
        }
        set_time(0.5 * ticks);
        show();
        const matrix seat = times(times(world, joint_of_fall(2, 0.25f * (float)ticks)), saddle);
        const matrix hand = times(times(seat, stage.rig.rest.joints[4]), grip);
        assert_placed(rider, seat);
        assert_placed(sword, hand);
        assert_placed(tip, times(hand, placed(0, 0, 1)));
    }
}

static void attachments_cost_nothing_while_nothing_changes(void **state) {
    (void)state;
    const wn_object prop = add_prop(), actor = add_actor();
    assert_ok(wn_objects_attach(stage.animator, 1, &(wn_attachment){prop, actor, .joint = 1}));
    show();
    assert_placed(prop, stage.rig.rest.joints[1]);
    uint64_t dispatches = context_stats().dispatches;
    assert_ok(wn_animator_update(stage.animator));
    assert_int_equal(context_stats().dispatches, dispatches);
    set_time(1);
    assert_ok(wn_animator_update(stage.animator));
    assert_int_equal(context_stats().dispatches, dispatches += 2);
    assert_ok(wn_objects_detach(stage.animator, 1, &prop));
    set_time(2);
    assert_ok(wn_animator_update(stage.animator));
    assert_int_equal(context_stats().dispatches, dispatches);
}

static void removing_either_end_leaves_the_rest_in_place(void **state) {
    (void)state;
    const wn_object parent = add_actor(), orphan = add_prop();
    const wn_object holder = add_actor(), removed = add_prop(), kept = add_prop();
    attach(orphan, parent, 0, placed(1, 0, 0));
    attach(removed, holder, 1, placed(0, 0, 0));
    attach(kept, holder, 2, placed(0, 0, 0));
    attach(kept, holder, 3, placed(0, 0, 0));
    show();
    assert_ok(wn_objects_remove(stage.scene, 2, (const wn_object[]){parent, removed}));
    const wn_object successors[] = {add_prop(), add_prop()};
    assert_ok(wn_objects_move(stage.scene, 1, &holder, placed(0, 3, 0).m, 0));
    for (int round = 0; round < 2; round++) {
        show();
        assert_placed(orphan, times(stage.rig.rest.joints[0], placed(1, 0, 0)));
        assert_placed(successors[0], placed(9, 9, 9));
        assert_placed(successors[1], placed(9, 9, 9));
        assert_placed(kept, times(placed(0, 3, 0), stage.rig.rest.joints[3]));
        assert_ok(wn_animator_trim(stage.animator));
    }
}

static void a_reserved_parent_is_followed_until_it_is_released(void **state) {
    (void)state;
    const wn_object prop = add_prop();
    uint32_t first;
    assert_ok(wn_objects_reserve(stage.scene, 1, &first));
    attach(prop, (wn_object){first, 2}, 0, placed(1, 2, 3));
    show();
    assert_placed(prop, placed(9, 9, 9));
    attach(prop, (wn_object){first, 1}, 0, placed(1, 2, 3));
    show();
    assert_placed(prop, placed(1, 2, 3));

    assert_ok(wn_objects_release(stage.scene, first));
    assert_ok(wn_objects_reserve(stage.scene, 1, &first));
    assert_ok(wn_objects_move(stage.scene, 1, &prop, placed(4, 4, 4).m, 0));
    show();
    assert_placed(prop, placed(4, 4, 4));
}

static void a_cycle_is_refused_and_changes_nothing(void **state) {
    (void)state;
    const wn_object a = add_prop(), b = add_prop(), c = add_prop(), d = add_prop();
    attach(b, a, 0, placed(1, 0, 0));
    attach(c, b, 0, placed(1, 0, 0));
    const wn_attachment closing[] = {attachment(d, c, 0, placed(0, 0, 0)),
                                     attachment(c, a, 0, placed(0, 5, 0)),
                                     attachment(a, c, 0, placed(0, 0, 0))};
    assert_fails(wn_objects_attach(stage.animator, 3, closing), WN_ERROR_ARGUMENT, "cycle");
    assert_fails(wn_objects_attach(stage.animator, 1, &(wn_attachment){.object = d, .parent = d}),
                 WN_ERROR_ARGUMENT, "attachments[0] leads into a cycle");
    show();
    assert_placed(a, placed(9, 9, 9));
    assert_placed(c, placed(11, 9, 9));
    assert_placed(d, placed(9, 9, 9));
}

/* Floats there are 64 units apart. */
static void an_attachment_keeps_double_precision(void **state) {
    (void)state;
    stage_close();
    stage_open(WN_SCENE_DOUBLE_PRECISION);
    stage.eye[0] = 1e9;
    const double world[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1e9 + 3.25, 1, 0, 1};
    wn_object actor;
    assert_ok(wn_objects_add_double(stage.scene, stage.model, 1, world, 0, &actor));
    const wn_object prop = add_prop();
    attach(prop, actor, 3, placed(0.125, 0, 0));
    show();
    assert_placed(prop,
                  times(placed(3.25, 1, 0), times(stage.rig.rest.joints[3], placed(0.125, 0, 0))));
}

static matrix matrix_of(const wn_joint_transform *found, double eye) {
    matrix result =
        placed(found->position[0] - eye + found->remainder[0],
               found->position[1] + found->remainder[1], found->position[2] + found->remainder[2]);
    for (size_t axis = 0; axis < 3; axis++) {
        memcpy(&result.m[4 * axis], found->axes[axis], sizeof found->axes[axis]);
    }
    return result;
}

static void assert_joints_are_located(double far) {
    const double world[16] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, far + 3.25, 1, 0, 1};
    wn_object horse, reserved = {.generation = 2};
    const matrix origin = times(placed(3.25, 1, 0), times(turned(90, 0, 0, 1), scaled(2, 2, 2)));
    assert_ok(far > 0 ? wn_objects_add_double(stage.scene, stage.model, 1, world, 0, &horse)
                      : wn_objects_add(stage.scene, stage.model, 1, origin.m, 0, &horse));
    assert_ok(wn_objects_reserve(stage.scene, 1, &reserved.index));
    const wn_object rider = add_actor();
    attach(rider, horse, 2, placed(0, 1, 0));
    play(horse, (wn_play){.clip = stage.fall.handle});
    set_time(0.5);
    wn_joint joints[] = {
        {rider, .joint = 4}, {horse, .joint = WN_JOINT_ORIGIN}, {.object = reserved}};
    memcpy(joints[0].offset, placed(0, 0, 3).m, sizeof joints[0].offset);

    wn_joint_transform found[3];
    const wn_buffer buffer = {buffer_create(NULL, 4 + sizeof found), .offset = 4};
    assert_ok(wn_joints_locate(stage.animator, 3, joints, buffer));
    buffer_read(buffer.name, 4, sizeof found, found);
    const matrix seat = times(times(origin, joint_of_fall(2, 0.25f)), placed(0, 1, 0));
    const matrix expected[] = {times(times(seat, stage.rig.rest.joints[4]), placed(0, 0, 3)),
                               origin};
    for (int i = 0; i < 32; i++) {
        assert_float_equal(matrix_of(&found[i / 16], far).m[i % 16], expected[i / 16].m[i % 16],
                           2e-4f);
    }
    assert_true(found[0].found && !found[2].found && isnan(found[2].position[0]));

    assert_fails(wn_joints_locate(stage.animator, 3, joints, (wn_buffer){buffer.name, .offset = 8}),
                 WN_ERROR_ARGUMENT, "transforms is too short");
    joints[1].joint = JOINTS;
    assert_fails(wn_joints_locate(stage.animator, 3, joints, buffer), WN_ERROR_ARGUMENT,
                 "joints[1].joint is 5");
    buffer_destroy(buffer.name);
}

static void joints_are_located_in_a_hosts_buffer(void **state) {
    (void)state;
    assert_joints_are_located(0);
    stage_close();
    stage_open(WN_SCENE_DOUBLE_PRECISION);
    assert_joints_are_located(1e9);
}

int run_attachment_tests(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_chain_follows_its_joints_within_one_update),
        stage_test(attachments_cost_nothing_while_nothing_changes),
        stage_test(removing_either_end_leaves_the_rest_in_place),
        stage_test(a_reserved_parent_is_followed_until_it_is_released),
        stage_test(a_cycle_is_refused_and_changes_nothing),
        stage_test(an_attachment_keeps_double_precision),
        stage_test(joints_are_located_in_a_hosts_buffer),
    };
    return cmocka_run_group_tests_name("attachments", tests, NULL, NULL);
}

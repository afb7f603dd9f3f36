#include "scenes/battle/troops/man.h"

static const float HIPS_Y = 0.95f, CHEST_Y = 1.08f, NECK_Y = 1.52f, SHOULDER_Y = 1.43f;
static const float LEG_X = 0.1f, LEG_Y = 0.93f;
static const rig_limb ARM = {0.29f, 0.31f, true}, LEG = {0.43f, 0.41f, false};

void man_rest(vec3 joints[MAN_JOINTS]) {
    glm_vec3_copy((vec3){0, HIPS_Y, 0}, joints[MAN_HIPS]);
    glm_vec3_copy((vec3){0, CHEST_Y, 0}, joints[MAN_CHEST]);
    glm_vec3_copy((vec3){0, NECK_Y, 0}, joints[MAN_HEAD]);
    for (int side = LEFT; side <= RIGHT; side++) {
        float arm = rig_side(side) * MAN_HAND_X;
        float leg = rig_side(side) * LEG_X;
        glm_vec3_copy((vec3){arm, SHOULDER_Y, 0}, joints[MAN_ARM + side]);
        glm_vec3_copy((vec3){arm, SHOULDER_Y - ARM.upper, 0}, joints[MAN_FOREARM + side]);
        glm_vec3_copy((vec3){arm, MAN_HAND_Y, 0}, joints[MAN_HAND + side]);
        glm_vec3_copy((vec3){leg, LEG_Y, 0}, joints[MAN_THIGH + side]);
        glm_vec3_copy((vec3){leg, LEG_Y - LEG.upper, 0}, joints[MAN_SHIN + side]);
        glm_vec3_copy((vec3){leg, MAN_ANKLE_Y, 0}, joints[MAN_FOOT + side]);
    }
    glm_vec3_copy((vec3){MAN_HAND_X, MAN_HAND_Y, -MAN_BRACE}, joints[MAN_NOCK]);
    glm_vec3_copy(joints[MAN_NOCK], joints[MAN_ARROW]);
    glm_vec3_copy(joints[MAN_HAND + RIGHT], joints[MAN_PENNON]);
}

static void set_leg(const man_legs *legs, int side, mat4 joints[MAN_JOINTS]) {
    vec4 *foot = joints[MAN_FOOT + side];
    vec3 hip;
    vec3 knee;
    rig_frame(GLM_MAT4_IDENTITY, legs->ankles[side], foot);
    glm_mat4_mulv3(joints[MAN_HIPS], (vec3){rig_side(side) * LEG_X, LEG_Y - HIPS_Y, 0}, 1, hip);
    glm_vec3_add(joints[MAN_HIPS][2], foot[2], knee);
    rig_reach(LEG, hip, foot[3], knee, joints[MAN_THIGH + side], joints[MAN_SHIN + side]);
}

/* The elbow hangs down, back and out, and rises with the hand. */
static void set_arm(int side, mat4 joints[MAN_JOINTS]) {
    float *hand = joints[MAN_HAND + side][3];
    vec3 shoulder;
    vec3 elbow;
    glm_mat4_mulv3(joints[MAN_CHEST], (vec3){rig_side(side) * MAN_HAND_X, SHOULDER_Y - CHEST_Y, 0},
                   1, shoulder);
    float raised = glm_smoothstep(-0.2f, 0.2f, hand[1] - shoulder[1]);
    glm_mat4_mulv3(
        joints[MAN_CHEST],
        (vec3){rig_side(side) * (0.55f + raised), 0.5f * raised - 0.7f, 0.5f * raised - 0.6f}, 0,
        elbow);
    rig_reach(ARM, shoulder, hand, elbow, joints[MAN_ARM + side], joints[MAN_FOREARM + side]);
}

static void set_arms(man_pose pose, mat4 joints[MAN_JOINTS]) {
    vec4 *left = joints[MAN_HAND + LEFT];
    vec4 *right = joints[MAN_HAND + RIGHT];
    mat4 from_hips;
    glm_translate_make(from_hips, pose.legs.hips.at);
    rig_frame(from_hips, pose.arms.hands[LEFT], left);
    rig_frame(from_hips, pose.arms.hands[RIGHT], right);

    mat4 gripping;
    glm_translate_to(right, (vec3){0, pose.arms.shaft, 0}, gripping);
    glm_vec3_lerpc(left[3], gripping[3], pose.arms.shaft / 0.25f, left[3]);
    set_arm(LEFT, joints);

    glm_translate_to(left, (vec3){0, 0, -MAN_BRACE - pose.arms.draw}, joints[MAN_NOCK]);
    glm_scale_to(joints[MAN_NOCK], (vec3){pose.arms.arrow, pose.arms.arrow, pose.arms.arrow},
                 joints[MAN_ARROW]);
    glm_vec3_lerp(right[3], joints[MAN_NOCK][3], pose.arms.hooked, right[3]);
    set_arm(RIGHT, joints);
    glm_rotate_y(right, GLM_PIf * glm_smoothstep(0.97f, 0.72f, right[1][1]), joints[MAN_PENNON]);
}

void man_set_joints(const man_pose *pose, mat4 base, mat4 joints[MAN_JOINTS]) {
    const float *chest = pose->arms.chest;
    const float *head = pose->arms.head;
    rig_frame(GLM_MAT4_IDENTITY, pose->legs.hips, joints[MAN_HIPS]);
    rig_frame(joints[MAN_HIPS],
              (rig_place){{0, CHEST_Y - HIPS_Y, 0}, {chest[0], chest[1], chest[2]}},
              joints[MAN_CHEST]);
    rig_frame(GLM_MAT4_IDENTITY, (rig_place){{0}, {head[0], head[1], head[2]}}, joints[MAN_HEAD]);
    glm_mat4_mulv3(joints[MAN_CHEST], (vec3){0, NECK_Y - CHEST_Y, 0}, 1, joints[MAN_HEAD][3]);
    set_leg(&pose->legs, LEFT, joints);
    set_leg(&pose->legs, RIGHT, joints);
    set_arms(*pose, joints);
    for (int joint = 0; joint < MAN_JOINTS; joint++)
        glm_mat4_mul(base, joints[joint], joints[joint]);
}

#include "scenes/battle/troops/drill.h"

#include "scenes/battle/troops/drill_poses.h"

/* A foot lands on its heel and leaves from its toe, and whichever is down stays where it is. */
static rig_place ankle_at(rig_gait gait, float phase, int side, float behind) {
    rig_step step = rig_step_at(gait, phase);
    float pitch =
        42 * glm_smoothstep(0.6f, 1.05f, step.down) - 14 * glm_smoothstep(0.2f, 0, step.down);
    pitch = glm_lerp(pitch, -14, glm_smoothstep(0.25f, 0.95f, step.swing));
    float pivot = pitch > 0 ? MAN_TOE : -MAN_HEEL;
    float sine = sinf(glm_rad(pitch));
    float cosine = cosf(glm_rad(pitch));
    return (rig_place){{0.09f * rig_side(side), step.height + MAN_ANKLE_Y * cosine + pivot * sine,
                        step.ahead - behind + pivot * (1 - cosine) + MAN_ANKLE_Y * sine},
                       {pitch, 0, 0}};
}

/* The left foot lands at phase 0. A walker is highest over a foot, and a runner between two. */
static man_pose on_foot(const drill_book *book, bool runs, float phase) {
    const rig_gait gait = runs ? (rig_gait){ARMY_RUN_STRIDE, 0.33f, 0.26f}
                               : (rig_gait){ARMY_WALK_STRIDE, 0.58f, 0.06f};
    float height = runs ? 0.885f + 0.04f * rig_wave(2 * phase, 0.84f)
                        : 0.912f + 0.024f * rig_wave(2 * phase, 0.56f);
    float twist = 7 * rig_wave(phase, 0);
    man_pose pose = {
        .legs.hips = {{0.016f * rig_wave(phase, 0.28f), height, 0}, {runs ? 13 : 3, -twist, 0}},
        .arms = runs ? *book->charging : *book->marching};
    pose.arms.chest[1] += 1.7f * twist;
    pose.arms.hands[RIGHT].turn[0] += 0.8f * rig_wave(2 * phase, 0.2f);
    for (int side = LEFT; side <= RIGHT; side++) {
        float own = phase + 0.5f * (float)side;
        pose.legs.ankles[side] = ankle_at(gait, own, side, runs ? 0.1f : 0.075f);
        pose.arms.hands[side].at[2] -= book->swing[side] * rig_wave(own, 0);
    }
    return pose;
}

/* The rider gives against his horse's pitching. */
static man_pose in_saddle(const drill_book *book, bool gallops, float phase) {
    man_pose pose = {*book->stance, gallops ? *book->charging : *book->marching};
    float pitch = gallops ? 5.5f * rig_wave(phase, 0.62f) : 1.4f * rig_wave(2 * phase, 0.62f);
    pose.legs.hips.turn[0] += (gallops ? 12.0f : 0.0f) - 1.3f * pitch;
    pose.arms.head[0] -= pitch;
    pose.arms.hands[RIGHT].turn[0] -= 0.8f * pitch;
    return pose;
}

static man_pose on_guard(const drill_book *book, float phase) {
    man_pose pose = {*book->stance, *book->guard};
    pose.legs.hips.at[0] += 0.015f * rig_wave(phase, 0.25f);
    pose.legs.hips.at[1] -= 0.008f * (1 - rig_wave(2 * phase, 0));
    pose.arms.chest[0] += 1.5f * rig_wave(2 * phase, 0.25f);
    pose.arms.head[1] += 16 * rig_wave(phase, 0.25f);
    pose.arms.hands[RIGHT].turn[0] += 1.5f * rig_wave(phase, 0.25f);
    return pose;
}

static man_pose in_move(const drill_book *book, const drill_key *move, float phase) {
    float times[DRILL_MAX_KEYS + 1] = {0};
    man_pose keys[DRILL_MAX_KEYS + 1] = {{*book->stance, *book->guard}};
    size_t count = 1;
    for (; times[count - 1] < 1; count++, move++) {
        times[count] = move->phase;
        keys[count] = (man_pose){*move->legs, *move->arms};
    }
    man_pose pose;
    rig_between_keys(times, keys, count, sizeof pose / sizeof(float), phase, &pose);
    return pose;
}

static man_pose pose_at(int troop, int clip, float phase) {
    const drill_book *book = &DRILL_BOOKS[troop];
    switch (clip) {
    case ARMY_CLIP_MARCH:
    case ARMY_CLIP_CHARGE:
        return (troop == ARMY_KNIGHTS ? in_saddle : on_foot)(book, clip == ARMY_CLIP_CHARGE, phase);
    case ARMY_CLIP_STRIKE:
        return in_move(book, book->strike, phase);
    case ARMY_CLIP_THRUST:
        return in_move(book, book->thrust, phase);
    case ARMY_CLIP_FALL_BACK:
        return in_move(book, book->fall_back, phase);
    case ARMY_CLIP_FALL_FORWARD:
        return in_move(book, book->fall_forward, phase);
    default:
        return on_guard(book, phase);
    }
}

int drill_joint_count(int troop) {
    return troop == ARMY_KNIGHTS ? (int)HORSE_JOINTS : (int)MAN_JOINTS;
}

void drill_set_joints(int troop, int clip, float phase, mat4 joints[HORSE_JOINTS]) {
    mat4 base = GLM_MAT4_IDENTITY_INIT;
    if (troop == ARMY_KNIGHTS)
        horse_set_joints(clip, phase, joints, base);
    man_pose pose = pose_at(troop, clip, phase);
    man_set_joints(&pose, base, joints);
}

/* How a horse moves. */
#include "scenes/battle/troops/horse.h"

#include "shaders/demo/army_types.h"

static const float BODY_Y = 1.2f, LEG_X = 0.17f, LEG_Y = 1.12f, FETLOCK_Y = 0.15f;
static const float FORE_Z = 0.5f, HIND_Z = -0.6f;
static const rig_limb FORE_LEG = {0.55f, 0.42f, false}, HIND_LEG = {0.55f, 0.42f, true};
static const vec3 NECK = {0, 1.35f, 0.55f}, HEAD = {0, 1.95f, 1.02f}, TAIL = {0, 1.42f, -0.86f};

typedef struct horse_pose {
    rig_place body;
    vec3 neck, head, tail; /* each turned from what carries it */
    rig_place fetlocks[4];
} horse_pose;

void horse_rest(vec3 joints[HORSE_JOINTS]) {
    glm_vec3_copy((vec3){0, BODY_Y, 0}, joints[HORSE_BODY]);
    glm_vec3_copy((float *)NECK, joints[HORSE_NECK]);
    glm_vec3_copy((float *)HEAD, joints[HORSE_HEAD]);
    glm_vec3_copy((float *)TAIL, joints[HORSE_TAIL]);
    for (int leg = 0; leg < 4; leg++) {
        float x = LEG_X * rig_side(leg % 2);
        float z = horse_is_hind(leg) ? HIND_Z : FORE_Z;
        glm_vec3_copy((vec3){x, LEG_Y, z}, joints[HORSE_UPPER_LEG + leg]);
        glm_vec3_copy((vec3){x, LEG_Y - FORE_LEG.upper, z}, joints[HORSE_CANNON + leg]);
        glm_vec3_copy((vec3){x, FETLOCK_Y, z}, joints[HORSE_HOOF + leg]);
    }
}

static horse_pose standing(void) {
    horse_pose pose = {.body = {{0, BODY_Y - 0.012f, 0}, {0}}};
    const float z[] = {FORE_Z + 0.04f, FORE_Z - 0.04f, HIND_Z - 0.1f, HIND_Z + 0.06f};
    for (int leg = 0; leg < 4; leg++)
        pose.fetlocks[leg] = (rig_place){{LEG_X * rig_side(leg % 2), FETLOCK_Y, z[leg]}, {0}};
    return pose;
}

/* `landings` has the phase at which each hoof comes down. */
static horse_pose stepping(rig_gait gait, const float landings[4], float phase) {
    horse_pose pose = {0};
    for (int leg = 0; leg < 4; leg++) {
        rig_step step = rig_step_at(gait, phase - landings[leg]);
        bool hind = horse_is_hind(leg);
        float curl = sinf(GLM_PIf * powf(step.swing, 0.7f));
        pose.fetlocks[leg] = (rig_place){{0.8f * LEG_X * rig_side(leg % 2),
                                          FETLOCK_Y + step.height * (hind ? 0.8f : 1),
                                          (hind ? HIND_Z : FORE_Z) + step.ahead},
                                         {75 * curl, 0, 0}};
    }
    return pose;
}

/* Four even beats: a hind hoof, then the fore hoof of its side. The head nods with each fore hoof.
 */
static horse_pose walking(float phase) {
    const rig_gait gait = {ARMY_HORSE_WALK_STRIDE, 0.62f, 0.15f};
    horse_pose pose = stepping(gait, (const float[]){0.25f, 0.75f, 0, 0.5f}, phase);
    pose.body = (rig_place){{0, BODY_Y - 0.045f, 0},
                            {1.4f * rig_wave(2 * phase, 0.62f), 1.5f * rig_wave(phase, 0.5f),
                             1.5f * rig_wave(phase, 0.8f)}};
    pose.neck[0] = 8 + 4 * rig_wave(2 * phase, 0.8f);
    pose.head[0] = -4;
    pose.tail[0] = 6;
    pose.tail[2] = 9 * rig_wave(phase, 0.2f);
    return pose;
}

/* A transverse gallop on the left lead: right hind, left hind, right fore, left fore, and then a
 * moment with all four off the ground. */
static horse_pose galloping(float phase) {
    const rig_gait gait = {ARMY_GALLOP_STRIDE, 0.26f, 0.42f};
    horse_pose pose = stepping(gait, (const float[]){0.47f, 0.31f, 0.14f, 0}, phase);
    pose.body = (rig_place){{0, BODY_Y - 0.06f + 0.055f * rig_wave(phase, 0.87f), 0},
                            {5.5f * rig_wave(phase, 0.62f), 0, 0}};
    pose.neck[0] = 22 + 9 * rig_wave(phase, 0.58f);
    pose.head[0] = -22 - 5 * rig_wave(phase, 0.62f);
    pose.tail[0] = 58 + 14 * rig_wave(phase, 0.85f);
    return pose;
}

static horse_pose fidgeting(float phase) {
    horse_pose pose = standing();
    pose.neck[0] = 4 + 4 * rig_wave(phase, 0);
    pose.neck[1] = 7 * rig_wave(phase, 0.3f);
    pose.head[0] = 4 * rig_wave(2 * phase, 0.1f);
    pose.tail[2] = 14 * rig_wave(2 * phase, 0);
    return pose;
}

/* Up on its hind legs, which stay where they stood. */
static horse_pose rearing(float degrees, float pawing) {
    horse_pose pose = standing();
    float rise = sinf(glm_rad(degrees));
    pose.body = (rig_place){{0, BODY_Y + 0.38f * rise, -0.3f * rise}, {-degrees, 0, 0}};
    pose.neck[0] = 0.3f * degrees;
    pose.head[0] = 0.3f * degrees;
    pose.tail[0] = 1.2f * degrees;
    for (int leg = 0; leg < 2; leg++) {
        float paw = pawing * rig_side(leg);
        pose.fetlocks[leg].at[1] += (1.55f + paw) * rise;
        pose.fetlocks[leg].at[2] += (0.3f + paw) * rise;
        pose.fetlocks[leg].turn[0] = 100 * rise;
    }
    return pose;
}

static horse_pose between(const float *times, const horse_pose *keys, size_t count, float phase) {
    horse_pose pose;
    rig_between_keys(times, keys, count, sizeof pose / sizeof(float), phase, &pose);
    return pose;
}

/* It throws its weight behind the rider's blow. */
static horse_pose striking(bool rears, float phase) {
    horse_pose lunging = standing();
    lunging.body = (rig_place){{0, BODY_Y - 0.05f, 0.14f}, {3, 0, 0}};
    glm_vec3_copy((vec3){16, 14, 0}, lunging.neck);
    const horse_pose keys[] = {standing(), rearing(rears ? 27 : 0, 0.25f),
                               rearing(rears ? 22 : 0, -0.25f), lunging, standing()};
    return between((const float[]){0, 0.24f, 0.35f, ARMY_BLOW + 0.04f, 1}, keys, 5, phase);
}

/* It goes down on its knees, and rolls onto one side: the right if `side` is 1. */
static horse_pose falling(float side, float phase) {
    horse_pose kneeling = standing();
    kneeling.body = (rig_place){{-0.08f * side, 0.8f, 0.1f}, {17, 0, 14 * side}};
    kneeling.neck[0] = -12;
    horse_pose lying = {.body = {{-0.55f * side, 0.31f, 0.1f}, {0, 0, 86 * side}},
                        .neck = {24, 0, 14 * side},
                        .head = {-20, 0, 0},
                        .tail = {30, 0, -20 * side}};
    for (int leg = 0; leg < 4; leg++) {
        bool under = rig_side(leg % 2) * side < 0;
        float z = (horse_is_hind(leg) ? HIND_Z : FORE_Z) + (under ? 0.3f : -0.05f);
        lying.fetlocks[leg] =
            (rig_place){{side * (under ? 0.3f : 0.36f), 0.09f, z}, {0, -30 * side, 86 * side}};
    }
    horse_pose landing = lying;
    landing.neck[2] = -18 * side;
    for (int leg = 0; leg < 4; leg++)
        landing.fetlocks[leg].at[1] = 0.45f;
    const horse_pose keys[] = {standing(), rearing(14, 0.2f), kneeling, landing, lying};
    return between((const float[]){0, 0.18f, 0.45f, 0.72f, 1}, keys, 5, phase);
}

static horse_pose pose_at(int clip, float phase) {
    switch (clip) {
    case ARMY_CLIP_MARCH:
        return walking(phase);
    case ARMY_CLIP_CHARGE:
        return galloping(phase);
    case ARMY_CLIP_STRIKE:
    case ARMY_CLIP_THRUST:
        return striking(clip == ARMY_CLIP_STRIKE, phase);
    case ARMY_CLIP_FALL_BACK:
    case ARMY_CLIP_FALL_FORWARD:
        return falling(clip == ARMY_CLIP_FALL_BACK ? 1 : -1, phase);
    default:
        return fidgeting(phase);
    }
}

static void carry(mat4 parent, const vec3 parent_rest, const vec3 rest, const vec3 turn,
                  mat4 frame) {
    rig_frame(parent,
              (rig_place){{0, rest[1] - parent_rest[1], rest[2] - parent_rest[2]},
                          {turn[0], turn[1], turn[2]}},
              frame);
}

/* The top of a leg goes part of the way with its hoof, as a shoulder blade does. */
static void set_leg(const horse_pose *pose, int leg, mat4 joints[HORSE_JOINTS]) {
    vec4 *body = joints[HORSE_BODY];
    vec4 *hoof = joints[HORSE_HOOF + leg];
    bool hind = horse_is_hind(leg);
    vec3 root;
    vec3 reach;
    vec3 bend;
    rig_frame(GLM_MAT4_IDENTITY, pose->fetlocks[leg], hoof);
    glm_mat4_mulv3(body, (vec3){LEG_X * rig_side(leg % 2), LEG_Y - BODY_Y, hind ? HIND_Z : FORE_Z},
                   1, root);
    glm_vec3_sub(hoof[3], root, reach);
    glm_vec3_muladds(body[2], 0.26f * glm_vec3_dot(reach, body[2]), root);
    /* It also sinks from the body, by as much as the leg falls short. */
    float short_by = glm_vec3_distance(root, hoof[3]) - FORE_LEG.upper - FORE_LEG.lower;
    glm_vec3_muladds(body[1], -glm_clamp(1.3f * short_by, 0, 0.12f), root);
    glm_vec3_scale(body[2], hind ? -1 : 1, bend);
    rig_reach(hind ? HIND_LEG : FORE_LEG, root, hoof[3], bend, joints[HORSE_UPPER_LEG + leg],
              joints[HORSE_CANNON + leg]);
}

void horse_set_joints(int clip, float phase, mat4 joints[HORSE_JOINTS], mat4 rider) {
    const vec3 body = {0, BODY_Y, 0};
    horse_pose pose = pose_at(clip, phase);
    rig_frame(GLM_MAT4_IDENTITY, pose.body, joints[HORSE_BODY]);
    carry(joints[HORSE_BODY], body, NECK, pose.neck, joints[HORSE_NECK]);
    carry(joints[HORSE_NECK], NECK, HEAD, pose.head, joints[HORSE_HEAD]);
    carry(joints[HORSE_BODY], body, TAIL, pose.tail, joints[HORSE_TAIL]);
    for (int leg = 0; leg < 4; leg++)
        set_leg(&pose, leg, joints);
    glm_translate_to(joints[HORSE_BODY], (vec3){0, -BODY_Y, 0}, rider);
}

/* What posing any figure takes: joints' frames, two-bone limbs, steps and key poses. A figure faces
 * +Z, so its left is +X. In its rest pose no joint is turned, and every limb hangs straight down.
 */
#ifndef BATTLE_RIG_H
#define BATTLE_RIG_H

#include <stdbool.h>
#include <stddef.h>

#include <cglm/cglm.h>

/* Of a pair of joints, the right one follows the left. */
enum { LEFT, RIGHT };

static inline float rig_side(int side) {
    return side == LEFT ? 1.0f : -1.0f;
}

typedef struct rig_place {
    vec3 at;
    /* In degrees: pitch tips the top forward, yaw turns to the left, and roll tips the top to the
     * right. Roll applies first, and yaw last. */
    vec3 turn;
} rig_place;

void rig_frame(mat4 parent, rig_place place, mat4 frame);

typedef struct rig_limb {
    float upper, lower; /* the bones' lengths */
    bool bends_back;    /* as an elbow does, and a knee does not */
} rig_limb;

/* Lays a limb from `root` toward `end`, with its middle joint toward `bend`. If it cannot reach,
 * `end` is moved to where it does. */
void rig_reach(rig_limb limb, vec3 root, vec3 end, vec3 bend, mat4 upper, mat4 lower);

typedef struct rig_gait {
    float stride;  /* the ground that one cycle covers */
    float contact; /* the share of a cycle for which a foot is down */
    float lift;
} rig_gait;

typedef struct rig_step {
    float ahead, height; /* of the foot, from the middle of its contact */
    float down, swing;   /* how far through each it is, from 0 to 1 */
} rig_step;

/* A foot lands at phase 0. While it is down it moves back exactly as fast as the ground does. */
rig_step rig_step_at(rig_gait gait, float phase);

/* A curve through `count` keys, at rising `times`, of `width` floats each. It overshoots no key,
 * and starts and ends at rest. */
void rig_between_keys(const float *times, const void *keys, size_t count, size_t width, float time,
                      void *between);

/* 1 at `peak` and a whole number from it, and -1 half-way between. */
static inline float rig_wave(float phase, float peak) {
    return cosf(2 * GLM_PIf * (phase - peak));
}

#endif

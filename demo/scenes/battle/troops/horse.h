/* A war horse: its joints, its clips and its body. They follow those of the man who rides it. */
#ifndef BATTLE_HORSE_H
#define BATTLE_HORSE_H

#include "scenes/battle/troops/man.h"

/* Legs are numbered left fore, right fore, left hind, right hind. */
enum {
    HORSE_BODY = MAN_JOINTS,
    HORSE_NECK,
    HORSE_HEAD,
    HORSE_TAIL,
    HORSE_UPPER_LEG,
    HORSE_CANNON = HORSE_UPPER_LEG + 4,
    HORSE_HOOF = HORSE_CANNON + 4,
    HORSE_JOINTS = HORSE_HOOF + 4
};

static inline bool horse_is_hind(int leg) {
    return leg >= 2;
}

void horse_rest(vec3 joints[HORSE_JOINTS]);
/* Sets the horse's joints at a phase of an ARMY_CLIP_, and the frame in which its rider is posed:
 * in that, the ground is where it would be if the horse stood. */
void horse_set_joints(int clip, float phase, mat4 joints[HORSE_JOINTS], mat4 rider);

/* Down to FIGURE_SKETCH. */
void horse_body(figure *self);

#endif

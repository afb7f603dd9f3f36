/* How each troop stands, marches, charges, strikes and falls. */
#ifndef BATTLE_DRILL_H
#define BATTLE_DRILL_H

#include "scenes/battle/troops/horse.h"

int drill_joint_count(int troop);
/* The frames of a troop's joints, at a phase from 0 to 1 of an ARMY_CLIP_. */
void drill_set_joints(int troop, int clip, float phase, mat4 joints[HORSE_JOINTS]);

#endif

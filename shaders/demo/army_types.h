/* The battle's armies, as both C and GLSL see them. */
#ifndef ARMY_TYPES_H
#define ARMY_TYPES_H

#include "shaders/gpu/shared_types.h"

/* Units stand in regiments. Even regiments are red and come from the west; odd ones are blue. */
#define ARMY_FILES 20
#define ARMY_RANKS 10
#define ARMY_REGIMENT (ARMY_FILES * ARMY_RANKS)
#define ARMY_SPACING 1.7f
#define ARMY_SIZE 1.2f /* of the figures, on average, against life */
#define ARMY_MARCH_SPEED 1.9f

#define ARMY_SWORDSMEN 0
#define ARMY_PIKEMEN 1
#define ARMY_ARCHERS 2
#define ARMY_KNIGHTS 3
#define ARMY_TROOPS 4
#define ARMY_BEARER 4 /* of a regiment's standard */
#define ARMY_FIGURES 5

#define ARMY_CLIP_STAND 0
#define ARMY_CLIP_MARCH 1
#define ARMY_CLIP_CHARGE 2
#define ARMY_CLIP_STRIKE 3 /* an archer's is a high shot */
#define ARMY_CLIP_THRUST 4
#define ARMY_CLIP_FALL_BACK 5 /* these two play once */
#define ARMY_CLIP_FALL_FORWARD 6
#define ARMY_CLIPS 7

/* The phase of a strike or a thrust at which it lands. */
#define ARMY_BLOW 0.5f
/* The ground that one cycle of each gait covers, at life size. */
#define ARMY_WALK_STRIDE 1.5f
#define ARMY_RUN_STRIDE 2.4f
#define ARMY_HORSE_WALK_STRIDE 1.7f
#define ARMY_GALLOP_STRIDE 3.9f

/* The chosen unit is on this layer, besides the first. */
#define ARMY_LAYER_CHOSEN 4u

#define ARMY_SOUND_MARCH 0
#define ARMY_SOUND_HOOVES 1
#define ARMY_SOUND_CLASH 2
#define ARMY_SOUND_CRY 3
#define ARMY_SOUNDS 4

/* What a unit remembers. A regiment's standard follows the units, as a record of its own. */
WN_STRUCT(army_unit) {
    float x, z, heading;
    float health; /* from 1; below 0, minus the seconds since it fell */
    wn_uint wave; /* which of its regiment's marches it set out with */
    wn_uint generation, model;
    wn_uint side, foe; /* a bit each, as the proximity scan takes them */
    wn_uint clip;      /* ARMY_CLIP_ */
    wn_uint layers;
};
WN_SIZE_IS(army_unit, 44)

/* What the library reads of it, each through a stride. */
WN_STRUCT(army_pose) {
    wn_vec4 position_and_scale, rotation; /* WN_TRANSFORM_COMPACT */
    wn_vec4 signal; /* position, then a unit's loudness or a standard's importance */
    wn_uvec4 sound; /* a number that changes with each new sound, its kind, a random number */
    wn_uint clip_index, clip_generation; /* from here, a wn_play */
    float phase, speed, fade;
    wn_uint play_flags;
    wn_uint unused[2];
};
WN_SIZE_IS(army_pose, 96)

WN_STRUCT(army_tally) {
    wn_uint fallen[2]; /* of each side */
    wn_uint replaced;
};

#endif

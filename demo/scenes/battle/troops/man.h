/* A man of 1.8 m: his joints, how a pose sets them, and his body. */
#ifndef BATTLE_MAN_H
#define BATTLE_MAN_H

#include "scenes/battle/troops/figure.h"
#include "scenes/battle/troops/rig.h"

/* A hand's joint is the middle of its fist. What it holds points along +Y, with its edge or its
 * face toward +Z. */
enum {
    MAN_HIPS,
    MAN_CHEST,
    MAN_HEAD,
    MAN_ARM,
    MAN_FOREARM = MAN_ARM + 2,
    MAN_HAND = MAN_FOREARM + 2,
    MAN_THIGH = MAN_HAND + 2,
    MAN_SHIN = MAN_THIGH + 2,
    MAN_FOOT = MAN_SHIN + 2,
    MAN_NOCK = MAN_FOOT + 2, /* the middle of a bow's string */
    MAN_ARROW,
    MAN_PENNON, /* the right hand, turned about what it holds as that is lowered */
    MAN_JOINTS
};

static const float MAN_HAND_X = 0.235f, MAN_HAND_Y = 0.83f; /* of the left one, at rest */
static const float MAN_ANKLE_Y = 0.09f, MAN_HEEL = 0.07f, MAN_TOE = 0.17f;
static const float MAN_BRACE = 0.17f; /* from a bow's grip back to its string */

typedef struct man_legs {
    rig_place hips, ankles[2];
} man_legs;

typedef struct man_arms {
    vec3 chest;         /* turned from the hips */
    vec3 head;          /* turned from the model's axes, so that he keeps looking ahead */
    rig_place hands[2]; /* from the hips, along the model's axes */
    float shaft;        /* if not 0, the left hand grips what the right holds, this far up it */
    float draw;         /* how far a bow is drawn */
    float hooked;       /* 1 while the right hand is on the string */
    float arrow;        /* its size: 1 or 0 */
} man_arms;

typedef struct man_pose {
    man_legs legs;
    man_arms arms;
} man_pose;

void man_rest(vec3 joints[MAN_JOINTS]);
/* The joints' frames, for a pose that is given within `base`. */
void man_set_joints(const man_pose *pose, mat4 base, mat4 joints[MAN_JOINTS]);

typedef struct man_dress {
    uint32_t coat, trim, sleeves, hose, hair;
    bool plated; /* his limbs are steel */
    bool has_beard;
    bool hides_face; /* in a helm */
} man_dress;

/* All but his headgear and what he holds, down to FIGURE_ROUGH. */
void man_body(figure *self, man_dress dress);

enum {
    COLOR_SKIN = 0xe2a982,
    COLOR_STEEL = 0xc4cad2,
    COLOR_MAIL = 0x7e858e,
    COLOR_LEATHER = 0x553a28,
    COLOR_WOOD = 0xa67e4e,
    COLOR_GOLD = 0xecbe48,
    COLOR_LINEN = 0xece2c8,
    COLOR_BLACK = 0x1c1816
};

#endif

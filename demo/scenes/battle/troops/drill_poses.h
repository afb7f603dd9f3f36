/* The key poses from which the troops' clips are made. */
#ifndef BATTLE_DRILL_POSES_H
#define BATTLE_DRILL_POSES_H

#include "scenes/battle/troops/man.h"
#include "shaders/demo/army_types.h"

enum { DRILL_MAX_KEYS = 6 };

typedef struct drill_key {
    float phase;
    const man_legs *legs;
    const man_arms *arms;
} drill_key;

/* A move starts on guard, and its keys end with the one at phase 1. */
typedef drill_key drill_move[DRILL_MAX_KEYS];

typedef struct drill_book {
    const man_legs *stance;
    const man_arms *guard, *marching, *charging;
    float swing[2]; /* how far each hand swings on the march */
    const drill_key *strike, *thrust, *fall_back, *fall_forward;
} drill_book;

/* For each troop, and then for the standard bearer. */
extern const drill_book DRILL_BOOKS[ARMY_FIGURES];

#endif

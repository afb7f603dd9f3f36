/* The kinds of model in the battle, all generated, each with three or four levels. */
#ifndef BATTLE_KINDS_H
#define BATTLE_KINDS_H

#include "app/app.h"

typedef enum battle_kind {
    KIND_PINE,
    KIND_PINE_GROVE,
    KIND_OAK,
    KIND_OAK_GROVE,
    KIND_POPLAR,
    KIND_BUSH,
    KIND_ROCK,
    KIND_CRAG,
    KIND_GRASS,
    KIND_FLOWERS,
    KIND_HAYSTACK,
    KIND_SHEEP,
    KIND_COTTAGE,
    KIND_TOWNHOUSE,
    KIND_CHURCH,
    KIND_WINDMILL,
    KIND_SAILS,
    KIND_TOWER,
    KIND_WALL,
    KIND_KEEP,
    KIND_BEACON,
    KIND_FLAME,
    /* From here on kinds come in pairs: red's, then blue's. */
    KIND_TENT,
    KIND_SWORDSMAN = KIND_TENT + 2,
    KIND_PIKEMAN = KIND_SWORDSMAN + 2,
    KIND_ARCHER = KIND_PIKEMAN + 2,
    KIND_KNIGHT = KIND_ARCHER + 2,
    KIND_STANDARD = KIND_KNIGHT + 2,
    KIND_COUNT = KIND_STANDARD + 2
} battle_kind;

/* A level may be wrong by this many pixels, at a lod_scale of 1, before a finer one takes over. */
static const float BATTLE_ERROR_PIXELS = 1;

enum { WALL_LENGTH = 20, WINDMILL_HUB_Y = 13, WINDMILL_HUB_Z = 4, BEACON_HEIGHT = 20 };

bool kinds_create(demo_app *app, wn_model models[KIND_COUNT]);

#endif

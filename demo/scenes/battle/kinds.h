/* The kinds of model that stand on the land, all generated, each with three or four levels. */
#ifndef BATTLE_KINDS_H
#define BATTLE_KINDS_H

#include "scenes/battle/wind.h"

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
    KIND_TENT, /* red's, and then blue's */
    KIND_COUNT = KIND_TENT + 2
} battle_kind;

enum { WALL_LENGTH = 20, WINDMILL_HUB_Y = 13, WINDMILL_HUB_Z = 4, BEACON_HEIGHT = 20 };

static inline bool kind_is_undergrowth(battle_kind kind) {
    return kind == KIND_GRASS || kind == KIND_FLOWERS;
}

bool kinds_create(demo_app *app, const battle_wind *wind, wn_model models[KIND_COUNT]);

#endif

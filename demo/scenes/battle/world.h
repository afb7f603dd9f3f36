/* Everything in the battle that stands still: land, sea, light and what is planted. */
#ifndef BATTLE_WORLD_H
#define BATTLE_WORLD_H

#include <winnow/terrain.h>

#include "scenes/battle/landmarks.h"
#include "scenes/battle/sward.h"
#include "scenes/battle/user_model.h"

typedef struct battle_world {
    battle_land land;
    battle_sites sites;
    wn_model models[KIND_COUNT]; /* with --model, all are that one */
    float reach;                 /* of what is planted, from the middle of the land */
    battle_user_model user_model;
    battle_wind wind;
    battle_ground ground;
    battle_sward sward;
    wn_terrain *terrain;
    battle_landmarks landmarks;
} battle_world;

/* The side of the ground's picture. */
uint32_t world_texture_size(const demo_settings *settings);

bool world_create_models(battle_world *world, demo_app *app);
/* After that, this adds exactly `objects` objects, besides the terrain's tiles, the sea and the
 * sward. */
bool world_create(battle_world *world, demo_app *app, uint32_t objects);
void world_destroy(battle_world *world);
bool world_update(battle_world *world, demo_app *app);

#endif

/* Stands objects on the land, and adds them to the scene in batches. */
#ifndef BATTLE_PLANTER_H
#define BATTLE_PLANTER_H

#include "common/noise.h"
#include "scenes/battle/ground.h"
#include "scenes/battle/kinds.h"
#include "scenes/battle/user_model.h"

enum { PLANTER_BATCH = 2048 };

/* Small things cast no shadow that is worth a pass. */
enum { LAYER_CASTING = 1u << 0, LAYER_UNDERGROWTH = 1u << 1 };

typedef struct battle_planter {
    demo_app *app;
    const battle_land *land;
    battle_ground *ground;
    const wn_model *models;
    const battle_user_model *user_model; /* or NULL */
    demo_random random;
    uint32_t room; /* objects that may still be planted; further ones are ignored */
    bool failed;   /* the cause is in the app */

    battle_kind kind; /* of those that wait */
    uint32_t waiting;
    float transforms[PLANTER_BATCH][16];
    uint32_t data[PLANTER_BATCH][4];
    wn_object objects[PLANTER_BATCH];
} battle_planter;

typedef struct battle_plant {
    battle_kind kind;
    float x, z, angle, scale;
    uint32_t tint;
    bool hugs_ground; /* sheared to the slope, with its uprights still upright */
} battle_plant;

void planter_stand(const battle_land *land, battle_plant plant, float transform[16]);
void planter_add(battle_planter *planter, battle_plant plant);
/* Adds those that wait. False if anything has failed so far. */
bool planter_flush(battle_planter *planter);

/* settlements.c: villages, the castle and the armies' camps. */
void plant_settlements(battle_planter *planter, const battle_sites *sites);
/* scatter.c: each uses up the planter's room. */
void plant_nature(battle_planter *planter);
/* Rocks, or the user's model, up to `reach` from the middle of the land. */
void plant_everywhere(battle_planter *planter, float most_scale, float reach);

#endif

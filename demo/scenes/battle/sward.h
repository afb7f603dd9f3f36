/* The short grass around a low camera: a square of patches that wraps around as the camera moves.
 * The wind's hook flattens them before the square's edge, so none is seen to come or go. */
#ifndef BATTLE_SWARD_H
#define BATTLE_SWARD_H

#include "scenes/battle/ground.h"
#include "scenes/battle/wind.h"

enum { SWARD_MAX_SIDE = 40, SWARD_MAX_PATCHES = SWARD_MAX_SIDE * SWARD_MAX_SIDE };

typedef struct battle_sward {
    int side; /* in patches; 0 if there is no sward */
    wn_object patches[SWARD_MAX_PATCHES];
    int cells[SWARD_MAX_PATCHES][2]; /* of the land, that each lies on */

    /* Those that are about to move. */
    wn_object moved[SWARD_MAX_PATCHES];
    float transforms[SWARD_MAX_PATCHES][16];
    uint32_t data[SWARD_MAX_PATCHES][4];
} battle_sward;

/* Its patches do not count among the app's objects. */
bool sward_create(battle_sward *sward, demo_app *app, const battle_wind *wind);
/* `ground` is finished. */
bool sward_follow_camera(battle_sward *sward, demo_app *app, const battle_land *land,
                         const battle_ground *ground);

#endif

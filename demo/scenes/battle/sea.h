/* The sea, the lake and the river: one glossy surface, through which the painted bed shows. */
#ifndef BATTLE_SEA_H
#define BATTLE_SEA_H

#include "app/app.h"
#include "scenes/battle/land.h"

bool sea_create(demo_app *app, const battle_land *land);

#endif

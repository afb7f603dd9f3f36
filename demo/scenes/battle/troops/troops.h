/* The armies' skeletons, clips and models, all generated. */
#ifndef BATTLE_TROOPS_H
#define BATTLE_TROOPS_H

#include "scenes/battle/army.h"
#include "scenes/battle/wind.h"

bool troops_create(demo_app *app, const battle_wind *wind, army_cast *cast);

#endif

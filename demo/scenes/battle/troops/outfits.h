/* What each troop looks like at each level of detail. */
#ifndef BATTLE_OUTFITS_H
#define BATTLE_OUTFITS_H

#include "scenes/battle/troops/figure.h"

/* `troop` may be ARMY_BEARER. His two coarsest levels have his regiment's ranks behind him, and
 * stand in for its soldiers where those are no longer drawn. */
void outfit_build(figure *self, int troop);

#endif

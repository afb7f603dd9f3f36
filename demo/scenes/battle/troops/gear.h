/* What a man wears on his head and holds in his hands. Headgear is for the levels down to
 * FIGURE_ROUGH, and the rest for FIGURE_SKETCH too. */
#ifndef BATTLE_GEAR_H
#define BATTLE_GEAR_H

#include "scenes/battle/troops/man.h"

void gear_nasal_helmet(figure *self);
void gear_kettle_hat(figure *self);
void gear_hood(figure *self, uint32_t color);
void gear_great_helm(figure *self);

void gear_shield(figure *self);
void gear_sword(figure *self);
/* A pike, a lance or a flag's pole, from `below` the right hand to `above` it. */
void gear_shaft(figure *self, float below, float above, float radius, uint32_t color);
void gear_bow_and_quiver(figure *self);

#endif

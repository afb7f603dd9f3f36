/* Places in a level where a person could stand. */
#ifndef LEVEL_FLOORS_H
#define LEVEL_FLOORS_H

#include "scenes/level/core.h"

/* Fills `eyes` with up to `most` points at eye level above a floor, indoors too. They lie far
 * apart, and among the level's objects. Returns how many it found. */
size_t level_find_floors(const wn_asset *asset, const level_core *core, vec3 *eyes, size_t most);

#endif

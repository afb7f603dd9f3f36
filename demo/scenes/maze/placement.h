/* Turns a level into objects. */
#ifndef DEMO_MAZE_PLACEMENT_H
#define DEMO_MAZE_PLACEMENT_H

#include "scenes/maze/level.h"
#include "scenes/maze/models.h"
#include "scenes/placer.h"

/* The most objects that one open cell is given. */
enum { MAZE_OBJECTS_PER_CELL = 3 };

/* Places each open cell's shell, and props that leave the middle of every passage free. */
void maze_place_objects(demo_placer *placer, const maze_models *models, const maze_level *level,
                        uint32_t seed);

#endif

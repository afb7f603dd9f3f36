/* The building's models. Each is made at its true size, so its sphere is as tight as one can be. */
#ifndef BENCH_BUILDING_PARTS_H
#define BENCH_BUILDING_PARTS_H

#include "app/app.h"

/* In metres: from column to column, and from floor to floor. */
#define BUILDING_BAY 4.0f
#define BUILDING_STOREY 3.5f

/* A column stands at its origin, and the walls and the beam run from there along +X. The rest are
 * centred on a bay, and their length lies along X. All heights count from the floor. */
typedef enum building_part {
    PART_WALL,
    PART_DOORWAY,
    PART_WINDOW,
    PART_COLUMN,
    PART_BEAM,
    PART_SLAB,
    PART_DUCT,
    PART_PIPE,
    PART_SPRINKLER,
    PART_LIGHT,
    PART_COUNT
} building_part;

/* Adds the part to a mesh. */
void building_shape_part(building_part part, demo_mesh *mesh);
bool building_make_parts(demo_app *app, bool with_boxes, wn_model models[PART_COUNT]);

#endif

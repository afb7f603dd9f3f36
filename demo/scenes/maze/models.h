/* What the maze is built from. */
#ifndef DEMO_MAZE_MODELS_H
#define DEMO_MAZE_MODELS_H

#include "app/app.h"

/* Both are exact in binary, so that neighbouring cells meet without a crack. */
#define MAZE_CELL_SIZE 3.0f
#define MAZE_WALL_HEIGHT 3.5f

/* Props stand this high, a hair above the flagstones. Where two objects cut into each other their
 * depths can tie, and the picture would depend on the order of drawing. */
#define MAZE_PROP_HEIGHT 0.03f

enum { MAZE_CELL_PLAIN, MAZE_CELL_WORN, MAZE_CELL_ARCHED, MAZE_CELL_STYLES };

typedef enum maze_prop {
    MAZE_BARREL,
    MAZE_CRATES,
    MAZE_URN,
    MAZE_CHEST,
    MAZE_CANDLES,
    MAZE_CRYSTALS,
    MAZE_COLUMN,
    MAZE_BANNER,
    MAZE_LANTERN,
    MAZE_PROP_COUNT
} maze_prop;

typedef struct maze_models {
    /* An open cell about its floor's centre, with floor, ceiling and a wall on each side whose bit
     * is set, in the order of maze_step. */
    wn_model cells[MAZE_CELL_STYLES][16];
    wn_model props[MAZE_PROP_COUNT];
} maze_models;

bool maze_make_cells(demo_app *app, maze_models *models);
bool maze_make_props(demo_app *app, maze_models *models);

#endif

/* The workload of the culling cases: objects scattered over a square plain, in no order. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include <cglm/cglm.h>

#include "bench.h"
#include "common/noise.h"
#include "plain/viewpoint.h"
#include "shaders/bench/plain_types.h"

enum { PLAIN_USUAL_OBJECTS = 500000, PLAIN_MAX_VIEWS = 1 + VIEWPOINT_CASCADES };

/* A plain that streams is a square of cells, with one more beside it. One of them is vacant. */
enum { PLAIN_CELLS_ACROSS = 5, PLAIN_LOADED_CELLS = PLAIN_CELLS_ACROSS * PLAIN_CELLS_ACROSS };

/* What happens to the objects in each frame. */
typedef enum plain_change {
    PLAIN_WALKS,  /* the same movers each take a step */
    PLAIN_JUMPS,  /* movers are drawn anew, and each goes to a random place */
    PLAIN_STREAMS /* one cell's objects go, and as many new ones fill the vacant cell */
} plain_change;

typedef struct plain_desc {
    uint32_t objects; /* the density is the same for any number */
    uint32_t models;  /* that the objects use; default PLAIN_MODELS */
    plain_change change;
    double moving_share;
    bool mixed_sizes; /* from pebbles to mountains, and none is drawn below about 1.5 pixels */
} plain_desc;

typedef struct plain_place {
    float x, z, heading, scale;
} plain_place;

typedef struct plain_rows {
    float values[12];
} plain_rows;

typedef struct plain {
    plain_desc desc;
    demo_random random;
    float side;
    plain_model models[PLAIN_MODELS];

    uint32_t count;
    uint32_t *model_of;
    plain_place *places;

    /* The objects that moved in the latest frame. Where they jump, all the others follow them. */
    uint32_t mover_count;
    uint32_t *movers;
    float *speeds;
    mat4 *moves; /* their latest transforms */

    /* Each loaded cell holds a run of consecutive objects. Those of one run are new in the latest
     * frame, in place of those that had their numbers. */
    uint32_t arrival_count, first_arrival;
    mat4 *arrivals; /* their transforms */
    uint32_t cell_of_run[PLAIN_LOADED_CELLS], vacant_cell;
    uint32_t runs[PLAIN_LOADED_CELLS], runs_replaced; /* in the order of their turns */

    /* What every rival culls for in this frame. */
    viewpoint views[PLAIN_MAX_VIEWS];
    uint32_t view_count;
} plain;

/* It lasts as long as the case; NULL on a failure. */
plain *plain_create(bench *b, plain_desc desc);
/* Makes one frame's changes. */
void plain_advance(plain *world);
/* Whether there are any. */
bool plain_changes(const plain *world);

void plain_transform(const plain *world, uint32_t object, mat4 transform);
/* An object's world sphere, as view.h defines it. */
void plain_bound(const plain *world, uint32_t object, mat4 transform, vec4 sphere);
/* Every object's; it lasts as long as the case. NULL on a failure. */
vec4 *plain_spheres(bench *b, const plain *world);
/* Packs the latest moves for the GPU. */
void plain_pack_moves(const plain *world, plain_move_record *records);
/* The latest arrivals' first three rows, and their world spheres. */
void plain_pack_arrivals(const plain *world, plain_rows *rows, vec4 *spheres);

/* The command, with no instances, of level `bin % PLAIN_LEVELS` of model `bin / PLAIN_LEVELS`. */
plain_command plain_command_of(uint32_t bin);
uint32_t plain_bin_of(const plain_command *command);

#endif

/* The workload of the culling cases: objects scattered over a square plain, in no order. */
#ifndef BENCH_PLAIN_H
#define BENCH_PLAIN_H

#include <cglm/cglm.h>

#include "bench.h"
#include "plain/viewpoint.h"
#include "shaders/bench/plain_types.h"

enum { PLAIN_USUAL_OBJECTS = 500000, PLAIN_MAX_VIEWS = 1 + VIEWPOINT_CASCADES };

typedef struct plain_place {
    float x, z, heading, scale;
} plain_place;

typedef struct plain {
    float side;
    plain_model models[PLAIN_MODELS];

    uint32_t count;
    uint32_t *model_of;
    plain_place *places;

    /* The same objects move in every frame. */
    uint32_t mover_count;
    uint32_t *movers;
    float *speeds;
    mat4 *moves; /* their latest transforms */

    /* What every rival culls for in this frame. */
    viewpoint views[PLAIN_MAX_VIEWS];
    uint32_t view_count;
} plain;

/* The density is the same for any `count`. It lasts as long as the case; NULL on a failure. */
plain *plain_create(bench *b, uint32_t count, double moving_share);
void plain_move(plain *world);

void plain_transform(const plain *world, uint32_t object, mat4 transform);
/* An object's world sphere, as view.h defines it. */
void plain_bound(const plain *world, uint32_t object, mat4 transform, vec4 sphere);
/* Every object's; it lasts as long as the case. NULL on a failure. */
vec4 *plain_spheres(bench *b, const plain *world);
/* Packs the latest moves for the GPU. */
void plain_pack_moves(const plain *world, plain_move_record *records);

/* The command, with no instances, of level `bin % PLAIN_LEVELS` of model `bin / PLAIN_LEVELS`. */
plain_command plain_command_of(uint32_t bin);
uint32_t plain_bin_of(const plain_command *command);

#endif

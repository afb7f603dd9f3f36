/* Gathers a generated model's meshes, and makes a model whose levels change by their errors. */
#ifndef BATTLE_PARTS_H
#define BATTLE_PARTS_H

#include "app/app.h"

enum { MAX_PARTS = 12 };

/* Start with the first two, and the rest zero. */
typedef struct battle_parts {
    /* In metres, how wrong it is to give up each level: for the next, or at last for nothing. */
    const float *errors;
    wn_skeleton skeleton; /* or none */
    demo_mesh mesh;       /* of all parts, whose sphere is then the model's */
    wn_model_part parts[MAX_PARTS];
    size_t count;
} battle_parts;

/* Frees the mesh, and passes over an empty one. Levels come finest first. */
void parts_add(battle_parts *self, int level, demo_mesh mesh, wn_material material);
/* Frees what was gathered, also when it fails. */
bool parts_create_model(battle_parts *self, demo_app *app, wn_model *model);

#endif

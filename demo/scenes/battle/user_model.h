/* A user's file as one model, to scatter over the land. */
#ifndef BATTLE_USER_MODEL_H
#define BATTLE_USER_MODEL_H

#include "app/app.h"

typedef struct battle_user_model {
    wn_model model;
    wn_clip clip; /* its walk, which loops; all zero if it has none */
    /* Whatever its units and its place in the file, this stands it on the origin at its radius. */
    float standing[4][4];
    uint64_t triangles; /* of every node, before any simplifying */
} battle_user_model;

bool user_model_load(demo_app *app, const char *path, float radius, battle_user_model *loaded);
/* Starts added objects of the model walking, out of step. Without a clip it does nothing.
 * Those that the animator has no room for, past about two million on some drivers, stand. */
bool user_model_play(demo_app *app, const battle_user_model *loaded, size_t count,
                     const wn_object *objects);

#endif

/* Things that the CPU animates only when events say so: a windmill gets under way when it comes
 * into view, and a beacon is lit when the camera comes near. */
#ifndef BATTLE_LANDMARKS_H
#define BATTLE_LANDMARKS_H

#include "scenes/battle/planter.h"

enum { MAX_LANDMARKS = 64 };

typedef struct battle_landmark {
    battle_kind kind; /* of the part that moves: sails or a flame */
    wn_object part;
    mat4 at_rest;
    bool wanted;  /* by the latest event */
    float vigour; /* follows that, from 0 to 1 */
    float angle;
} battle_landmark;

typedef struct battle_landmarks {
    /* A scene with one undrawn object for each landmark, so that no events come for the armies. */
    wn_scene *watched;
    wn_view *view;
    battle_landmark all[MAX_LANDMARKS];
    uint32_t count;
    uint64_t events;
} battle_landmarks;

bool landmarks_create(battle_landmarks *landmarks, battle_planter *planter,
                      const battle_sites *sites);
bool landmarks_update(battle_landmarks *landmarks, demo_app *app);
uint32_t landmarks_active(const battle_landmarks *landmarks, battle_kind kind);

#endif

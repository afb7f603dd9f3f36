/* The materials that the wind moves. They share one hook, shaders/demo/wind.glsl, and so one
 * pipeline for rigid meshes and one for skinned. A vertex's texture coordinates say how far it
 * goes: see shape_sway and shape_flag. */
#ifndef BATTLE_WIND_H
#define BATTLE_WIND_H

#include "app/app.h"

/* The most that a vertex's sway and flutter may add up to, in its model's metres. */
#define WIND_MARGIN 0.5f

typedef struct battle_wind {
    wn_material boughs, blades, cloth, steel;
} battle_wind;

bool wind_create(demo_app *app, battle_wind *wind);
/* Blades that have their full height near the eye, and lie under the ground from `reach` on. */
bool wind_create_sward(const battle_wind *wind, demo_app *app, float reach, wn_material *material);

#endif

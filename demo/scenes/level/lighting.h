/* A level's sky, and its own lights; or a sun, if it has none. */
#ifndef LEVEL_LIGHTING_H
#define LEVEL_LIGHTING_H

#include "scenes/level/viewpoint.h"

/* Empty when zeroed. The arrays have an item for each of the asset's lights. */
typedef struct level_lighting {
    uint32_t sun; /* the light that is the app's, or WN_ASSET_NONE */
    vec3 center;
    float radius;
    uint32_t *nodes;
    float (*worlds)[16];
    wn_light_source *sources;
    wn_light *handles;
} level_lighting;

bool level_lighting_create(level_lighting *self, const wn_asset *asset,
                           const level_viewpoint *viewpoint, demo_app *app);
/* Moves the lights that the clip moves. */
bool level_lighting_pose(level_lighting *self, const wn_asset *asset, uint32_t clip, double seconds,
                         demo_app *app);
void level_lighting_free(level_lighting *self);

#endif

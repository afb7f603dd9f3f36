/* The part of a level that there is to see, without a vast floor, sea or sky dome around it. */
#ifndef LEVEL_CORE_H
#define LEVEL_CORE_H

#include <cglm/cglm.h>
#include <winnow/assets.h>

typedef struct level_core {
    vec3 box[2];
    float largest; /* an instance with a box of this radius or more is not in it */
} level_core;

level_core level_whole(const wn_asset *asset);
/* The whole, unless a few vast and plain instances make it many times as large. */
level_core level_core_of(const wn_asset *asset);

/* Where an instance puts a point of its mesh, and that mesh's box. */
void level_instance_point(const wn_asset *asset, size_t instance, const float point[3],
                          vec3 placed);
void level_instance_box(const wn_asset *asset, size_t instance, vec3 box[2]);
bool level_core_has(const level_core *core, const wn_asset *asset, size_t instance);

#endif

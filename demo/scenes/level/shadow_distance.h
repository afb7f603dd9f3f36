/* How far the sun's shadows reach in a scene of any size. */
#ifndef LEVEL_SHADOW_DISTANCE_H
#define LEVEL_SHADOW_DISTANCE_H

#include "scenes/level/viewpoint.h"

float level_shadow_distance(const level_viewpoint *viewpoint, const wn_asset *asset);

#endif

/* A file's camera, as its clips move it. */
#ifndef LEVEL_CAMERA_PATH_H
#define LEVEL_CAMERA_PATH_H

#include <winnow/assets.h>

#include "app/path.h"

/* Stands `camera` where the matrix does. False if that leaves it no direction. */
bool level_place_camera(const float world[16], demo_camera *camera);

/* When the clip stops moving the node, and the nodes above it; 0 if it moves none of them. `clip`
 * may be WN_ASSET_ALL_CLIPS or WN_ASSET_NONE. */
double level_last_key(const wn_asset *asset, uint32_t clip, uint32_t node);
/* The way that the node takes `camera`, which has its lens and its pose at rest. */
bool level_camera_path(const wn_asset *asset, uint32_t clip, double seconds, uint32_t node,
                       demo_camera camera, demo_path *path, demo_error *error);

#endif

/* A file's camera, as its clips move it. */
#ifndef LEVEL_ANIMATION_H
#define LEVEL_ANIMATION_H

#include <winnow/assets.h>

#include "app/path.h"

/* Stands `camera` where the matrix does. False if that leaves it no direction. */
bool level_place_camera(const float world[16], demo_camera *camera);

/* Whether any clip moves the node, or a node above it. */
bool level_is_animated(const wn_asset *asset, uint32_t node);
/* The way that the node takes `camera`, which has its lens and its pose at rest. Each property
 * follows the first clip that has it, since exporters give a camera and its rig a clip each. */
bool level_animation_bake(const wn_asset *asset, uint32_t node, demo_camera camera, demo_path *path,
                          demo_error *error);

#endif

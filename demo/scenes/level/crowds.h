/* A software driver takes microseconds for each instance, however small, so a million specks take
 * seconds. At low detail a mesh with a great many instances is therefore thinned below a pixel: one
 * instance in nine is drawn three times as large, which covers as much of the picture. The
 * benchmark measures the level as it is. */
#ifndef LEVEL_CROWDS_H
#define LEVEL_CROWDS_H

#include "app/app.h"

/* Leaves `*models` NULL if there is no such mesh. Otherwise it has a model for each instance, and
 * the caller frees it. */
bool level_crowds_create(demo_app *app, const wn_asset *asset, const wn_prefab *prefab,
                         wn_model **models);

#endif

/* Levels of detail from meshoptimizer, each used for as long as its error stays under a pixel. */
#ifndef DEMO_LEVEL_CHAIN_H
#define DEMO_LEVEL_CHAIN_H

#include "app/app.h"

/* One model of `count` parts, each with its material; a part may be empty. The coarser levels'
 * triangles are appended to the parts, and share their vertices. */
bool level_chain_create(demo_app *app, demo_mesh *parts, const wn_material *materials, size_t count,
                        wn_model *model);

#endif

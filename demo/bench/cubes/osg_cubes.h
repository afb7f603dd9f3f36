/* The cubes in OpenSceneGraph. It needs a current context of the compatibility profile. */
#ifndef BENCH_OSG_CUBES_H
#define BENCH_OSG_CUBES_H

#include <stdbool.h>

#include "cubes/cubes.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct osg_cubes osg_cubes;

extern const bool osg_cubes_built; /* OpenSceneGraph was installed */

/* It keeps the pointer. NULL if there is no memory. */
osg_cubes *osg_cubes_create(const cubes *workload);
void osg_cubes_destroy(osg_cubes *graph);

void osg_cubes_choose_mesh(osg_cubes *graph, int mesh);
/* Culls, then clears and draws into the bound framebuffer. It expects OpenGL's default state, and
 * leaves that. */
void osg_cubes_draw(osg_cubes *graph);
/* How many cubes the last frame drew. */
uint32_t osg_cubes_drawn(const osg_cubes *graph);

#ifdef __cplusplus
}
#endif
#endif

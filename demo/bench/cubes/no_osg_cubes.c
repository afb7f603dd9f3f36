/* Stands in for osg_cubes.cpp where OpenSceneGraph is not installed. */
#include "cubes/osg_cubes.h"

#include <stddef.h>

const bool osg_cubes_built = false;

osg_cubes *osg_cubes_create(const cubes *workload) {
    (void)workload;
    return NULL;
}

void osg_cubes_destroy(osg_cubes *graph) {
    (void)graph;
}

void osg_cubes_choose_mesh(osg_cubes *graph, int mesh) {
    (void)graph, (void)mesh;
}

void osg_cubes_draw(osg_cubes *graph) {
    (void)graph;
}

uint32_t osg_cubes_drawn(const osg_cubes *graph) {
    (void)graph;
    return 0;
}

/* An office block, part by part as a CAD program holds it, seen on a walk along its corridors. */
#ifndef BENCH_BUILDING_H
#define BENCH_BUILDING_H

#include "app/app.h"

extern const demo_scene bench_building_scene;
/* The same, but its models have no boxes. */
extern const demo_scene bench_building_of_spheres_scene;

#endif

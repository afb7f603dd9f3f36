/* An office block, part by part as a CAD program holds it, seen on a walk along its corridors. */
#ifndef BENCH_BUILDING_H
#define BENCH_BUILDING_H

#include "app/app.h"
#include "bench.h"

extern const demo_scene bench_building_scene;
/* The same, but its models have no boxes. */
extern const demo_scene bench_building_of_spheres_scene;

/* Culls an app's building from several places on the walk, with no occlusion, and compares each
 * list with the CPU's. */
bool bench_building_check_lists(bench *b, demo_app *app, bool with_boxes);

#endif

/* Characters on a square, seen from above their heads: generated ones, or those of --model. */
#ifndef BENCH_CROWD_SCENE_H
#define BENCH_CROWD_SCENE_H

#include "app/app.h"

/* The second has the same levels and the same places, and no skin. */
extern const demo_scene bench_walking_crowd_scene, bench_standing_crowd_scene;

#endif

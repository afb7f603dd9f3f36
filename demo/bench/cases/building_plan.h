/* Where the building's parts stand, and the walk through it. */
#ifndef BENCH_BUILDING_PLAN_H
#define BENCH_BUILDING_PLAN_H

#include "cases/building_parts.h"
#include "scenes/placer.h"
#include "scenes/route.h"

typedef struct building_item {
    building_part part;
    demo_placing placing;
} building_item;

typedef struct building_plan {
    int32_t blocks[2], bays[2]; /* along X and Z */
    building_item *items;
    uint32_t count, limit;
    demo_route walk;
} building_plan;

/* The same for the same count. False if memory runs out; else free `items`. */
bool building_plan_draw_up(building_plan *plan, uint32_t count);
/* Places a camera on the walk. */
void building_plan_walk(const building_plan *plan, double time, demo_camera *camera);

#endif

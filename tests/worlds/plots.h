/* What the tests' towns are made of: spheres strewn over flat ground, and a camera among them. */
#ifndef WINNOW_TESTS_WORLDS_PLOTS_H
#define WINNOW_TESTS_WORLDS_PLOTS_H

#include "support/reference/testbed.h"

enum { HALF_SIDE = 500, RANGE = 150 };

typedef struct area {
    double x, z, width, depth; /* from its least corner */
} area;

extern const area whole_town;

matrix somewhere(dice *d, area a, double radius);
test_camera town_camera(double range, double x, double y, double z, double yaw);
testbed empty_town(const test_model *model);

/* In one call, and in no order. One in a hundred has the odd radius. `objects` may be NULL. */
void add_mixed_cell(testbed *s, dice *d, area a, uint32_t count, double odd_radius,
                    uint32_t *objects);
void add_cell(testbed *s, dice *d, area a, uint32_t count, uint32_t *objects);

#endif

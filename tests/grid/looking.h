/* What the grid's tests share. None of them needs OpenGL. */
#ifndef WINNOW_TESTS_GRID_LOOKING_H
#define WINNOW_TESTS_GRID_LOOKING_H

#include "support/fixture.h"

#include <cglm/cglm.h>

/* `camera` points into the struct, so fill it where it stays. */
typedef struct test_camera {
    mat4 view, projection;
    wn_camera camera;
} test_camera;

/* A square frustum of 90 degrees that looks straight down, and so all round in plan. */
const wn_camera *look_down_from(test_camera *who, float x, float y, float z);
/* The same frustum, level, with an axis as its direction. */
const wn_camera *look_along(test_camera *who, vec3 eye, vec3 direction);

/* Rows of equal length, parted by spaces: # is solid, | has a wall at +x and _ has one at +z. */
wn_grid *grid_from(const char *plan);
/* Rows as above: o is seen and . is not. */
void assert_seen(const wn_grid *grid, const char *expected);

int run_argument_tests(void);
int run_random_levels(void);
int run_worked_cases(void);

#endif

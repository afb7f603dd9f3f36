/* A set with its bins, a kernel that reads them through the public GLSL, and a reference for what
 * lights do, in double precision. */
#ifndef WINNOW_TESTS_LIGHTS_RIG_H
#define WINNOW_TESTS_LIGHTS_RIG_H

#include "support/fixture.h"
#include "support/reference/camera.h"

#include <winnow/lights.h>

#include <math.h>

int run_bin_tests(void);
int run_failure_tests(void);
int run_set_tests(void);

typedef struct rig {
    wn_lights *set;
    wn_light_bins *bins;
    GLuint probe;
    test_camera camera; /* at the origin, looking down -z, 96 x 64 pixels */
    double eye[3];      /* the camera's, as of the last prepare */
} rig;

rig rig_create(size_t max_list_bytes);
void rig_destroy(rig *made);
wn_light_stats rig_prepare(rig *with, uint64_t flags);

typedef struct point {
    double at[3];
} point;

/* What a shader finds at a point. */
typedef struct finding {
    float color[3]; /* the sum over its list */
    uint32_t listed, lit;
    uint32_t out_of_order;
    float direction[3], distance; /* of the list's first */
} finding;

typedef struct survey {
    finding *findings;
    uint32_t *bits; /* for each point, a bit for each index in its list */
    size_t words;
} survey;

survey rig_survey(const rig *with, const point *points, size_t count, size_t indices);
bool survey_lists(const survey *taken, size_t at, uint32_t index);
void survey_free(survey *taken);
finding rig_find(const rig *with, double x, double y, double z);

/* White, and 1 at a distance of 1. */
wn_light_source point_light(double x, double y, double z, float range);
/* The share of a light's colour that arrives at a point. */
double share_at(const wn_light_source *light, const double at[3]);

#define assert_close(actual, expected) assert_true(fabs((actual) / (double)(expected)-1) < 1e-4)

#endif

/* The common start of a test: a mirrored scene with one model, a judged view of it, and
 * a camera. */
#ifndef WINNOW_TESTS_REFERENCE_TESTBED_H
#define WINNOW_TESTS_REFERENCE_TESTBED_H

#include "support/reference/judge.h"
#include "support/reference/scenery.h"

typedef struct testbed {
    mirror *scene;
    judge *judge;
    test_camera camera; /* usual_camera, at first */
} testbed;

/* The model, by default one_level_model, has index 0. */
testbed testbed_create(const test_model *model /* may be NULL */);
testbed testbed_create_with(const test_model *model, wn_view_desc view);
void testbed_destroy(testbed *s);

uint32_t testbed_add(testbed *s, matrix transform);
/* Prepares, checks all against the reference, and returns how many objects are listed. */
uint32_t testbed_look(testbed *s);

/* A number from the environment, for a longer run than CI's. */
uint32_t setting(const char *name, uint32_t usual);

#endif

/* The terrain under test, in the studio. */
#ifndef WINNOW_TESTS_STREAMING_GROUND_H
#define WINNOW_TESTS_STREAMING_GROUND_H

#include "render/studio.h"

#include <winnow/terrain.h>

/* Rough at every scale, so that levels disagree widely and any crack would gape. */
extern const char rough[];
extern wn_terrain *terrain;

wn_terrain_desc small_terrain(const char *height_glsl);
void create_terrain(wn_terrain_desc desc);
wn_terrain_stats update_terrain(wn_terrain_update_desc desc);
void look_down_on(float x, float z, float half_width);
void assert_watertight(float x, float z);

int end_terrain_test(void **state);
#define terrain_test(test) cmocka_unit_test_setup_teardown(test, studio_begin, end_terrain_test)

int run_terrain_error_tests(void);

#endif

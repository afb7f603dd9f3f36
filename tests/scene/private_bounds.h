/* The scene's draw bounds, for tests, whose OpenGL header cannot stand beside the library's. */
#ifndef WINNOW_TESTS_SCENE_PRIVATE_BOUNDS_H
#define WINNOW_TESTS_SCENE_PRIVATE_BOUNDS_H

#include <winnow/scene.h>

enum { BOUNDED_BATCHES = 3 };

/* As wn_draw_bounds, for the first few batches. */
typedef struct test_bounds {
    uint64_t commands[BOUNDED_BATCHES][2][2]; /* [mirrored][fading] */
    uint64_t blended[BOUNDED_BATCHES][2];
    uint64_t blended_objects, blended_commands[2];
} test_bounds;

/* Flushes the scene first. */
wn_result private_read_bounds(wn_scene *scene, test_bounds *bounds, uint64_t *revision);

#endif

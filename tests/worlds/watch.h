/* Frames of a testbed as a game plays them, with the GPU two frames behind, and a tally of the
 * slots that they test. */
#ifndef WINNOW_TESTS_WORLDS_WATCH_H
#define WINNOW_TESTS_WORLDS_WATCH_H

#include "support/reference/testbed.h"

/* The still frames after which no history shows. */
enum { REST_FRAMES = 120 };

typedef struct tally {
    uint64_t sum, worst;
    uint64_t frames, latest; /* how many prepares it holds, and the number of the last */
} tally;

/* Plays one frame. One in 50 is checked against the reference; no other waits for the GPU.
 * `counts`, which may be NULL, takes the figures that have arrived. */
void watch_frame(testbed *s, tally *counts);
/* Plays one frame, checks it and returns its figures. */
wn_view_stats watch_checked_frame(testbed *s);
void watch_rest(testbed *s);

/* A new scene with the same models, camera and objects, but for those that have no shape. */
testbed watch_load_afresh(const testbed *s);

#endif

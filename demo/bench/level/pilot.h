/* Plays the frames of a flight in any order, each as it would be in a game that had flown there. */
#ifndef BENCH_PILOT_H
#define BENCH_PILOT_H

#include "app/app.h"
#include "bench.h"

enum { PILOT_MOST_SLOW_FRAMES = 12 };

/* Its frames lie evenly along the app's flight. */
typedef struct bench_pilot {
    bench *b;
    demo_app *app;
    uint32_t frames;
    /* If there are any, the frames to look into: some that miss the budget, the slowest first. */
    uint32_t slow_frames[PILOT_MOST_SLOW_FRAMES], slow_count;
} bench_pilot;

/* Each of these that returns false has failed the case. */
bool pilot_failed(const bench_pilot *pilot); /* with the app's error */

double pilot_seconds(const bench_pilot *pilot, uint32_t frame);
/* One of `count` frames that are spread over the slow ones, or else over the whole flight. */
uint32_t pilot_sample(const bench_pilot *pilot, uint32_t part, uint32_t count);
/* Whether a tour has jumped to another place since the frame before. */
bool pilot_jumps_to(const bench_pilot *pilot, uint32_t frame);

/* Goes to a frame from anywhere: occlusion learns what is hidden there, and fades end. */
bool pilot_settle(const bench_pilot *pilot, uint32_t frame);
bool pilot_play(const bench_pilot *pilot, uint32_t frame);

/* Races the whole flight. */
bool pilot_race(const bench_pilot *pilot);
uint32_t pilot_worst_frame(const bench_pilot *pilot); /* of that race */
/* Times it in the same way, and reports nothing. */
bool pilot_time(const bench_pilot *pilot, double *ms);
/* States the picture's size, and the memory that the library holds. */
bool pilot_state_figures(const bench_pilot *pilot);

#endif

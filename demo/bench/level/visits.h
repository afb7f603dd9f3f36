/* Times single frames of a flight, each with some levers pulled. */
#ifndef BENCH_VISITS_H
#define BENCH_VISITS_H

#include "level/levers.h"

typedef struct bench_visit {
    uint32_t frame, set;
} bench_visit;

/* Returns a time for each, or NULL. It is that of the fastest of `repeats` frames, since a hitch
 * only ever adds. */
double *visits_time(bench_levers *levers, const bench_visit *visits, uint32_t count,
                    uint32_t repeats);

/* After the race and its verdict. Where only a part of the flight misses the budget, the counts and
 * the trials should be about that part: this gives the pilot the frames that miss it twice. */
bool visits_find_slow_frames(bench_pilot *pilot);

#endif

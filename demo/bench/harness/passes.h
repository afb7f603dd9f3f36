/* The three ways to time a race, which docs/timing.md describes. Each runs the warm-up and the
 * timed frames from the start. Times are by timed frame, NaN where a rival sat the frame out, and
 * last as long as the race. The subject's leave out the scope that is set apart. */
#ifndef BENCH_PASSES_H
#define BENCH_PASSES_H

#include "harness/schedule.h"

/* Each frame alone on an idle GPU. */
typedef struct idle_times {
    double *ms[BENCH_MAX_RIVALS];     /* on the CPU's clock, until the GPU has finished */
    double *cpu_ms[BENCH_MAX_RIVALS]; /* until the last call has returned */
    double *gpu_ms[BENCH_MAX_RIVALS]; /* between timestamps */

    /* Of the subject. */
    double *dispatches, *barriers, *uploaded;
    uint64_t fence_waits;
    bench_scopes scopes;
} idle_times;

bool race_idle(race *r, idle_times *times);

/* Each frame queued in full before the GPU reaches it. Rivals that the CPU limits do not run. */
typedef struct queued_times {
    double *ms[BENCH_MAX_RIVALS]; /* between timestamps; NULL for a rival that did not run */
    uint32_t laps, starved_laps;  /* of all rivals */

    /* Of the subject. */
    double *cpu_ms;
    double *whole_ms; /* with the scope that is set apart */
    bench_scopes scopes;
    struct {
        uint32_t frames;
        double ms;
        bool settled;
    } warm_up;
} queued_times;

bool race_queued(race *r, queued_times *times);

/* The subject alone, as far ahead of the GPU as a context lets it be by default. */
enum { RACE_FRAMES_IN_FLIGHT = 3 };

/* `ms` gets the time from the end of one frame to the end of the next. */
bool race_in_flight(race *r, const queued_times *queued, double *ms);

#endif

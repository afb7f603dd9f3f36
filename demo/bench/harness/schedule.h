/* What the passes of a race share: who runs when, and where their times go. */
#ifndef BENCH_SCHEDULE_H
#define BENCH_SCHEDULE_H

#include "harness/scopes.h"
#include "report/trace.h"

typedef struct race {
    bench *b;
    const bench_race_desc *desc;
    size_t rival_count; /* the first so many of the desc's */
    uint32_t warm_up, frames;
    bool profiled;
    cJSON *trace;           /* may be NULL */
    bench_resource *memory; /* that lasts as long as the race */
} race;

/* A value for each timed frame, all NaN. NULL on a failure. */
double *race_samples(race *r);

/* Which rival has this turn in this frame, whether or not it takes part. */
size_t race_rival_in_turn(const race *r, uint32_t frame, size_t turn);
bool race_takes_part(const race *r, const bench_rival *rival, uint32_t frame);
void race_show_progress(const race *r, const char *step, uint32_t frame);

wn_context *race_context(const race *r, const bench_rival *rival);
/* `step` may be NULL. */
bool race_step(const race *r, bench_step step, void *user, uint32_t frame);
/* A rival's frame, and its end. */
bool race_submit(const race *r, const bench_rival *rival, uint32_t frame);

/* One moment, on both clocks. */
typedef struct race_moment {
    double cpu_ms;
    GLuint64 gpu_ns;
} race_moment;

/* Adds the subject's latest frame to `scopes` and to the trace. Returns its time in the scope that
 * is set apart. */
double race_keep_scopes(race *r, bench_scopes *scopes, uint32_t sample, race_moment moment);
void race_trace(const race *r, trace_track track, const char *name, double start_ms,
                double duration_ms);

#endif

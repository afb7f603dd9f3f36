/* The profiler's scopes through the frames of a race. */
#ifndef BENCH_SCOPES_H
#define BENCH_SCOPES_H

#include <winnow/profiler.h>

#include "harness/session.h"

enum { BENCH_MAX_SCOPES = 48 };

typedef struct bench_scopes {
    bench_series series[BENCH_MAX_SCOPES];
    size_t count;
    size_t frames;
    const char *apart;       /* optional: this scope keeps the time of the scopes inside it */
    bench_resource **memory; /* the list that the times are allocated in */
} bench_scopes;

/* Returns the frame's time in the scope that is set apart. */
double bench_scopes_add(bench *b, bench_scopes *scopes, size_t frame, const wn_profile *profile);
/* Adds "stages" to `times`. */
void bench_scopes_record(bench *b, const bench_scopes *scopes, cJSON *times);

#endif

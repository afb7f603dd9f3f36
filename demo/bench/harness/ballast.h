/* Work of a known length, which keeps the GPU busy while the CPU gets ahead of it. */
#ifndef BENCH_BALLAST_H
#define BENCH_BALLAST_H

#include "bench.h"

/* A load of ballast is a number of equal dispatches, between two timestamps. */
typedef struct ballast_load {
    GLuint timestamps[2];
    uint32_t dispatches;
} ballast_load;

typedef struct ballast {
    bench *b;
    GLuint kernel, buffer;
    ballast_load running, finished;
    double dispatch_ms; /* the time that loads are sized by */
    double measured_ms; /* of a dispatch in the finished load, or NaN */
} ballast;

/* Destroy it after a failure too. */
bool ballast_create(bench *b, ballast *self);
void ballast_destroy(ballast *self);

/* Queues about `ms` of ballast, and returns when the GPU has finished all that came before it.
 * It changes the current program and storage binding 0. */
bool ballast_hold(ballast *self, double ms);
/* Whether the GPU has reached the end of the latest load. It does not wait. */
bool ballast_ran_out(const ballast *self);

#endif

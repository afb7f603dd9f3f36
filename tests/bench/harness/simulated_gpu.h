/* A GPU and its driver in virtual time, over the fixture's context. It takes the place of the calls
 * that submit, wait and tell the time, and of bench_now_ms, so a test's times are always the same.
 *
 * Commands reach the GPU some time after a flush, and run in order. A wait ends some time after
 * its command has. The GPU's clock rises while it works, and sinks while it is idle. */
#ifndef WINNOW_TESTS_SIMULATED_GPU_H
#define WINNOW_TESTS_SIMULATED_GPU_H

#include "support/fixture.h"

typedef struct simulated_desc {
    double submit_latency_ms, wake_latency_ms;
    double ramp_ms; /* of work, from a third of full speed to full speed; 0 for a steady clock */
    bool throttles; /* the clock goes on falling and rising by a third */
} simulated_desc;

typedef struct simulated_counts {
    double idle_ms;
    uint32_t stalls; /* calls of glFinish, and queries that were read before they were ready */
} simulated_counts;

/* Until the stop, the program's own calls through glad reach the simulation. */
void simulated_start(const simulated_desc *desc);
void simulated_stop(void);
wn_gl_proc simulated_get_proc(const char *name);

/* Spends the CPU's time on commands that take the GPU `gpu_ms` at full speed. */
void simulated_work(double cpu_ms, double gpu_ms);
/* Since the start, for the commands that have been flushed. */
simulated_counts simulated_read_counts(void);

#endif

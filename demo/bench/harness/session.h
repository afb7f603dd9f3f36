/* The running of one case, and the state behind the calls of bench.h. */
#ifndef BENCH_SESSION_H
#define BENCH_SESSION_H

#include <cJSON.h>

#include "bench.h"
#include "cases.h"
#include "common/error.h"
#include "harness/progress.h"
#include "harness/statistics.h"

enum { BENCH_NAME_SIZE = 32 };

/* A time for each frame, NaN where there is none. */
typedef struct bench_series {
    char name[BENCH_NAME_SIZE];
    double *ms;
    size_t count;
    bench_summary time;
    bench_summary ratio; /* to the subject */
} bench_series;

typedef struct bench_resource bench_resource;

struct bench {
    const bench_settings *settings;
    wn_context *context;
    bench_meter meter;
    bench_resource *resources;

    bench_series series[BENCH_MAX_RIVALS]; /* the subject, then its baselines */
    size_t series_count;
    cJSON *result;
    cJSON *trace; /* NULL when none is kept */

    demo_error error;
    bool failed;
};

typedef struct bench_session_desc {
    const bench_case *bench_case;
    unsigned number, count; /* of the cases that are being run */
    const bench_settings *settings;
    wn_gl_proc (*get_proc)(const char *name);
    cJSON *trace;
} bench_session_desc;

/* Returns the case's entry for the report, or NULL and the cause. */
cJSON *bench_run_case(const bench_session_desc *desc, demo_error *error);

void bench_release_resources(bench *b);

/* Adds the subject or a baseline to the result. `ms` must last as long as the case. */
bool bench_record_series(bench *b, const char *name, double *ms, size_t count);
/* Adds a baseline's times between GPU timestamps, and their ratio to the subject's. */
void bench_record_gpu_baseline(bench *b, const char *name, const double *ms,
                               const double *subject_ms, size_t count);
/* As bench_summarize; all NaN if there is no memory. */
bench_summary bench_summary_of(bench *b, const double *values, size_t count);

#endif

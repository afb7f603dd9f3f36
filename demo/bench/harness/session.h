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

    bench_series
        series[BENCH_MAX_RIVALS]; /* the subject, then its baselines; queued, if they were */
    size_t series_count;
    cJSON *result;
    cJSON *trace; /* NULL when none is kept */

    double settled_ballast_ms; /* of one dispatch, once the GPU's clock has settled; else 0 */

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

/* As bench_alloc, for memory that lasts until `list` is released. */
void *bench_alloc_in(bench *b, bench_resource **list, size_t count, size_t size);
void bench_release(bench_resource **list);
/* As bench_kernel, but the caller deletes the program. */
GLuint bench_compile(bench *b, const char *name, const char *source);

/* It waits, if the GPU has not reached the query. */
GLuint64 bench_timestamp(GLuint query);
double bench_ms_between(GLuint64 from_ns, GLuint64 to_ns);

/* Adds the subject, or else a baseline and its ratio to `subject_ms`, to `entry`. */
bool bench_record_series(bench *b, cJSON *entry, const char *name, const double *ms,
                         const double *subject_ms, size_t count);
/* Adds a baseline's times between GPU timestamps, and their ratio to the subject's. */
void bench_record_gpu_baseline(bench *b, const char *name, const double *ms,
                               const double *subject_ms, size_t count);
/* As bench_summarize; all NaN if there is no memory. */
bench_summary bench_summary_of(bench *b, const double *values, size_t count);

#endif

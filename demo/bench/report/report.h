/* The report of a run, and the ways to show it. docs/benchmark.md describes its members. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "common/error.h"
#include "report/json.h"
#include "report/text.h"

enum { REPORT_VERSION = 1 };

typedef struct report_origin {
    const char *renderer, *driver; /* GL_RENDERER and GL_VERSION */
    bool software;
    bool usual_sizes; /* no option changed a workload, so the targets apply */
    int argc;
    char **argv;
} report_origin;

/* A report with no cases, or NULL if there is no memory. */
cJSON *report_create(const report_origin *origin);
/* NULL, and the cause, for a file that is not a report or is of a later version. */
cJSON *report_load(const char *path, demo_error *error);
/* The same for its bytes, which have a zero after them. */
cJSON *report_parse(const char *text, size_t size, const char *path, demo_error *error);

/* Gives a case its verdict: whether 99% of its frames are within the budget. Queued times count
 * where there are any, and then the CPU's median time to submit a frame must fit too. A case that
 * has "no_verdict" gets none. */
void report_judge(cJSON *result, double budget_ms);
/* False, and the cause, if rivals disagreed or, with `budget`, a case missed its budget or could
 * not be judged. */
bool report_passes(const cJSON *report, bool budget, demo_error *error);
/* A target's limit: "at least 6x". */
bench_words report_limit(const cJSON *target);

void report_json(const cJSON *report, bench_text *out);
void report_html(const cJSON *report, bench_text *out);
void report_markdown(const cJSON *report, bench_text *out);
/* Lists what differs by more than the noise of the two runs. */
void report_changes(const cJSON *old_report, const cJSON *report, bench_text *out);

/* For the terminal, in three parts, so that each case can be shown as it ends. */
void report_heading(const cJSON *report, bench_text *out);
void report_case(const cJSON *result, bench_text *out);
void report_tally(const cJSON *report, bench_text *out);

#endif

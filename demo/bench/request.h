/* The command line: which cases to run, how, and where the report goes. */
#ifndef BENCH_REQUEST_H
#define BENCH_REQUEST_H

#include "cases.h"

#define BENCH_PROGRAM "winnow-bench"

enum { BENCH_MAX_CASES = 64 };

/* Paths are NULL when they were not given. */
typedef struct bench_request {
    const bench_case *cases[BENCH_MAX_CASES];
    unsigned case_count;
    bench_settings settings;
    const char *json, *html, *markdown, *trace;
    const char *compare, *from;
    const char *device;
    bool driver_details;
} bench_request;

/* False when the program should exit with `*status`: after --help, --version or --list, or a wrong
 * call, which it has reported. */
bool bench_parse_request(int argc, char **argv, bench_request *request, int *status);

#endif

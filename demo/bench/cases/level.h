#ifndef BENCH_LEVEL_H
#define BENCH_LEVEL_H

#include "bench.h"

/* The case "frame", given --level. */
bool bench_level(bench *b, wn_gl_proc (*get_proc)(const char *name));

#endif

#ifndef WINNOW_TESTS_BENCH_LEVEL_SUITES_H
#define WINNOW_TESTS_BENCH_LEVEL_SUITES_H

#include "demo/scratch.h"

int run_savings_tests(void);
int run_measured_tests(void);

#endif

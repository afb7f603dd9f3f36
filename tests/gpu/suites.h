/* The suites of test_gpu and test_gpu_private. Each returns its number of failures. */
#ifndef WINNOW_TESTS_GPU_SUITES_H
#define WINNOW_TESTS_GPU_SUITES_H

#include "support/fixture.h"

int run_strict_layer_tests(void);
int run_context_tests(void);
int run_pool_tests(void);
int run_kernel_tests(void);
int run_readback_tests(void);
int run_binary_tests(void);

#endif

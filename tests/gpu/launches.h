/* A small kernel, launched through the library's private headers. */
#ifndef WINNOW_TESTS_GPU_LAUNCHES_H
#define WINNOW_TESTS_GPU_LAUNCHES_H

#include "gpu/context.h"

#include "gpu/suites.h"

extern const wn_kernel difference;

/* Computes 3 * (50 - 8) into its first buffer. */
wn_launch launch_of_126(void);
wn_result launch_in_a_call(const wn_launch *launch);
uint32_t result_of(const wn_launch *launch);

#endif

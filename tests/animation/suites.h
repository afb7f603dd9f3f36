#ifndef WINNOW_TESTS_ANIMATION_SUITES_H
#define WINNOW_TESTS_ANIMATION_SUITES_H

#include "animation/stage.h"

int run_playing_tests(void);
int run_kernel_tests(void);
int run_bounds_tests(void);
int run_attachment_tests(void);
int run_fade_tests(void);
int run_failure_tests(void);

#endif

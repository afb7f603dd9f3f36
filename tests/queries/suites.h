#ifndef WINNOW_TESTS_QUERIES_SUITES_H
#define WINNOW_TESTS_QUERIES_SUITES_H

int run_voices_tests(void);
int run_icons_tests(void);
int run_proximity_tests(void);
int run_limits_tests(void);
int run_cost_tests(void);
int run_failure_tests(void);

#endif

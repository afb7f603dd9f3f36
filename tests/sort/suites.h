#ifndef WINNOW_TESTS_SORT_SUITES_H
#define WINNOW_TESTS_SORT_SUITES_H

int run_sort_tests(void);
int run_select_tests(void);
int run_limits_tests(void);
int run_primitives_tests(void);

#endif

/* The suites of test_worlds: what a prepare tests follows what it lists, in any world and after any
 * history. Each test prints its figures. */
#ifndef WINNOW_TESTS_WORLDS_SUITES_H
#define WINNOW_TESTS_WORLDS_SUITES_H

#include "worlds/watch.h"

int run_town_tests(void);
int run_rest_tests(void);
int run_history_tests(void);

#endif

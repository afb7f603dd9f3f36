#include "sort/suites.h"
#include "support/fixture.h"

int main(int argc, char **argv) {
    const test_suite suites[] = {run_sort_tests, run_select_tests, run_limits_tests,
#ifdef PRIVATE_PRIMITIVES
                                 run_primitives_tests,
#endif
                                 NULL};
    return fixture_run(argc, argv, suites);
}

#include "queries/suites.h"
#include "support/fixture.h"

int main(int argc, char **argv) {
    return fixture_run(argc, argv,
                       (const test_suite[]){run_voices_tests, run_icons_tests, run_proximity_tests,
                                            run_limits_tests, run_cost_tests, run_failure_tests,
                                            NULL});
}

#include "worlds/suites.h"

int main(int argc, char **argv) {
    const test_suite suites[] = {run_town_tests, run_rest_tests, run_history_tests, NULL};
    return fixture_run(argc, argv, suites);
}

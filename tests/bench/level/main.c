#include "bench/level/suites.h"

int main(int argc, char **argv) {
    static const test_suite suites[] = {run_savings_tests, run_measured_tests, NULL};
    if (scratch_open(NULL) != 0)
        return 1;
    int status = fixture_run(argc, argv, suites);
    return scratch_close(NULL) == 0 ? status : 1;
}

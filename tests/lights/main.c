#include "lights/rig.h"

int main(int argc, char **argv) {
    return fixture_run(argc, argv,
                       (const test_suite[]){run_set_tests, run_bin_tests, run_failure_tests, NULL});
}

#include "animation/suites.h"

int main(int argc, char **argv) {
    return fixture_run(argc, argv,
                       (const test_suite[]){run_playing_tests, run_kernel_tests, run_fade_tests,
                                            run_bounds_tests, run_attachment_tests,
                                            run_failure_tests, NULL});
}

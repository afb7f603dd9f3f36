#include "gpu/suites.h"

int main(int argc, char **argv) {
    return fixture_run(argc, argv,
                       (const test_suite[]){run_pool_tests, run_kernel_tests, run_readback_tests,
                                            run_binary_tests, NULL});
}

#include "animation/suites.h"

int run_kernel_tests(void) {
    return 0;
}

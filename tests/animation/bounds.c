#include "animation/suites.h"

int run_bounds_tests(void) {
    return 0;
}

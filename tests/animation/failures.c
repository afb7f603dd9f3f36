#include "animation/suites.h"

int run_failure_tests(void) {
    return 0;
}

#include "render/suites.h"

int run_light_tests(void) {
    return 0;
}

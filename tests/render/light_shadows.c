#include "render/suites.h"

int run_light_shadow_tests(void) {
    return 0;
}

#include "render/suites.h"

int run_hook_tests(void) {
    return 0;
}

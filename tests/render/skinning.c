#include "render/suites.h"

int run_skinning_tests(void) {
    return 0;
}

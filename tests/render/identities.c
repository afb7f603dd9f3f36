#include "render/suites.h"

int run_identity_tests(void) {
    return 0;
}

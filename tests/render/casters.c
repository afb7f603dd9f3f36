#include "render/suites.h"

int run_caster_tests(void) {
    return 0;
}

#include "animation/suites.h"

int run_attachment_tests(void) {
    return 0;
}

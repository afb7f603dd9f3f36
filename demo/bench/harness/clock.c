/* Alone in its file, so that a test can link a clock of its own in its place. */
#include "common/clock.h"
#include "bench.h"

double bench_now_ms(void) {
    return 1e3 * demo_seconds();
}

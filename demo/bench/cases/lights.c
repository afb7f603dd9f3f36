#include "cases.h"

bool bench_lights(bench *b) {
    return bench_fail(b, "this case is not written yet");
}

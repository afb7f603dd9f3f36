#include "cases.h"

bool bench_shadows(bench *b) {
    return bench_fail(b, "this case is not written yet");
}

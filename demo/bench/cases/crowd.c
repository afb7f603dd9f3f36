#include "cases.h"

bool bench_crowd(bench *b) {
    return bench_fail(b, "this case is not written yet");
}

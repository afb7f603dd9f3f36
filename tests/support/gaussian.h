#ifndef WINNOW_TESTS_GAUSSIAN_H
#define WINNOW_TESTS_GAUSSIAN_H

#include "common/noise.h"

/* Nearly normal, with a mean of 0 and a standard deviation of 1. */
static inline double gaussian(demo_random *random) {
    double sum = 0.0;
    for (int i = 0; i < 12; i++) {
        sum += (double)demo_random_unit(random);
    }
    return sum - 6.0;
}

#endif

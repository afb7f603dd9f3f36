/* What the user asked of the cases. Zero or NULL leaves the choice to each case. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "common/detail.h"

typedef struct bench_settings {
    uint32_t objects;
    uint32_t frames;
    uint32_t size[2];
    double moving_share; /* of the objects, 0 to 1; negative when it was not given */
    double budget_ms;    /* never 0 */
    const char *model;
    const char *level, *camera, *clip, *path;
    demo_detail detail;
    bool budget_given;
    bool find_limit;
    bool stages;
    bool queued; /* time as on hardware, whatever the driver */
    bool quiet;
} bench_settings;

#endif

/* The JSON object that --json writes. */
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include "app/app.h"

typedef struct demo_timing {
    double startup_ms; /* from the program's start to the end of its first frame */
    double frame_ms;   /* the mean of the later frames, by the wall clock; 0 if there were none */
} demo_timing;

/* Describes the frame just played. */
bool demo_report_write(demo_app *app, const demo_timing *timing, const char *path);

#endif

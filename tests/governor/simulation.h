/* A governor on a simulated GPU, whose pixels, triangles and shadows have known costs. It is told
 * only what a profile would tell it. */
#ifndef WINNOW_TESTS_GOVERNOR_SIMULATION_H
#define WINNOW_TESTS_GOVERNOR_SIMULATION_H

#include <winnow/governor.h>

#include "common/noise.h"

enum { SECOND = 60, SETTLED = 4 * SECOND, MAX_LAG = 8 };
enum { RESOLUTION, SHADOWS, DETAIL, LEVERS };

static const double budget_ms = 6.0;

/* In milliseconds, with no lever pulled. */
typedef struct load {
    double pixels, triangles, shadows;
    double fixed;         /* outside the drawing */
    double fixed_shadows; /* whatever their reach */
    double fixed_drawing; /* whatever its size */
    double upscaling;
    double streaming; /* for each millisecond of the slice */
} load;

typedef struct simulation {
    load ms;
    double triangle_count; /* at full detail; default a million */
    double reach_exponent; /* of shadow_scale in the shadows' time; default 1 */
    double noise;          /* standard deviation, as a share of each time */
    bool has_no_levels;    /* the triangles do not follow lod_scale */
    uint32_t lag, hitch_period;
    wn_governor_desc desc; /* default: both scales are allowed */

    wn_governor *governor;
    wn_governor_settings settings;
    wn_governor_sample samples[MAX_LAG + 1];
    demo_random random;
    uint32_t frame;
} simulation;

/* Of the frames of one run; times are free of noise. */
typedef struct outcome {
    double least_ms, most_ms, last_ms;
    uint32_t frames_over, frames_capped;
    struct {
        double least, largest_step;
        uint32_t changes, reversals;
        double direction;
    } levers[LEVERS];
} outcome;

void start(simulation *s);
double play_frame(simulation *s);
double position_of(const wn_governor_settings *settings, int lever);
outcome no_outcome(void);
void play_into(simulation *s, uint32_t frames, outcome *result);
outcome play(simulation *s, uint32_t frames);

#endif

/* What a frame's pixels, triangles and shadows cost. A profile gives the time of the shadows and of
 * the drawing, but cannot tell pixels from triangles, or how much of the shadows' time is due to
 * their reach. Those are guessed at first, and then learned from how the times follow the
 * settings. */
#ifndef WN_GOVERNOR_FRAME_COSTS_H
#define WN_GOVERNOR_FRAME_COSTS_H

#include "governor/cost_fit.h"

#include <winnow/governor.h>

typedef enum wn_lever { WN_RESOLUTION, WN_SHADOW_REACH, WN_DETAIL, WN_LEVERS } wn_lever;

/* Where each lever stands, as a logarithm: of the two scales, and of the share of triangles. */
typedef struct wn_positions {
    double of[WN_LEVERS];
} wn_positions;

enum { WN_SETTLING_FRAMES = 10 }; /* in which the fits take in what a step has changed */

typedef struct wn_frame_costs {
    wn_cost_fit drawing, shadows, rest;
    double pixels;         /* at full size */
    double triangles;      /* as they would be at full detail */
    wn_positions last;     /* of the latest measured frame */
    uint64_t still_frames; /* measured before it with the same */
    int32_t slow_frames;   /* less the others, since a lever last moved */
    bool doubted;          /* the fits have started afresh in this overload */
} wn_frame_costs;

/* In milliseconds. */
typedef struct wn_forecast {
    double of[WN_LEVERS]; /* the time that follows each lever */
    double upscaling;     /* that any render scale below 1 adds */
    double frame;
} wn_forecast;

/* `then` is what the measured frame had, and `noise` is the share by which frames differ. A
 * frame above `limit_ms` is too slow. */
void wn_frame_costs_add(wn_frame_costs *costs, const wn_governor_sample *sample, wn_positions then,
                        double noise, double limit_ms);
wn_forecast wn_frame_costs_forecast(const wn_frame_costs *costs, wn_positions positions);

#endif

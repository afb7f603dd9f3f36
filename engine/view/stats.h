/* A view's figures, on their way back from the GPU. */
#ifndef WN_VIEW_STATS_H
#define WN_VIEW_STATS_H

#include "gpu/readback.h"

#include <winnow/view.h>

/* Timestamps before and after each pass. */
typedef struct wn_clock {
    GLuint queries[2][2];
    uint32_t pairs; /* that are complete */
} wn_clock;

typedef struct wn_stats {
    wn_readback readback;
    wn_clock running;
    wn_clock sent[WN_READBACK_PARTS];
    bool unsent; /* the counters hold figures that are not yet on their way */
    wn_view_stats latest;
} wn_stats;

wn_result wn_stats_create(wn_view *view);
void wn_stats_destroy(wn_view *view);

void wn_stats_start_clock(wn_view *view);
/* For the late pass. */
void wn_stats_resume_clock(wn_view *view);
void wn_stats_stop_clock(wn_view *view);
wn_result wn_stats_send(wn_view *view);

#endif

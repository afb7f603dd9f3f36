/* Counts the host's frames in which the renderer drew, so that what they no longer use is given
 * back. One of them may draw many cameras. */
#ifndef WN_RENDER_FRAME_CLOCK_H
#define WN_RENDER_FRAME_CLOCK_H

#include <stdint.h>

enum {
    WN_STALE_AFTER_FRAMES = 16,
    WN_MOST_DRAWS_IN_A_FRAME = 16 /* a host need not call wn_frame_end, so these count as one */
};

typedef struct wn_frame_clock {
    uint64_t frame; /* from 1, so that 0 is "never" */
    uint64_t frames_ended;
    uint32_t draws_left;
} wn_frame_clock;

/* For each wn_renderer_draw, with the context's count of wn_frame_end. */
static inline void wn_frame_clock_tick(wn_frame_clock *clock, uint64_t frames_ended) {
    if (clock->frames_ended != frames_ended || clock->draws_left == 0) {
        *clock = (wn_frame_clock){clock->frame + 1, frames_ended, WN_MOST_DRAWS_IN_A_FRAME};
    }
    clock->draws_left--;
}

#endif

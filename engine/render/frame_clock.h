/* Counts the host's frames in which the renderer drew, so that what they no longer use is given
 * back. One of them may draw many cameras. */
#ifndef WN_RENDER_FRAME_CLOCK_H
#define WN_RENDER_FRAME_CLOCK_H

#include <stdint.h>

enum {
    WN_STALE_AFTER_FRAMES = 16,
    WN_DRAWS_FOR_A_FRAME = 16 /* until the host calls wn_frame_end, which it need never do */
};

typedef struct wn_frame_clock {
    uint64_t frame;  /* from 1, so that 0 is "never" */
    uint64_t recent; /* the frame before, if it was a whole one of the host's; or else this one */
    uint64_t frames_ended;
    uint32_t draws;
} wn_frame_clock;

/* For each wn_renderer_draw, with the context's count of wn_frame_end. */
static inline void wn_frame_clock_tick(wn_frame_clock *clock, uint64_t frames_ended) {
    if (frames_ended > 0 ? frames_ended != clock->frames_ended
                         : clock->draws++ % WN_DRAWS_FOR_A_FRAME == 0) {
        clock->frame++;
        clock->recent = clock->frames_ended > 0 ? clock->frame - 1 : clock->frame;
        clock->frames_ended = frames_ended;
    }
}

#endif

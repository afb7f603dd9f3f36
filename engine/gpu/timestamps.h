/* The profiler's record: a pair of GPU timestamps for each scope of the last few frames. */
#ifndef WN_GPU_TIMESTAMPS_H
#define WN_GPU_TIMESTAMPS_H

#include "gpu/state.h"

#include <winnow/profiler.h>

enum {
    WN_TIMED_FRAMES = WN_MAX_FRAMES_IN_FLIGHT + 2, /* also one finished, and one being recorded */
    WN_NO_SCOPE = WN_PROFILE_MAX_SCOPES
};

typedef struct wn_timed_scope {
    char name[WN_PROFILE_NAME_SIZE];
    GLuint queries[2]; /* made at first use, and kept */
    uint32_t parent;
} wn_timed_scope;

typedef struct wn_timed_frame {
    wn_timed_scope scopes[WN_PROFILE_MAX_SCOPES];
    uint32_t count, dropped;
    uint64_t fence;
} wn_timed_frame;

/* The newest frame that has been read, as the host sees it. */
typedef struct wn_read_frame {
    wn_profile profile; /* its frame is 0 until there is one */
    wn_profile_scope scopes[WN_PROFILE_MAX_SCOPES];
    wn_profile_total totals[WN_PROFILE_MAX_SCOPES];
} wn_read_frame;

typedef struct wn_timestamps {
    wn_timed_frame frames[WN_TIMED_FRAMES];
    uint64_t frame; /* the one being recorded */
    uint32_t open_scope;
    uint32_t open_dropped; /* scopes inside it that found no room */
    bool driver_bins_them;
    wn_read_frame latest;
} wn_timestamps;

static inline wn_timed_frame *wn_timed_frame_of(wn_timestamps *timestamps, uint64_t frame) {
    return &timestamps->frames[frame % WN_TIMED_FRAMES];
}

wn_result wn_timestamps_create(wn_context *context);

/* Each of these does nothing while the profiler is off. */
void wn_timestamps_destroy(wn_context *context);
void wn_timestamps_open(wn_context *context, const char *name);
void wn_timestamps_close(wn_context *context);
/* The frame can be read after the next fence. */
void wn_timestamps_end_frame(wn_context *context);

#endif

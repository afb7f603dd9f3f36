/* The readback ring: results come back a frame or two late, and reading them need never stall. */
#ifndef WN_GPU_READBACK_H
#define WN_GPU_READBACK_H

#include "gpu/buffer.h"
#include "gpu/state.h"

enum { WN_READBACK_PARTS = WN_MAX_FRAMES_IN_FLIGHT + 2 };

typedef struct wn_readback {
    wn_mapped memory;
    size_t part_size;
    uint32_t part_count;
    uint32_t oldest, pending;
    uint64_t fences[WN_READBACK_PARTS]; /* numbers on the context's timeline */
    uint64_t tags[WN_READBACK_PARTS];
} wn_readback;

/* A result that has arrived. Its bytes stand until the ring is next written. */
typedef struct wn_arrival {
    const void *bytes;
    uint64_t tag;
    uint32_t part;
} wn_arrival;

/* It has two parts more than the context has frames in flight. */
WN_INTERNAL wn_result wn_readback_create(wn_context *context, wn_readback *readback,
                                         size_t part_size, const char *label);
WN_INTERNAL void wn_readback_destroy(wn_context *context, wn_readback *readback);

static inline bool wn_readback_full(const wn_readback *readback) {
    return readback->pending == readback->part_count;
}

/* Sending: let a kernel write the next range, then commit. A full ring gives up its newest result,
 * so that the older ones still arrive however far the GPU lags. Committing makes no OpenGL call:
 * the result is fenced at the end of the outermost call or, if the context defers fences, of the
 * frame. */
WN_INTERNAL uint32_t wn_readback_next_part(const wn_readback *readback);
WN_INTERNAL wn_range wn_readback_next_range(const wn_readback *readback);
WN_INTERNAL wn_result wn_readback_commit(wn_context *context, wn_readback *readback, uint64_t tag);

/* Receiving. Each gives WN_NOT_READY if nothing is pending or, without `wait`, nothing has arrived.
 * These two are for a host that asks: a result that has no fence yet is given one. */

/* Takes the oldest result. */
WN_INTERNAL wn_result wn_readback_pop(wn_context *context, wn_readback *readback, bool wait,
                                      wn_arrival *arrival);
/* Takes all that have arrived (with `wait`, all that are pending) and gives the newest. */
WN_INTERNAL wn_result wn_readback_newest(wn_context *context, wn_readback *readback, bool wait,
                                         wn_arrival *arrival);

/* These are for the library's own needs, and issue no fence. */

/* Takes all that have arrived, and gives the newest. */
WN_INTERNAL wn_result wn_readback_arrived(wn_context *context, wn_readback *readback,
                                          wn_arrival *arrival);
/* Makes room, for a reader that wants only the newest: drops all before the last that arrived. */
wn_result wn_readback_drop_outdated(wn_context *context, wn_readback *readback);
/* Before a result that is written over several calls. If the ring is still full after that, its
 * newest result goes now, since it might be read before the one over it is committed. */
wn_result wn_readback_make_room(wn_context *context, wn_readback *readback);

#endif

/* One series of numbered fences, for the upload ring, every readback ring and the profiler. Each of
 * them notes the number of the next fence, and passes it later. */
#ifndef WN_GPU_TIMELINE_H
#define WN_GPU_TIMELINE_H

#include "gpu/driver.h"

wn_result wn_timeline_create(wn_context *context);
void wn_timeline_destroy(wn_context *context);

/* The number of the fence that will follow all commands so far. The first is 1. */
uint64_t wn_fence_next(const wn_context *context);
/* Publishes, and issues that fence. If the driver has no memory for one, it waits for the GPU
 * instead, so it fails only with WN_ERROR_DEVICE. */
wn_result wn_fence_issue(wn_context *context);
/* Has the outermost call issue it at its end, unless that has happened by then. */
void wn_fence_request(wn_context *context);
wn_result wn_timeline_end_call(wn_context *context);

typedef enum wn_patience {
    WN_PEEK, /* a fence that has not been issued is left to the frame's end */
    WN_POLL, /* it is issued, since the host may ask again and again until it signals */
    WN_WAIT
} wn_patience;

/* WN_OK once fence `number` has signalled, as 0 always has; until then, WN_NOT_READY. A lost
 * context, or a wait of minutes, is WN_ERROR_DEVICE. */
wn_result wn_fence_pass(wn_context *context, uint64_t number, wn_patience patience);

#endif

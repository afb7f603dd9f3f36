/* The upload ring: pinned host memory, mapped once, in parts that are each fenced when left and
 * written again only after that fence. */
#ifndef WN_GPU_UPLOAD_RING_H
#define WN_GPU_UPLOAD_RING_H

#include "gpu/buffer.h"

enum { WN_MAX_PARAMS_SIZE = 2048 }; /* of a uniform block */

/* It has a part for each frame in flight. */
wn_result wn_ring_create(wn_context *context, size_t part_size);
void wn_ring_destroy(wn_context *context);
/* Fences the current part and moves to the next, waiting if the GPU still reads that one. */
wn_result wn_ring_advance(wn_context *context);

/* The most that one push takes; it also fits one storage binding. */
WN_INTERNAL size_t wn_ring_reach(const wn_context *context);

/* Copies bytes into the ring for commands to read in place. Issue those commands before the next
 * push or upload, which may fence this part; one wn_ring_push_params may come between. */
WN_INTERNAL wn_result wn_ring_push(wn_context *context, const void *bytes, size_t size,
                                   wn_range *range);
/* The same, for a caller that writes the bytes itself: in order, and never reading them. */
WN_INTERNAL wn_result wn_ring_claim(wn_context *context, size_t size, wn_range *range,
                                    void **bytes);
WN_INTERNAL wn_result wn_ring_push_params(wn_context *context, const void *bytes, size_t size,
                                          wn_range *range);
/* Sends any number of bytes to a buffer, in pieces if need be. */
WN_INTERNAL wn_result wn_upload(wn_context *context, const void *bytes, wn_range to);

#endif

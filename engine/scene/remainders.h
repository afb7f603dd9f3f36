/* What rounding to floats takes from objects' positions, on its way to a store with double
 * precision. Every placement by the CPU has a remainder there, which for floats is zero. No kernel
 * of the other changes reads them, but a move must be announced before its remainder is sent. */
#ifndef WN_SCENE_REMAINDERS_H
#define WN_SCENE_REMAINDERS_H

#include "base/heap.h"
#include "scene/object_store.h"
#include "scene/transforms.h"
#include "shaders/scene/remainders.h"

#include <winnow/scene.h>

typedef struct wn_remainders {
    WN_ARRAY(wn_remainder) queued; /* at most one for each object */
    WN_ARRAY(uint16_t) places;     /* by index: where its own is, if it has one */
} wn_remainders;

/* Compiles the kernel, and makes the queue. */
wn_result wn_remainders_create(wn_context *context, wn_remainders *remainders);
void wn_remainders_destroy(wn_heap *heap, wn_remainders *remainders);
/* For indices below `capacity`. */
wn_result wn_remainders_make_room(wn_heap *heap, wn_remainders *remainders, size_t capacity);
void wn_remainders_trim(wn_heap *heap, wn_remainders *remainders, size_t capacity);

/* Of the ith transform. */
wn_remainder wn_remainder_of(const wn_transforms *transforms, size_t i, uint32_t object);

static inline bool wn_remainders_are_full(const wn_remainders *remainders) {
    return remainders->queued.count == remainders->queued.capacity;
}

void wn_remainders_queue(wn_remainders *remainders, wn_remainder remainder);
wn_result wn_remainders_send(wn_context *context, wn_remainders *remainders,
                             const wn_object_store *store);
/* Past the queue, which is empty: those of a bulk move. */
wn_result wn_remainders_send_bulk(wn_context *context, const wn_object_store *store,
                                  const wn_object *objects, const wn_transforms *transforms);

#endif

/* Plays on their way to the objects' states. The CPU's wait in a queue, so that a frame's calls
 * share one launch. */
#ifndef WN_ANIMATION_PLAYS_H
#define WN_ANIMATION_PLAYS_H

#include "base/heap.h"

#include <winnow/animation.h>

typedef struct wn_queued_play {
    wn_object object;
    wn_play play;
} wn_queued_play;

typedef struct wn_plays {
    WN_ARRAY(wn_queued_play) queue;
    WN_ARRAY(uint64_t) queued; /* a bit for each object index */
} wn_plays;

wn_result wn_plays_compile(wn_context *context);
/* The queue is empty, or the animator is being destroyed. */
void wn_plays_release(wn_heap *heap, wn_plays *plays);
/* For `count` more plays, of objects with indices below `end`. */
wn_result wn_plays_make_room(wn_animator *animator, size_t count, size_t end);
/* After that, only a lost device can fail. */
wn_result wn_plays_queue(wn_animator *animator, wn_object object, wn_play play);
/* Call before the clock or a clip that they depend on changes. */
wn_result wn_plays_send(wn_animator *animator);

#endif

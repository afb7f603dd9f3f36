/* Events on the GPU: finding the objects whose state changed, and bringing them back in chunks. */
#ifndef WN_VIEW_EVENTS_H
#define WN_VIEW_EVENTS_H

#include "gpu/readback.h"
#include "view/event_inbox.h"
#include "view/plan.h"

typedef struct wn_events {
    float bands[16];
    wn_storage watched; /* each object's state, and the queue */
    wn_storage awake;   /* for each cluster, the last observation that found something in it */
    wn_readback chunks;
    uint32_t chunk_observations[WN_READBACK_PARTS];
    wn_event_inbox inbox;

    uint32_t queue_size;
    uint32_t observation;  /* the latest */
    uint64_t serial;       /* the scene's, at that observation */
    uint64_t sorts;        /* that the scene had finished by then */
    uint32_t received;     /* the last observation whose changes have all reached the inbox */
    uint32_t acknowledged; /* and that have all left it */
} wn_events;

wn_result wn_events_create(wn_view *view);
void wn_events_destroy(wn_view *view);
/* Both do nothing for a view without events. */
wn_result wn_events_make_room(wn_view *view, wn_plan *plan);
wn_result wn_events_observe(wn_view *view);
/* The first cluster that a sort has refilled since the last observation, so that its `awake` stamp
 * knows nothing of its objects; UINT32_MAX for none. */
uint32_t wn_events_first_reordered(const wn_view *view);

#endif

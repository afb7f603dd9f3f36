/* Events on the GPU: finding the objects whose state changed, and bringing them back in chunks. */
#ifndef WN_VIEW_EVENTS_H
#define WN_VIEW_EVENTS_H

#include "gpu/readback.h"
#include "view/culling.h"
#include "view/event_inbox.h"

typedef struct wn_events {
    float bands[16];
    uint32_t band_count;
    wn_storage watched; /* the queue, and each object's state */
    wn_storage awake;   /* for each cluster, the last observation that found something in it */
    wn_readback chunks; /* each tagged with the latest observation */
    wn_event_inbox inbox;

    uint32_t queue_size;
    uint32_t observation;  /* the latest */
    uint64_t serial;       /* the scene's, at that observation */
    uint32_t clock;        /* likewise */
    uint32_t received;     /* the last observation whose changes have all reached the inbox */
    uint32_t acknowledged; /* and that have all left it */
} wn_events;

wn_result wn_events_create(wn_context *context, wn_events *events, const wn_view_desc *desc);
void wn_events_destroy(wn_context *context, wn_events *events);
wn_result wn_events_compile(wn_context *context, wn_variant variant);
wn_result wn_events_reserve(wn_context *context, wn_events *events, const wn_snapshot *scene);
void wn_events_trim(wn_context *context, wn_events *events, const wn_snapshot *scene);

wn_wakefulness wn_events_wakefulness(const wn_events *events);
/* Two steps, once the verdicts are final. */
wn_result wn_events_observe(const wn_job *job, wn_events *events);
wn_result wn_events_send(wn_context *context, wn_events *events);

/* As wn_view_read_events, with its arguments checked. */
wn_result wn_events_read(wn_context *context, wn_events *events, bool wait, wn_event *taken,
                         size_t capacity, size_t *count);

#endif

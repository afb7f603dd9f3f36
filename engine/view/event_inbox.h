/* Events on the host: for each object, the state last delivered and the newest one. However slow
 * the reader, changes merge here in bounded memory, and the newest state is never lost. */
#ifndef WN_VIEW_EVENT_INBOX_H
#define WN_VIEW_EVENT_INBOX_H

#include "base/heap.h"
#include "shaders/view/layout.h"

#include <winnow/view.h>

typedef struct wn_inbox_entry {
    uint32_t generation;
    uint32_t removed_at; /* the latest observation at that time, while `removed` */
    uint32_t next;       /* in the queue, plus one */
    uint8_t delivered, newest;
    bool queued, removed;
} wn_inbox_entry;

typedef struct wn_event_inbox {
    WN_ARRAY(wn_inbox_entry) entries;
    uint32_t first, last; /* plus one; 0 for none */
} wn_event_inbox;

/* `observation` is the latest. The new indices take no change from that one or an earlier one. */
wn_result wn_inbox_make_room(wn_heap *heap, wn_event_inbox *inbox, size_t objects,
                             uint32_t observation);
/* The indices from `objects` on are free. */
void wn_inbox_trim(wn_heap *heap, wn_event_inbox *inbox, size_t objects);
void wn_inbox_destroy(wn_heap *heap, wn_event_inbox *inbox);
/* Drops an index's events, and those still to come from `observation` or an earlier one. */
void wn_inbox_forget(wn_event_inbox *inbox, uint32_t index, uint32_t observation);
void wn_inbox_merge(wn_event_inbox *inbox, const wn_change *changes, size_t count);
size_t wn_inbox_take(wn_event_inbox *inbox, uint32_t band_count, wn_event *events, size_t capacity);

#endif

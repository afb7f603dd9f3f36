#include "view/event_inbox.h"

#include "base/numbers.h"

wn_result wn_inbox_make_room(wn_heap *heap, wn_event_inbox *inbox, size_t objects,
                             uint32_t observation) {
    WN_TRY(WN_ARRAY_RESERVE(heap, inbox->entries, objects));
    while (inbox->entries.count < objects) {
        inbox->entries.items[inbox->entries.count++] =
            (wn_inbox_entry){.removed = true, .removed_at = observation};
    }
    return WN_OK;
}

void wn_inbox_destroy(wn_heap *heap, wn_event_inbox *inbox) {
    WN_ARRAY_FREE(heap, inbox->entries);
}

void wn_inbox_forget(wn_event_inbox *inbox, uint32_t index, uint32_t observation) {
    if (index < inbox->entries.count) {
        wn_inbox_entry *entry = &inbox->entries.items[index];
        entry->delivered = entry->newest = 0;
        entry->removed = true;
        entry->removed_at = observation;
    }
}

static void enqueue(wn_event_inbox *inbox, uint32_t index) {
    wn_inbox_entry *entries = inbox->entries.items;
    entries[index].queued = true;
    entries[index].next = 0;
    *(inbox->first ? &entries[inbox->last - 1].next : &inbox->first) = index + 1;
    inbox->last = index + 1;
}

void wn_inbox_trim(wn_heap *heap, wn_event_inbox *inbox, size_t objects) {
    uint32_t waiting = inbox->first;
    inbox->first = 0;
    while (waiting) {
        const uint32_t index = waiting - 1;
        waiting = inbox->entries.items[index].next;
        if (index < objects) {
            enqueue(inbox, index);
        }
    }
    inbox->entries.count = WN_MIN(inbox->entries.count, objects);
    WN_ARRAY_SHRINK(heap, inbox->entries, inbox->entries.count);
}

void wn_inbox_merge(wn_event_inbox *inbox, const wn_change *changes, size_t count) {
    /* Changes arrive frames late; this many observations is far more, and far less than a wrap. */
    enum { MOST_BEHIND = 1 << 30 };
    for (size_t i = 0; i < count; i++) {
        const wn_change change = changes[i];
        const uint32_t index = change.object_and_state & WN_INDEX_MASK;
        wn_inbox_entry *entry = index < inbox->entries.count ? &inbox->entries.items[index] : NULL;
        if (!entry || (entry->removed && entry->removed_at - change.observation < MOST_BEHIND)) {
            continue;
        }
        if (entry->generation != change.generation) {
            entry->generation = change.generation;
            entry->delivered = 0;
        }
        entry->removed = false;
        entry->newest = (uint8_t)(change.object_and_state >> 24);
        if (!entry->queued && entry->newest != entry->delivered) {
            enqueue(inbox, index);
        }
    }
}

static uint8_t band_of(uint8_t state, uint32_t band_count) {
    return (uint8_t)(band_count - state % WN_STATE_VISIBLE);
}

size_t wn_inbox_take(wn_event_inbox *inbox, uint32_t band_count, wn_event *events,
                     size_t capacity) {
    size_t count = 0;
    while (count < capacity && inbox->first) {
        const uint32_t index = inbox->first - 1;
        wn_inbox_entry *entry = &inbox->entries.items[index];
        inbox->first = entry->next;
        entry->queued = false;
        if (entry->newest != entry->delivered) {
            events[count++] = (wn_event){
                .object = {index, entry->generation},
                .visible = (entry->newest & WN_STATE_VISIBLE) != 0,
                .was_visible = (entry->delivered & WN_STATE_VISIBLE) != 0,
                .band = band_of(entry->newest, band_count),
                .previous_band = band_of(entry->delivered, band_count),
            };
            entry->delivered = entry->newest;
        }
    }
    return count;
}

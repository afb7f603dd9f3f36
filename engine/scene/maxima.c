#include "scene/maxima.h"

#include <string.h>

static uint64_t key_of(uint64_t group, uint16_t value) {
    return group << 16 | value;
}

static size_t entries_below(const wn_maxima *maxima, uint64_t key) {
    size_t low = 0, high = maxima->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (maxima->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

wn_result wn_maxima_add(wn_heap *heap, wn_maxima *maxima, uint64_t group, uint16_t value) {
    const uint64_t key = key_of(group, value);
    const size_t at = entries_below(maxima, key);
    if (at == maxima->count || maxima->items[at].key != key) {
        WN_TRY(WN_ARRAY_RESERVE(heap, *maxima, maxima->count + 1));
        wn_maxima_entry *entry = &maxima->items[at];
        memmove(entry + 1, entry, (maxima->count++ - at) * sizeof *entry);
        *entry = (wn_maxima_entry){.key = key};
    }
    maxima->items[at].copies++;
    return WN_OK;
}

void wn_maxima_remove(wn_maxima *maxima, uint64_t group, uint16_t value) {
    const size_t at = entries_below(maxima, key_of(group, value));
    wn_maxima_entry *entry = &maxima->items[at];
    if (--entry->copies == 0) {
        memmove(entry, entry + 1, (--maxima->count - at) * sizeof *entry);
    }
}

uint16_t wn_maximum_of(const wn_maxima *maxima, uint64_t group) {
    const size_t end = entries_below(maxima, key_of(group + 1, 0));
    const uint64_t last = end > 0 ? maxima->items[end - 1].key : 0;
    return last >> 16 == group ? (uint16_t)last : 0;
}

#include "scene/intervals.h"

#include "gpu/context.h"

#include <stdlib.h>

/* A copy costs about as much as sending some kilobytes, so many copies bridge wider gaps. */
enum { FEW_COPIES = 64, NARROW_GAP = 256, WIDE_GAP = 4096 };

bool wn_intervals_try_add(wn_intervals *list, uint32_t first, uint32_t count) {
    const uint32_t end = first + count;
    if (count == 0) {
        return true;
    }
    if (list->count > 0) {
        wn_interval *last = &list->items[list->count - 1];
        if (first <= last->end && end >= last->first) {
            *last = (wn_interval){WN_MIN(first, last->first), WN_MAX(end, last->end)};
            return true;
        }
    }
    if (list->count == list->capacity) {
        return false;
    }
    list->items[list->count++] = (wn_interval){first, end};
    return true;
}

wn_result wn_intervals_add(wn_heap *heap, wn_intervals *list, uint32_t first, uint32_t count) {
    WN_TRY(WN_ARRAY_RESERVE(heap, *list, list->count + 1));
    wn_intervals_try_add(list, first, count);
    return WN_OK;
}

static int compare_firsts(const void *a, const void *b) {
    const uint32_t one = ((const wn_interval *)a)->first, other = ((const wn_interval *)b)->first;
    return (one > other) - (one < other);
}

void wn_intervals_join(wn_intervals *list, uint32_t gap) {
    if (list->count < 2) {
        return;
    }
    qsort(list->items, list->count, sizeof *list->items, compare_firsts);
    wn_interval *last = list->items;
    for (const wn_interval *next = last + 1; next < list->items + list->count; next++) {
        if (next->first <= last->end + gap) {
            last->end = WN_MAX(last->end, next->end);
        } else {
            *++last = *next;
        }
    }
    list->count = (size_t)(last - list->items) + 1;
}

wn_result wn_intervals_upload(wn_context *context, wn_intervals *list, const void *items,
                              size_t item_size, wn_storage buffer) {
    wn_intervals_join(list, (uint32_t)(NARROW_GAP / item_size));
    if (list->count > FEW_COPIES) {
        wn_intervals_join(list, (uint32_t)(WIDE_GAP / item_size));
    }
    for (size_t i = 0; i < list->count; i++) {
        const size_t begin = list->items[i].first * item_size, end = list->items[i].end * item_size;
        WN_TRY(
            wn_upload(context, (const char *)items + begin, wn_part(buffer, begin, end - begin)));
    }
    list->count = 0;
    return WN_OK;
}

wn_result wn_intervals_send(wn_context *context, wn_intervals *list, const void *items,
                            size_t item_size, size_t count, wn_storage *buffer, const char *label) {
    const size_t size = wn_with_headroom(context, *buffer, WN_MAX(count, 1) * item_size);
    WN_TRY(wn_storage_grow(context, buffer, size, label));
    return wn_intervals_upload(context, list, items, item_size, *buffer);
}

static uint64_t items_in(const wn_interval *intervals, size_t count) {
    uint64_t items = 0;
    for (size_t i = 0; i < count; i++) {
        items += intervals[i].end - intervals[i].first;
    }
    return items;
}

wn_result wn_intervals_push(wn_context *context, const wn_interval *intervals, size_t count,
                            uint32_t end, wn_pushed_intervals *pushed) {
    const wn_interval all = {0, end};
    if (!intervals || count > wn_ring_reach(context) / sizeof all ||
        items_in(intervals, count) > end) {
        intervals = &all;
        count = 1;
    }
    void *mapped;
    *pushed = (wn_pushed_intervals){.count = (uint32_t)count};
    WN_TRY(wn_ring_claim(context, count * 2 * sizeof(uint32_t), &pushed->range, &mapped));
    uint32_t *words = mapped;
    for (size_t i = 0; i < count; i++) {
        *words++ = intervals[i].first;
        *words++ = pushed->items;
        pushed->items += intervals[i].end - intervals[i].first;
    }
    return WN_OK;
}

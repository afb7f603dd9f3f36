#include "scene/reservations.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

void wn_reservations_destroy(wn_heap *heap, wn_reservations *reservations) {
    WN_ARRAY_FREE(heap, reservations->ranges);
    WN_ARRAY_FREE(heap, reservations->permits);
}

wn_result wn_reservations_make_room(wn_heap *heap, wn_reservations *reservations,
                                    size_t model_count) {
    WN_TRY(WN_ARRAY_RESERVE(heap, reservations->ranges, reservations->ranges.count + 1));
    return WN_ARRAY_RESERVE(heap, reservations->permits, reservations->permits.count + model_count);
}

/* The place of the first range that ends past `index`. */
static size_t first_range_past(const wn_reservations *reservations, uint32_t index) {
    size_t low = 0, high = reservations->ranges.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const wn_reservation *range = &reservations->ranges.items[middle];
        if (range->first + range->count <= index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int compare_permits(const void *a, const void *b) {
    const wn_permit *one = a, *other = b;
    const uint64_t first = (uint64_t)one->first << 32 | one->model;
    const uint64_t second = (uint64_t)other->first << 32 | other->model;
    return (first > second) - (first < second);
}

static void add_permits(wn_reservations *reservations, wn_reservation range, const wn_model *models,
                        size_t model_count) {
    wn_permit *at = reservations->permits.items + reservations->permits.count;
    size_t later = 0;
    for (; later < reservations->permits.count && at[-1].first > range.first; later++) {
        at--;
    }
    memmove(at + model_count, at, later * sizeof *at);
    for (size_t i = 0; i < model_count; i++) {
        at[i] = (wn_permit){range.first, range.first + range.count, models[i].index};
    }
    qsort(at, model_count, sizeof *at, compare_permits);

    size_t distinct = 1;
    for (size_t i = 1; i < model_count; i++) {
        if (at[i].model != at[distinct - 1].model) {
            at[distinct++] = at[i];
        }
    }
    memmove(at + distinct, at + model_count, later * sizeof *at);
    reservations->permits.count += distinct;
}

void wn_reservations_add(wn_reservations *reservations, uint32_t first, uint32_t count,
                         const wn_model *models, size_t model_count) {
    const wn_reservation range = {.first = first, .count = count, .restricted = model_count > 0};
    const size_t at = first_range_past(reservations, first);
    wn_reservation *ranges = reservations->ranges.items;
    memmove(ranges + at + 1, ranges + at, (reservations->ranges.count++ - at) * sizeof *ranges);
    ranges[at] = range;
    if (range.restricted) {
        add_permits(reservations, range, models, model_count);
    }
    reservations->objects += count;
    reservations->revision++;
}

const wn_reservation *wn_reservations_find(const wn_reservations *reservations, uint32_t first) {
    const size_t at = first_range_past(reservations, first);
    const bool found =
        at < reservations->ranges.count && reservations->ranges.items[at].first == first;
    return found ? &reservations->ranges.items[at] : NULL;
}

bool wn_reservation_names(const wn_reservations *reservations, const wn_reservation *range,
                          uint32_t model) {
    const wn_permit wanted = {.first = range->first, .model = model};
    return range->restricted &&
           bsearch(&wanted, reservations->permits.items, reservations->permits.count, sizeof wanted,
                   compare_permits);
}

/* Those of the range that starts at `first`, and those for `model`; WN_NONE matches no permit. */
static void drop_permits(wn_reservations *reservations, uint32_t first, uint32_t model) {
    size_t kept = 0;
    for (size_t i = 0; i < reservations->permits.count; i++) {
        const wn_permit permit = reservations->permits.items[i];
        if (permit.first != first && permit.model != model) {
            reservations->permits.items[kept++] = permit;
        }
    }
    reservations->permits.count = kept;
    reservations->revision++;
}

void wn_reservations_remove(wn_reservations *reservations, const wn_reservation *range) {
    drop_permits(reservations, range->first, WN_NONE);
    reservations->objects -= range->count;

    wn_reservation *ranges = reservations->ranges.items;
    const size_t at = (size_t)(range - ranges);
    memmove(ranges + at, ranges + at + 1, (--reservations->ranges.count - at) * sizeof *ranges);
}

void wn_reservations_revoke(wn_reservations *reservations, uint32_t model) {
    for (size_t i = 0; i < reservations->ranges.count; i++) {
        if (wn_reservation_names(reservations, &reservations->ranges.items[i], model)) {
            drop_permits(reservations, WN_NONE, model);
            return;
        }
    }
}

void wn_reservations_note_moves(wn_reservations *reservations, uint32_t first, uint32_t end,
                                bool any_added_objects) {
    uint32_t reserved = 0;
    for (size_t i = first_range_past(reservations, first);
         i < reservations->ranges.count && reservations->ranges.items[i].first < end; i++) {
        wn_reservation *range = &reservations->ranges.items[i];
        reserved += WN_MIN(range->first + range->count, end) - WN_MAX(range->first, first);
        reservations->revision += !range->moved;
        range->moved = true;
    }
    if (any_added_objects && first + reserved < end) {
        reservations->revision += !reservations->added_moved;
        reservations->added_moved = true;
    }
}

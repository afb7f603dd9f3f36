/* Items behind handles of an index and a generation. A handle to an index's earlier item is never
 * taken for its later one.
 *
 * Freed indices are used again before new ones, the last freed first. A trim, or a range that takes
 * free indices, empties that list: those that were on it then go lowest first. */
#ifndef WN_BASE_POOL_H
#define WN_BASE_POOL_H

#include "base/index_set.h"

#include <stdbool.h>

#define WN_POOL_FREE 0x80000000u

/* The first member of every item. */
typedef struct wn_pool_entry {
    uint32_t generation; /* of the last handle issued; 0, which no handle has, before the first */
    /* While the index is taken, the item's to use, below WN_POOL_FREE; it starts as 0. While it is
     * free, WN_POOL_FREE and the free list's link. */
    uint32_t state;
} wn_pool_entry;

typedef struct wn_pool {
    void *items;
    size_t item_size, capacity;
    uint32_t count; /* of the indices that have an entry, free ones included */
    uint32_t free_count;
    uint32_t first_free; /* its index plus one; 0 for none */
    wn_index_set taken;
    uint32_t lowest_free; /* no index below it is free, but for those on the list */
    /* Of the entries that trims gave up: their end, and the highest generation among them. New
     * entries start from that one. */
    uint32_t trimmed_end, trimmed_generation;
} wn_pool;

/* `WN_POOL(wn_mesh) meshes;` is empty when zeroed. It has `meshes.items[i]` and `&meshes.pool`. */
#define WN_POOL(type)                                                                              \
    union {                                                                                        \
        wn_pool pool;                                                                              \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
    }

/* Makes room for `total` indices in all, so that taking them cannot fail. Items may move. */
#define WN_POOL_RESERVE(heap, typed, total)                                                        \
    wn_pool_reserve((heap), &(typed).pool, sizeof(typed).items[0], (total))
WN_INTERNAL wn_result wn_pool_reserve(wn_heap *heap, wn_pool *pool, size_t item_size, size_t total);
WN_INTERNAL void wn_pool_destroy(wn_heap *heap, wn_pool *pool);

static inline wn_pool_entry *wn_pool_entry_at(const wn_pool *pool, uint32_t index) {
    return (wn_pool_entry *)(void *)((unsigned char *)pool->items + index * pool->item_size);
}

static inline uint32_t wn_pool_taken_count(const wn_pool *pool) {
    return pool->count - pool->free_count;
}

/* For an index below `count`. */
static inline bool wn_pool_is_free(const wn_pool *pool, uint32_t index) {
    return (wn_pool_entry_at(pool, index)->state & WN_POOL_FREE) != 0;
}

/* Whether the handle was issued and its index has not been released since. An index that was taken
 * in a range still has its last handle's generation: a pool with ranges marks them in `state`. */
static inline bool wn_pool_is_live(const wn_pool *pool, uint32_t index, uint32_t generation) {
    return index < pool->count && wn_pool_entry_at(pool, index)->generation == generation &&
           !wn_pool_is_free(pool, index);
}

/* Tells, for a message, a handle whose item is gone from one that was made up. */
static inline bool wn_pool_was_issued(const wn_pool *pool, uint32_t index, uint32_t generation) {
    if (index >= pool->count) {
        return index < pool->trimmed_end && generation != 0 &&
               generation <= pool->trimmed_generation;
    }
    return generation != 0 && generation <= wn_pool_entry_at(pool, index)->generation;
}

/* The index that wn_pool_take will return. */
WN_INTERNAL uint32_t wn_pool_next(const wn_pool *pool);

/* Takes an index and gives its entry the next generation. The rest of the item is zero if the index
 * is new, and otherwise as it was left. */
WN_INTERNAL uint32_t wn_pool_take(wn_pool *pool);
WN_INTERNAL void wn_pool_release(wn_pool *pool, uint32_t index);

/* Where the first `count` consecutive indices that are free or new begin. */
WN_INTERNAL uint32_t wn_pool_find_range(wn_pool *pool, uint32_t count);
/* Takes that range. It issues no handles, so generations stay. Release each index by itself. */
WN_INTERNAL void wn_pool_take_range(wn_pool *pool, uint32_t first, uint32_t count);

/* One past the highest index that is taken. */
uint32_t wn_pool_taken_end(const wn_pool *pool);
/* Gives up the entries from that one on, and keeps room for `total` indices. */
void wn_pool_trim(wn_heap *heap, wn_pool *pool, size_t total);

#endif

#include "base/pool.h"

#include <assert.h>
#include <string.h>

wn_result wn_pool_reserve(wn_heap *heap, wn_pool *pool, size_t item_size, size_t total) {
    if (total >= WN_POOL_FREE) {
        return WN_FAIL(WN_ERROR_LIMIT, "%zu handles are more than can be told apart", total);
    }
    pool->item_size = item_size;
    return wn_reserve(heap, (void *)&pool->items, item_size, &pool->capacity, total);
}

void wn_pool_destroy(wn_heap *heap, wn_pool *pool) {
    wn_free(heap, pool->items, pool->capacity * pool->item_size);
    *pool = (wn_pool){0};
}

static void extend(wn_pool *pool, uint32_t count) {
    assert(count <= pool->capacity);
    memset(wn_pool_entry_at(pool, pool->count), 0, (count - pool->count) * pool->item_size);
    pool->count = count;
}

uint32_t wn_pool_take(wn_pool *pool) {
    const uint32_t index = wn_pool_next(pool);
    wn_pool_entry *entry = wn_pool_entry_at(pool, index);
    if (pool->first_free) {
        pool->first_free = entry->state & ~WN_POOL_FREE;
        pool->free_count--;
    } else {
        extend(pool, index + 1);
    }
    entry->generation = entry->generation == UINT32_MAX ? 1 : entry->generation + 1;
    entry->state = 0;
    return index;
}

void wn_pool_release(wn_pool *pool, uint32_t index) {
    assert(index < pool->count && !wn_pool_is_free(pool, index));
    wn_pool_entry_at(pool, index)->state = WN_POOL_FREE | pool->first_free;
    pool->first_free = index + 1;
    pool->free_count++;
}

uint32_t wn_pool_find_range(const wn_pool *pool, uint32_t count) {
    if (pool->free_count == 0) {
        return pool->count;
    }
    uint32_t first = 0;
    for (uint32_t i = 0; i < pool->count && i - first < count; i++) {
        if (!wn_pool_is_free(pool, i)) {
            first = i + 1;
        }
    }
    return first;
}

/* The list is singly linked, so it is made anew, with the lowest index first. */
static void unlink_range(wn_pool *pool, uint32_t first, uint32_t count) {
    pool->first_free = pool->free_count = 0;
    for (uint32_t i = pool->count; i-- > 0;) {
        if (wn_pool_is_free(pool, i)) {
            wn_pool_entry_at(pool, i)->state = 0;
            if (i < first || i - first >= count) {
                wn_pool_release(pool, i);
            }
        }
    }
}

void wn_pool_take_range(wn_pool *pool, uint32_t first, uint32_t count) {
    if (first < pool->count) {
        unlink_range(pool, first, count);
    }
    if (first + count > pool->count) {
        extend(pool, first + count);
    }
}

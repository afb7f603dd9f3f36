#include "base/pool.h"

#include "base/numbers.h"

#include <assert.h>
#include <string.h>

wn_result wn_pool_reserve(wn_heap *heap, wn_pool *pool, size_t item_size, size_t total) {
    if (total >= WN_POOL_FREE) {
        return WN_FAIL(WN_ERROR_LIMIT, "%zu handles are more than can be told apart", total);
    }
    pool->item_size = item_size;
    WN_TRY(wn_index_set_make_room(heap, &pool->taken, total));
    return wn_reserve(heap, (void *)&pool->items, item_size, &pool->capacity, total);
}

void wn_pool_destroy(wn_heap *heap, wn_pool *pool) {
    wn_free(heap, pool->items, pool->capacity * pool->item_size);
    WN_ARRAY_FREE(heap, pool->taken);
    *pool = (wn_pool){0};
}

static void extend(wn_pool *pool, uint32_t count) {
    assert(count <= pool->capacity);
    memset(wn_pool_entry_at(pool, pool->count), 0, (count - pool->count) * pool->item_size);
    for (; pool->count < count; pool->count++) {
        wn_pool_entry_at(pool, pool->count)->generation = pool->trimmed_generation;
    }
}

uint32_t wn_pool_next(const wn_pool *pool) {
    if (pool->first_free) {
        return pool->first_free - 1;
    }
    return pool->free_count ? wn_index_set_next_gap(&pool->taken, pool->lowest_free) : pool->count;
}

uint32_t wn_pool_take(wn_pool *pool) {
    const uint32_t index = wn_pool_next(pool);
    wn_pool_entry *entry = wn_pool_entry_at(pool, index);
    if (pool->first_free) {
        pool->first_free = entry->state & ~WN_POOL_FREE;
        pool->free_count--;
    } else if (pool->free_count) {
        pool->lowest_free = index + 1;
        pool->free_count--;
    } else {
        extend(pool, index + 1);
    }
    wn_index_set_toggle(&pool->taken, index);
    entry->generation = entry->generation == UINT32_MAX ? 1 : entry->generation + 1;
    entry->state = 0;
    return index;
}

void wn_pool_release(wn_pool *pool, uint32_t index) {
    assert(index < pool->count && !wn_pool_is_free(pool, index));
    wn_pool_entry_at(pool, index)->state = WN_POOL_FREE | pool->first_free;
    pool->first_free = index + 1;
    pool->free_count++;
    wn_index_set_toggle(&pool->taken, index);
}

uint32_t wn_pool_find_range(wn_pool *pool, uint32_t count) {
    return pool->free_count ? wn_index_set_find_gap(&pool->taken, count) : pool->count;
}

static void empty_free_list(wn_pool *pool) {
    pool->first_free = pool->lowest_free = 0;
}

void wn_pool_take_range(wn_pool *pool, uint32_t first, uint32_t count) {
    const uint32_t end = first + count;
    if (first < pool->count) {
        empty_free_list(pool); /* which is singly linked */
        pool->free_count -= WN_MIN(end, pool->count) - first;
    }
    if (end > pool->count) {
        extend(pool, end);
    }
    for (uint32_t index = first; index < end; index++) {
        wn_pool_entry_at(pool, index)->state = 0;
        wn_index_set_toggle(&pool->taken, index);
    }
}

uint32_t wn_pool_taken_end(const wn_pool *pool) {
    uint32_t end = pool->count;
    while (end > 0 && wn_pool_is_free(pool, end - 1)) {
        end--;
    }
    return end;
}

void wn_pool_trim(wn_heap *heap, wn_pool *pool, size_t total) {
    const uint32_t end = wn_pool_taken_end(pool);
    assert(total >= end);
    for (uint32_t index = end; index < pool->count; index++) {
        const uint32_t generation = wn_pool_entry_at(pool, index)->generation;
        pool->trimmed_generation = WN_MAX(pool->trimmed_generation, generation);
    }
    pool->trimmed_end = WN_MAX(pool->trimmed_end, pool->count);
    pool->free_count -= pool->count - end;
    pool->count = end;
    empty_free_list(pool);
    wn_index_set_trim(heap, &pool->taken, total);
    wn_shrink(heap, (void *)&pool->items, pool->item_size, &pool->capacity, total);
}

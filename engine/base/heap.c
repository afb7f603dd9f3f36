#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

static void *resize(wn_heap *heap, void *block, size_t old_size, size_t new_size) {
    void *resized = heap->allocator.resize
                        ? heap->allocator.resize(heap->allocator.user, block, old_size, new_size)
                        : realloc(block, new_size);
    if (!resized) {
        wn_error_set("the allocator refused %zu bytes", new_size);
        return NULL;
    }
    heap->bytes += new_size - old_size;
    return resized;
}

void *wn_allocate(wn_heap *heap, size_t size) {
    void *block = resize(heap, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void wn_free(wn_heap *heap, void *block, size_t size) {
    if (!block) {
        return;
    }
    heap->bytes -= size;
    if (heap->allocator.resize) {
        heap->allocator.resize(heap->allocator.user, block, size, 0);
    } else {
        free(block);
    }
}

size_t wn_grown(size_t capacity, size_t needed) {
    enum { SMALL = 32768 };
    const size_t step = capacity < SMALL ? capacity : capacity / 10;
    return needed - capacity > step ? needed : capacity + step;
}

wn_result wn_reserve(wn_heap *heap, void *items, size_t item_size, size_t *capacity,
                     size_t needed) {
    if (needed <= *capacity) {
        return WN_OK;
    }
    if (needed > SIZE_MAX / 2 / item_size) {
        return WN_FAIL(WN_ERROR_MEMORY, "%zu items of %zu bytes cannot be addressed", needed,
                       item_size);
    }
    const size_t grown = wn_grown(*capacity, needed);
    void *block;
    memcpy(&block, items, sizeof block);
    block = resize(heap, block, *capacity * item_size, grown * item_size);
    if (!block) {
        return WN_ERROR_MEMORY;
    }
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return WN_OK;
}

void wn_shrink(wn_heap *heap, void *items, size_t item_size, size_t *capacity, size_t kept) {
    if (kept >= *capacity) {
        return;
    }
    void *block, *smaller = NULL;
    memcpy((void *)&block, items, sizeof block);
    if (kept == 0) {
        wn_free(heap, block, *capacity * item_size);
    } else {
        smaller = resize(heap, block, *capacity * item_size, kept * item_size);
    }
    if (smaller || kept == 0) {
        memcpy(items, (const void *)&smaller, sizeof smaller);
        *capacity = kept;
    }
}

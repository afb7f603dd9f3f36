/* Host memory, all of it from the host's allocator. A failure is WN_ERROR_MEMORY with a message. */
#ifndef WN_BASE_HEAP_H
#define WN_BASE_HEAP_H

#include "base/error.h"

/* Not thread-safe: give each thread a heap of its own, or a lock. */
typedef struct wn_heap {
    wn_allocator allocator; /* all zero: the C library's */
    size_t bytes;           /* held now */
} wn_heap;

/* Zeroed memory, or NULL with the message set. `size` is above 0. */
WN_INTERNAL void *wn_allocate(wn_heap *heap, size_t size);
/* Accepts NULL. The heap may live inside the block. */
WN_INTERNAL void wn_free(wn_heap *heap, void *block, size_t size);

/* Makes room for `needed` items, with some to spare. `items` is the address of the array's pointer.
 * New items are not zeroed. On failure the array stays as it was. */
WN_INTERNAL wn_result wn_reserve(wn_heap *heap, void *items, size_t item_size, size_t *capacity,
                                 size_t needed);

/* Gives back the room for all but the first `kept` items, unless the allocator refuses. */
WN_INTERNAL void wn_shrink(wn_heap *heap, void *items, size_t item_size, size_t *capacity,
                           size_t kept);

/* The capacity that follows `capacity`: doubled while small, a tenth more once memory counts. */
WN_INTERNAL size_t wn_grown(size_t capacity, size_t needed);

/* `WN_ARRAY(wn_mesh) meshes;` is empty when zeroed. */
#define WN_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

#define WN_ARRAY_RESERVE(heap, array, needed)                                                      \
    wn_reserve((heap), &(array).items, sizeof(array).items[0], &(array).capacity, (needed))

#define WN_ARRAY_SHRINK(heap, array, kept)                                                         \
    wn_shrink((heap), &(array).items, sizeof(array).items[0], &(array).capacity, (kept))

#define WN_ARRAY_FREE(heap, array)                                                                 \
    wn_free((heap), (array).items, (array).capacity * sizeof(array).items[0])

#endif

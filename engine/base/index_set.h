/* A set of indices, a bit for each, that finds the gaps between its members. A change costs two
 * writes. A search for a long gap skips blocks by their summaries, and first renews those of the
 * blocks that have changed. */
#ifndef WN_BASE_INDEX_SET_H
#define WN_BASE_INDEX_SET_H

#include "base/heap.h"

#include <stdbool.h>

enum { WN_BLOCK_INDICES = 4096 };

typedef struct wn_index_block {
    uint64_t words[WN_BLOCK_INDICES / 64];
    bool summarised;
    uint16_t first_gap, last_gap, longest_gap; /* the first two touch the block's ends, or are 0 */
} wn_index_block;

/* Empty when zeroed. */
typedef WN_ARRAY(wn_index_block) wn_index_set;

/* For indices below `end`. */
wn_result wn_index_set_make_room(wn_heap *heap, wn_index_set *set, size_t end);
/* It has no member from `end` on. */
void wn_index_set_trim(wn_heap *heap, wn_index_set *set, size_t end);

/* Adds an index that it lacks, or removes one that it has. */
static inline void wn_index_set_toggle(wn_index_set *set, uint32_t index) {
    wn_index_block *block = &set->items[index / WN_BLOCK_INDICES];
    block->words[index % WN_BLOCK_INDICES / 64] ^= UINT64_C(1) << index % 64;
    block->summarised = false;
}

/* The least index from `from` on that is no member. */
uint32_t wn_index_set_next_gap(const wn_index_set *set, uint32_t from);
/* Where the first `length` consecutive indices that are no members begin. */
uint32_t wn_index_set_find_gap(wn_index_set *set, uint32_t length);

#endif

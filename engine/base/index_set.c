#include "base/index_set.h"

#include "base/numbers.h"

#include <string.h>

wn_result wn_index_set_make_room(wn_heap *heap, wn_index_set *set, size_t end) {
    const size_t blocks = wn_divide_up(end, WN_BLOCK_INDICES);
    if (blocks > set->count) {
        WN_TRY(WN_ARRAY_RESERVE(heap, *set, blocks));
        memset(set->items + set->count, 0, (blocks - set->count) * sizeof *set->items);
        set->count = blocks;
    }
    return WN_OK;
}

void wn_index_set_trim(wn_heap *heap, wn_index_set *set, size_t end) {
    set->count = WN_MIN(set->count, wn_divide_up(end, WN_BLOCK_INDICES));
    WN_ARRAY_SHRINK(heap, *set, set->count);
}

/* The block's first place from `from` on whose bit is `member`, or else its size. */
static uint32_t next_place(const wn_index_block *block, uint32_t from, bool member) {
    for (uint32_t at = from; at < WN_BLOCK_INDICES; at += 64 - at % 64) {
        const uint64_t word = block->words[at / 64];
        uint64_t matches = (member ? word : ~word) >> at % 64;
        if (matches) {
            for (; !(matches & 1); matches >>= 1) {
                at++;
            }
            return at;
        }
    }
    return WN_BLOCK_INDICES;
}

typedef struct gap {
    uint32_t begin, length;
} gap;

/* It is empty past the block's last. */
static gap gap_after(const wn_index_block *block, gap previous) {
    const uint32_t begin = next_place(block, previous.begin + previous.length, false);
    return (gap){begin, next_place(block, begin, true) - begin};
}

static void summarise(wn_index_block *block) {
    block->first_gap = (uint16_t)next_place(block, 0, true);
    block->last_gap = block->longest_gap = 0;
    for (gap each = gap_after(block, (gap){0}); each.length > 0; each = gap_after(block, each)) {
        block->longest_gap = (uint16_t)WN_MAX(block->longest_gap, each.length);
        if (each.begin + each.length == WN_BLOCK_INDICES) {
            block->last_gap = (uint16_t)each.length;
        }
    }
    block->summarised = true;
}

uint32_t wn_index_set_next_gap(const wn_index_set *set, uint32_t from) {
    while (from / WN_BLOCK_INDICES < set->count) {
        const uint32_t within = from % WN_BLOCK_INDICES;
        const uint32_t place = next_place(&set->items[from / WN_BLOCK_INDICES], within, false);
        from += place - within;
        if (place < WN_BLOCK_INDICES) {
            break;
        }
    }
    return from;
}

uint32_t wn_index_set_find_gap(wn_index_set *set, uint32_t length) {
    uint32_t open = 0; /* where the gap that reaches the next block begins */
    for (uint32_t i = 0; i < set->count; i++) {
        wn_index_block *block = &set->items[i];
        const uint32_t begin = i * WN_BLOCK_INDICES;
        if (!block->summarised) {
            summarise(block);
        }
        if (begin + block->first_gap - open >= length) {
            return open;
        }
        if (block->longest_gap >= length) {
            gap found = {0};
            while (found.length < length) {
                found = gap_after(block, found);
            }
            return begin + found.begin;
        }
        if (block->first_gap < WN_BLOCK_INDICES) {
            open = begin + WN_BLOCK_INDICES - block->last_gap;
        }
    }
    return open;
}

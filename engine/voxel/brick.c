#include "voxel/brick.h"

#include "voxel/bytes.h"

#include <string.h>

enum { RAW_BITS = 16 };

static size_t entries_offset(uint32_t bits) {
    return bits == RAW_BITS ? 1 : 1 + ((size_t)2 << bits);
}

size_t wn_brick_size(uint32_t bits) {
    const bool allowed = bits <= RAW_BITS && (bits & (bits - 1)) == 0;
    return allowed ? entries_offset(bits) + WN_VOXEL_CHUNK_CELLS / 8 * bits : 0;
}

/* The bucket that holds a type, or the empty one where it belongs. */
static uint32_t find_bucket(const wn_brick_plan *plan, uint16_t type) {
    uint32_t bucket = (type * 40503u >> 7) % WN_BRICK_BUCKETS;
    while (plan->buckets[bucket] && plan->types[plan->buckets[bucket] - 1] != type) {
        bucket = (bucket + 1) % WN_BRICK_BUCKETS;
    }
    return bucket;
}

void wn_brick_plan_for(const uint16_t *cells, wn_brick_plan *plan) {
    *plan = (wn_brick_plan){0};
    for (uint32_t i = 0; i < WN_VOXEL_CHUNK_CELLS; i++) {
        if (i > 0 && cells[i] == cells[i - 1]) {
            continue;
        }
        const uint32_t bucket = find_bucket(plan, cells[i]);
        if (plan->buckets[bucket]) {
            continue;
        }
        if (plan->type_count == 256) {
            plan->bits = RAW_BITS;
            return;
        }
        plan->types[plan->type_count++] = cells[i];
        plan->buckets[bucket] = (uint16_t)plan->type_count;
    }
    while (1u << plan->bits < plan->type_count) {
        plan->bits = plan->bits ? 2 * plan->bits : 1;
    }
}

void wn_brick_pack(const wn_brick_plan *plan, const uint16_t *cells, uint8_t *brick) {
    const uint32_t bits = plan->bits;
    brick[0] = (uint8_t)bits;
    if (bits == RAW_BITS) {
        wn_brick_write(brick, 0, WN_VOXEL_CHUNK_CELLS, cells);
        return;
    }
    for (uint32_t i = 0; i < 1u << bits; i++) {
        wn_store16(brick + 1 + 2 * i, plan->types[i]);
    }
    uint8_t *out = brick + entries_offset(bits);
    uint16_t type = plan->types[0];
    uint32_t entry = 0;
    for (uint32_t word_index = 0; word_index < WN_VOXEL_CHUNK_CELLS / 32 * bits; word_index++) {
        uint32_t word = 0;
        for (uint32_t shift = 0; shift < 32; shift += bits, cells++) {
            if (*cells != type) {
                type = *cells;
                entry = plan->buckets[find_bucket(plan, type)] - 1u;
            }
            word |= entry << shift;
        }
        wn_store32(out + 4 * word_index, word);
    }
}

void wn_brick_read(const uint8_t *brick, uint32_t first, uint32_t count, uint16_t *cells) {
    const uint32_t bits = brick[0];
    const uint8_t *entries = brick + entries_offset(bits);
    if (bits == RAW_BITS || bits == 0) {
        for (uint32_t i = 0; i < count; i++) {
            cells[i] = wn_load16(brick + 1 + (first + i) * (bits / 8));
        }
        return;
    }
    const uint32_t mask = (1u << bits) - 1;
    for (uint32_t i = 0, bit = first * bits; i < count; i++, bit += bits) {
        cells[i] = wn_load16(brick + 1 + 2 * (entries[bit / 8] >> bit % 8 & mask));
    }
}

bool wn_brick_write(uint8_t *brick, uint32_t first, uint32_t count, const uint16_t *cells) {
    const uint32_t bits = brick[0];
    uint8_t *entries = brick + entries_offset(bits);
    if (bits == RAW_BITS) {
        for (uint32_t i = 0; i < count; i++) {
            wn_store16(entries + 2 * (first + i), cells[i]);
        }
        return true;
    }
    const uint32_t mask = (1u << bits) - 1;
    uint32_t entry = 0;
    for (uint32_t i = 0, bit = first * bits; i < count; i++, bit += bits) {
        if (wn_load16(brick + 1 + 2 * entry) != cells[i]) {
            for (entry = 0; wn_load16(brick + 1 + 2 * entry) != cells[i]; entry++) {
                if (entry == mask) {
                    return false;
                }
            }
        }
        if (bits > 0) {
            entries[bit / 8] =
                (uint8_t)((entries[bit / 8] & ~(mask << bit % 8)) | entry << bit % 8);
        }
    }
    return true;
}

bool wn_brick_is_one_type(const uint8_t *brick, uint16_t *type) {
    const uint32_t bits = brick[0];
    uint16_t first[16];
    wn_brick_read(brick, 0, 16, first);
    *type = first[0];
    /* Sixteen cells take 2 * bits bytes. If they are alike and their bytes repeat, so are all. */
    const uint8_t *entries = brick + entries_offset(bits);
    const size_t rest = (size_t)(WN_VOXEL_CHUNK_CELLS / 8 - 2) * bits;
    return memcmp(first, first + 1, 15 * sizeof first[0]) == 0 &&
           memcmp(entries, entries + 2 * bits, rest) == 0;
}

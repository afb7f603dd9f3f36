/* Giving things numbers: by a hash map from 64-bit keys, which only grows, and in bulk. */
#ifndef WN_ASSETS_INDEX_MAP_H
#define WN_ASSETS_INDEX_MAP_H

#include "assets/zone.h"

/* Empty when zeroed. */
typedef struct wn_index_map {
    struct wn_map_cell *cells;
    size_t capacity, count;
} wn_index_map;

/* `*index` comes in as the one for a new key, and goes out as the one that the key has. */
wn_result wn_index_map_add(wn_zone *zone, wn_index_map *map, uint64_t key, uint32_t *index);

/* Adds bytes to a key, which starts as 0. */
uint64_t wn_hash_bytes(uint64_t key, const void *bytes, size_t size);

/* Numbers the distinct values of `indices` from 0, in the order of their first use, and puts those
 * numbers in their place. `*originals` gets the value that each number stands for. */
wn_result wn_renumber(wn_zone *zone, uint32_t *indices, size_t count, uint32_t **originals,
                      uint32_t *distinct);

/* Numbers the items from 0, so that those whose bytes agree in every stream have one number. */
struct meshopt_Stream;
wn_result wn_classify(wn_zone *zone, const struct meshopt_Stream *streams, size_t stream_count,
                      uint32_t item_count, uint32_t *classes, uint32_t *distinct);

#endif

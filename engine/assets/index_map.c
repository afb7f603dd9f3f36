#include "assets/index_map.h"

#include "base/numbers.h"

#include <meshoptimizer.h>

typedef struct wn_map_cell {
    uint64_t key;
    uint32_t index;
    bool taken;
} wn_map_cell;

static wn_map_cell *cell_of(const wn_index_map *map, uint64_t key) {
    size_t at = (size_t)(key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
    for (;; at++) {
        wn_map_cell *cell = &map->cells[at & (map->capacity - 1)];
        if (!cell->taken || cell->key == key) {
            return cell;
        }
    }
}

static wn_result grow(wn_zone *zone, wn_index_map *map) {
    wn_index_map larger = {.capacity = WN_MAX(4 * map->capacity, 64), .count = map->count};
    WN_TRY(WN_NEW(zone, larger.cells, larger.capacity));
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->cells[i].taken) {
            *cell_of(&larger, map->cells[i].key) = map->cells[i];
        }
    }
    wn_zone_free(zone, map->cells);
    *map = larger;
    return WN_OK;
}

wn_result wn_index_map_add(wn_zone *zone, wn_index_map *map, uint64_t key, uint32_t *index) {
    if (map->count >= map->capacity / 2) {
        WN_TRY(grow(zone, map));
    }
    wn_map_cell *cell = cell_of(map, key);
    if (!cell->taken) {
        *cell = (wn_map_cell){key, *index, true};
        map->count++;
    }
    *index = cell->index;
    return WN_OK;
}

uint64_t wn_hash_bytes(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        key = (key + ((const uint8_t *)bytes)[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
        key ^= key >> 29;
    }
    return key;
}

/* A table is quicker than the map, unless few of its places would be used. */
wn_result wn_renumber(wn_zone *zone, uint32_t *indices, size_t count, uint32_t **originals,
                      uint32_t *distinct) {
    uint32_t least = UINT32_MAX, most = 0, *table = NULL;
    for (size_t i = 0; i < count; i++) {
        least = WN_MIN(least, indices[i]);
        most = WN_MAX(most, indices[i]);
    }
    const size_t span = count ? (size_t)(most - least) + 1 : 0;
    wn_index_map map = {0};
    WN_TRY(WN_NEW(zone, *originals, WN_MIN(count, span)));
    WN_TRY(span <= 16 * count ? WN_NEW(zone, table, span) : WN_OK);
    *distinct = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = *distinct;
        if (table) {
            uint32_t *known = &table[indices[i] - least];
            *known = *known ? *known : number + 1;
            number = *known - 1;
        } else {
            WN_TRY(wn_index_map_add(zone, &map, indices[i], &number));
        }
        if (number == *distinct) {
            (*originals)[(*distinct)++] = indices[i];
        }
        indices[i] = number;
    }
    wn_zone_free(zone, table);
    wn_zone_free(zone, map.cells);
    return WN_OK;
}

/* meshoptimizer takes the items as the corners of whole triangles. */
wn_result wn_classify(wn_zone *zone, const struct meshopt_Stream *streams, size_t stream_count,
                      uint32_t item_count, uint32_t *classes, uint32_t *distinct) {
    const size_t corner_count = wn_round_up(item_count, 3);
    uint32_t *corners;
    WN_TRY(WN_NEW(zone, corners, corner_count));
    for (uint32_t i = 0; i < item_count; i++) {
        corners[i] = i;
    }
    *distinct = (uint32_t)meshopt_generateVertexRemapMulti(classes, corners, corner_count,
                                                           item_count, streams, stream_count);
    wn_zone_free(zone, corners);
    return WN_OK;
}

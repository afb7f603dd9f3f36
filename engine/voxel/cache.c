#include "voxel/cache.h"

#include "base/numbers.h"

enum { BYTES_PER_BUCKET = 1024, MAX_BUCKETS = 1 << 20 };

wn_result wn_cache_init(wn_cache *cache, wn_allocator allocator, size_t max_bytes) {
    *cache = (wn_cache){.heap.allocator = allocator,
                        .max_bytes = max_bytes,
                        .bucket_count = WN_MIN(max_bytes / BYTES_PER_BUCKET + 1, MAX_BUCKETS)};
    cache->buckets = wn_allocate(&cache->heap, cache->bucket_count * sizeof(wn_cache_entry *));
    return cache->buckets ? WN_OK : WN_ERROR_MEMORY;
}

void wn_cache_free(wn_cache *cache) {
    wn_cache_clear(cache);
    wn_free(&cache->heap, cache->buckets, cache->bucket_count * sizeof(wn_cache_entry *));
}

size_t wn_cache_bytes(const wn_cache *cache) {
    return cache->heap.bytes + cache->blob_bytes;
}

uint64_t wn_cache_key(wn_cache_source source, wn_voxel_node node) {
    uint64_t key = (uint64_t)source << 4 | node.level;
    for (int axis = 0; axis < 3; axis++) {
        key = key << 16 | (uint16_t)node.place[axis];
    }
    return key;
}

/* The pointer that leads to an entry, or the NULL at the end of its bucket. */
static wn_cache_entry **locate(const wn_cache *cache, uint64_t key, uint64_t offset) {
    const uint64_t hash = key * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    wn_cache_entry **link = &cache->buckets[hash * cache->bucket_count >> 32];
    while (*link && ((*link)->key != key || (*link)->offset != offset)) {
        link = &(*link)->next_in_bucket;
    }
    return link;
}

static void lru_remove(wn_cache *cache, const wn_cache_entry *entry) {
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void lru_add_newest(wn_cache *cache, wn_cache_entry *entry) {
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

static void evict_down_to(wn_cache *cache, size_t bytes) {
    wn_cache_entry *entry = cache->oldest;
    while (entry && wn_cache_bytes(cache) > bytes) {
        wn_cache_entry *newer = entry->newer;
        *locate(cache, entry->key, entry->offset) = entry->next_in_bucket;
        lru_remove(cache, entry);
        cache->blob_bytes -= wn_blob_footprint(entry->blob);
        wn_blob_release(cache->heap.allocator, entry->blob);
        wn_free(&cache->heap, entry, sizeof *entry);
        entry = newer;
    }
}

void wn_cache_clear(wn_cache *cache) {
    evict_down_to(cache, 0);
}

const wn_cache_entry *wn_cache_find(wn_cache *cache, uint64_t key, uint64_t offset) {
    wn_cache_entry *entry = *locate(cache, key, offset);
    if (entry) {
        lru_remove(cache, entry);
        lru_add_newest(cache, entry);
    }
    return entry;
}

wn_result wn_cache_add(wn_cache *cache, wn_cache_entry entry) {
    const size_t needed = sizeof entry + wn_blob_footprint(entry.blob);
    /* Two threads may have generated the same chunk at once. */
    if (needed > cache->max_bytes / 2 || *locate(cache, entry.key, entry.offset)) {
        return WN_OK;
    }
    evict_down_to(cache, cache->max_bytes - needed);
    wn_cache_entry *added = wn_allocate(&cache->heap, sizeof *added);
    if (!added) {
        return WN_ERROR_MEMORY;
    }
    *added = entry;
    *locate(cache, entry.key, entry.offset) = added;
    lru_add_newest(cache, added);
    entry.blob->users++;
    cache->blob_bytes += wn_blob_footprint(entry.blob);
    return WN_OK;
}

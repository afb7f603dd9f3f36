#include "assets/zone.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_BLOCK = 16384, MAX_GIB = 8 };

typedef struct wn_block {
    struct wn_block *next, **link;
    size_t size; /* of what follows */
    size_t padding;
} wn_block;

static wn_block *block_at(const void *items) {
    void *pointer;
    memcpy((void *)&pointer, items, sizeof pointer);
    return pointer ? (wn_block *)pointer - 1 : NULL;
}

/* As realloc, with the lock held. */
static wn_block *resize_locked(wn_zone *zone, wn_block *old, size_t size) {
    wn_heap *heap = &zone->heap->heap;
    const size_t held = old ? sizeof *old + old->size : 0, wanted = sizeof *old + size;
    wn_block *block = heap->allocator.resize
                          ? heap->allocator.resize(heap->allocator.user, old, held, wanted)
                          : realloc(old, wanted);
    if (!block) {
        return NULL;
    }
    heap->bytes += wanted - held;
    if (held == 0) {
        *block = (wn_block){.next = zone->blocks, .link = &zone->blocks};
    }
    block->size = size;
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
    return block;
}

static wn_result resize(wn_zone *zone, void *items, wn_block *old, size_t count, size_t item_size) {
    const uint64_t limit = WN_MIN((uint64_t)MAX_GIB << 30, SIZE_MAX / 2);
    wn_lock(&zone->heap->lock);
    const uint64_t others = zone->heap->heap.bytes - (old ? old->size : 0);
    const bool allowed = count <= limit / item_size && others + count * item_size <= limit;
    wn_block *block = allowed ? resize_locked(zone, old, count * item_size) : NULL;
    wn_unlock(&zone->heap->lock);
    if (!allowed) {
        return WN_FAIL(WN_ERROR_LIMIT, "it would take more than the limit of %d GiB of memory",
                       MAX_GIB);
    }
    if (!block) {
        return WN_FAIL(WN_ERROR_MEMORY, "out of memory: the allocator refused %zu bytes",
                       count * item_size);
    }
    const void *pointer = block + 1;
    memcpy(items, (const void *)&pointer, sizeof pointer);
    return WN_OK;
}

wn_result wn_zone_allocate(wn_zone *zone, void *items, size_t count, size_t item_size) {
    WN_TRY(resize(zone, items, NULL, count, item_size));
    memset(block_at(items) + 1, 0, count * item_size);
    return WN_OK;
}

wn_result wn_zone_reserve(wn_zone *zone, void *items, size_t count, size_t item_size) {
    wn_block *block = block_at(items);
    if (block && count <= block->size / item_size) {
        return WN_OK;
    }
    const size_t capacity = block ? block->size / item_size : 0;
    return resize(zone, items, block, WN_MAX(count, capacity + capacity / 2), item_size);
}

void wn_zone_shrink(wn_zone *zone, void *items, size_t count, size_t item_size) {
    wn_block *block = block_at(items);
    if (block && count * item_size < block->size) {
        (void)resize(zone, items, block, count, item_size);
    }
}

void wn_zone_free(wn_zone *zone, void *block) {
    if (!block) {
        return;
    }
    wn_block *header = (wn_block *)block - 1;
    wn_lock(&zone->heap->lock);
    *header->link = header->next;
    if (header->next) {
        header->next->link = header->link;
    }
    wn_free(&zone->heap->heap, header, sizeof *header + header->size);
    wn_unlock(&zone->heap->lock);
}

void wn_zone_clear(wn_zone *zone) {
    while (zone->blocks) {
        wn_zone_free(zone, zone->blocks + 1);
    }
    zone->text_room = 0;
}

wn_result wn_zone_copy_text(wn_zone *zone, const char *text, size_t length, const char **copy) {
    if (length == 0) {
        *copy = "";
        return WN_OK;
    }
    if (length >= zone->text_room) {
        const size_t room = WN_MAX(length + 1, TEXT_BLOCK);
        WN_TRY(WN_NEW(zone, zone->text, room));
        zone->text_room = room;
    }
    *copy = memcpy(zone->text, text, length);
    zone->text += length + 1;
    zone->text_room -= length + 1;
    return WN_OK;
}

/* Shared bytes that never change once they are filled: a brick, or a branch of the tree. The count
 * of users is guarded by the tree's lock; the bytes may be read without it. */
#ifndef WN_VOXEL_BLOB_H
#define WN_VOXEL_BLOB_H

#include "base/heap.h"

typedef struct wn_blob {
    uint32_t users;
    uint32_t size;
} wn_blob;

static inline uint8_t *wn_blob_bytes(wn_blob *blob) {
    return (uint8_t *)(blob + 1);
}

static inline size_t wn_blob_footprint(const wn_blob *blob) {
    return sizeof *blob + blob->size;
}

/* It starts with one user. */
static inline wn_result wn_blob_create(wn_allocator allocator, size_t size, wn_blob **blob) {
    *blob = wn_allocate(&(wn_heap){.allocator = allocator}, sizeof **blob + size);
    if (!*blob) {
        return WN_ERROR_MEMORY;
    }
    **blob = (wn_blob){.users = 1, .size = (uint32_t)size};
    return WN_OK;
}

/* Accepts NULL. */
static inline void wn_blob_release(wn_allocator allocator, wn_blob *blob) {
    if (blob && --blob->users == 0) {
        wn_free(&(wn_heap){.allocator = allocator}, blob, wn_blob_footprint(blob));
    }
}

#endif

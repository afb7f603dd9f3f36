/* Our own buffers in the GPU's memory, and arrays in the host's. */
#ifndef WN_GPU_BUFFER_H
#define WN_GPU_BUFFER_H

#include "gpu/range.h"

/* Both make a buffer at least `size` bytes long, and leave it as it was if they fail. The first
 * leaves a replaced buffer's contents undefined; the second keeps them, and zeroes what is new. */
WN_INTERNAL wn_result wn_storage_reserve(wn_context *context, wn_storage *storage, size_t size,
                                         const char *label);
WN_INTERNAL wn_result wn_storage_grow(wn_context *context, wn_storage *storage, size_t size,
                                      const char *label);
/* Cuts a longer buffer to its first `size` bytes, unless the driver refuses the shorter one. */
WN_INTERNAL void wn_storage_shrink(wn_context *context, wn_storage *storage, size_t size,
                                   const char *label);
/* The size to ask of the first two when `size` creeps up: some to spare, within one binding. */
WN_INTERNAL size_t wn_with_headroom(const wn_context *context, wn_storage storage, size_t size);
/* The bytes of an array of words after which another can be bound. */
size_t wn_array_size(const wn_context *context, size_t words);
WN_INTERNAL void wn_storage_destroy(wn_context *context, wn_storage *storage);

/* Pinned host memory, mapped coherently for life; `access` is GL_MAP_READ_BIT or _WRITE_BIT. */
typedef struct wn_mapped {
    wn_storage storage;
    unsigned char *bytes;
} wn_mapped;

WN_INTERNAL wn_result wn_mapped_create(wn_context *context, wn_mapped *mapped, size_t size,
                                       GLbitfield access, const char *label);
WN_INTERNAL void wn_mapped_destroy(wn_context *context, wn_mapped *mapped);

/* Each issues the barrier that it needs. Offsets and sizes are multiples of 4. */
WN_INTERNAL void wn_fill(wn_context *context, wn_range range, uint32_t word);
WN_INTERNAL void wn_copy(wn_context *context, wn_range from, GLuint to, size_t to_offset);

/* A host's array as a kernel reads it: item i starts at word `first + i * stride` of `range`. */
typedef struct wn_host_array {
    wn_range range;
    uint32_t first, stride;
} wn_host_array;

enum { WN_ARRAY_REQUIRED = 1u << 0, WN_ARRAY_PACKED = 1u << 1 };

/* Refuses a buffer that is none of OpenGL's, is mapped, misaligned or too short for
 * `count` items. */
WN_INTERNAL wn_result wn_host_array_check(wn_context *context, const char *name, wn_buffer buffer,
                                          size_t item_size, size_t count, uint32_t flags);
/* Items `begin` up to `begin + count` of a checked array. All zero if there is no buffer
 * or item. */
WN_INTERNAL wn_host_array wn_host_array_slice(const wn_context *context, wn_buffer buffer,
                                              size_t item_size, size_t begin, size_t count);
/* The most items that one slice can hold; at least 1. */
WN_INTERNAL size_t wn_host_array_reach(const wn_context *context, wn_buffer buffer,
                                       size_t item_size);

#endif

/* A program's binary as a file. Version 1 is, with all numbers little-endian:
 *
 *     0  "WNPB"                                    24  u64 hash of the source
 *     4  u32 version                               32  u32 the driver's number for the format
 *     8  u64 hash of the file from byte 16 on      36  u32 size of the binary
 *    16  u64 hash of the driver's name             40  the binary
 */
#ifndef WN_GPU_BINARY_FILE_H
#define WN_GPU_BINARY_FILE_H

#include "base/heap.h"

/* 64-bit FNV-1a, carried on from `hash`. */
#define WN_HASH_START UINT64_C(0xCBF29CE484222325)
uint64_t wn_hash(uint64_t hash, const void *bytes, size_t size);

typedef struct wn_binary {
    uint64_t driver, source; /* hashes of what made it */
    uint32_t format, size;
    void *bytes; /* from the heap */
} wn_binary;

/* A file that is missing, damaged or of another version is WN_ERROR_FILE. The caller frees. */
wn_result wn_binary_read(wn_heap *heap, const char *path, wn_binary *binary);
/* Replaces the file in one step, so that another process finds the old one or the new. */
wn_result wn_binary_write(const char *path, const wn_binary *binary);

#endif

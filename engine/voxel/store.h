/* Reading a world's file, a record at a time, and checking each. */
#ifndef WN_VOXEL_STORE_H
#define WN_VOXEL_STORE_H

#include "base/file.h"
#include "voxel/format.h"

typedef struct wn_store {
    wn_heap heap;
    wn_file file;
    const uint8_t *bytes; /* the host's, in place of a file */
    wn_header header;
    /* After a save that failed, the file may have either of these instead: what that save found
     * there, or what it meant to write. */
    wn_header last_found, unsure;
    uint64_t bytes_read;
    struct wn_store_workspace *workspace;
} wn_store;

wn_result wn_store_open(wn_store *store, const char *path);
wn_result wn_store_open_bytes(wn_store *store, const uint8_t *bytes, size_t size);
void wn_store_close(wn_store *store);
/* Allocates what reading needs, unless that is done. */
wn_result wn_store_prepare(wn_store *store);

size_t wn_store_bytes(const wn_store *store);

/* The newer good copy of a file's header, and which of the two it is. */
wn_result wn_read_header(const wn_file *file, wn_header *header, uint32_t *copy);

/* A node's cells as they are stored, good until the next read. */
wn_result wn_store_read_record(wn_store *store, wn_voxel_node node, wn_record record,
                               const uint8_t **bytes);
wn_result wn_store_read_brick(wn_store *store, wn_voxel_node node, wn_record record,
                              wn_blob **brick);
wn_result wn_store_read_branch(wn_store *store, wn_voxel_node node, wn_record record,
                               wn_blob **branch);
wn_result wn_store_read_palette(wn_store *store, uint8_t palette[WN_PALETTE_SIZE]);

#endif

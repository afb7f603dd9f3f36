/* What the octree is made of: links to where a node's content lies, and branches of such links. */
#ifndef WN_VOXEL_LINK_H
#define WN_VOXEL_LINK_H

#include "voxel/blob.h"

typedef enum wn_link_kind {
    WN_LINK_GENERATED = 0,
    WN_LINK_ENLARGED, /* from the cells of the nearest ancestor that has its own */
    WN_LINK_UNIFORM,
    WN_LINK_FILE,
    WN_LINK_BRICK,
    WN_LINK_BRANCH
} wn_link_kind;

typedef struct wn_record {
    uint64_t offset;
    uint32_t size, checksum;
} wn_record;

/* Stands for a node and all below it or, as a branch's `cells`, for one chunk. A node of level 0 is
 * no more than its chunk. */
typedef struct wn_link {
    wn_link_kind kind;
    uint16_t type; /* UNIFORM */
    union {
        wn_record record; /* FILE */
        wn_blob *blob;    /* BRICK, BRANCH */
    };
} wn_link;

typedef struct wn_branch {
    wn_link cells, children[8];
} wn_branch;

/* The blobs of unsaved edits. */
typedef struct wn_edit_memory {
    wn_allocator allocator;
    size_t bytes, max_bytes;
} wn_edit_memory;

static inline const wn_branch *wn_branch_in(wn_blob *blob) {
    return (const void *)wn_blob_bytes(blob);
}

static inline wn_link wn_uniform_link(uint16_t type) {
    return (wn_link){.kind = WN_LINK_UNIFORM, .type = type};
}

bool wn_links_equal(const wn_link *a, const wn_link *b);
wn_link wn_link_share(wn_link link);
void wn_link_release(wn_edit_memory *memory, wn_link link);
/* A link to a new blob, counted against `memory`. */
wn_result wn_link_create(wn_edit_memory *memory, wn_link_kind kind, size_t size, wn_link *link);
/* Whether all its children are uniform, and of one type. */
bool wn_branch_is_uniform(const wn_branch *branch);

#endif

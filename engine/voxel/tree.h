/* The octree. Nothing in it is ever changed: an edit builds new branches from its chunks up to a
 * new root, sharing the rest, and so fails without a trace. Only edits that are not saved yet live
 * in memory; all else is a link to the file or the generator, and passes through the cache.
 *
 * All but the first two functions need the tree's lock. */
#ifndef WN_VOXEL_TREE_H
#define WN_VOXEL_TREE_H

#include "base/threads.h"
#include "voxel/cache.h"
#include "voxel/store.h"

typedef struct wn_tree {
    wn_allocator allocator;
    wn_voxel_generator generator;

    wn_mutex lock; /* guards all that follows */
    wn_link root;
    wn_edit_memory edits;
    wn_cache cache;
    wn_store store;
    uint64_t generated;
} wn_tree;

/* A place on the way down. Its links are borrowed from the tree. */
typedef struct wn_cursor {
    wn_voxel_node node;
    wn_link link;
    wn_voxel_node coarse_node; /* what ENLARGED means here */
    wn_link coarse_cells;
} wn_cursor;

/* A chunk, ready to be read with or without the lock. */
typedef struct wn_chunk {
    wn_blob *brick; /* held; NULL if every cell is `type` */
    uint16_t type;
    bool edited;            /* the brick is the tree's, not the cache's */
    uint32_t enlarged;      /* by this many levels */
    bool uniform;           /* every finer level is `type` too */
    uint32_t uniform_level; /* and so is the whole of the ancestor at this level */
} wn_chunk;

/* `desc` has its defaults. Free the tree after a failure too. */
wn_result wn_tree_init(wn_tree *tree, const wn_voxel_world_desc *desc);
void wn_tree_free(wn_tree *tree);

wn_cursor wn_root_cursor(wn_link root);
/* What lies under a cursor, whatever its kind. */
wn_result wn_cursor_open(wn_tree *tree, const wn_cursor *cursor, wn_branch *branch);
wn_cursor wn_cursor_child(const wn_cursor *cursor, const wn_branch *branch, uint32_t child);

/* These two let go of the lock while the generator runs. `cells` is the cursor's own link to them.
 */
wn_result wn_chunk_at(wn_tree *tree, const wn_cursor *cursor, wn_link cells, wn_chunk *chunk);
wn_result wn_chunk_find(wn_tree *tree, wn_link root, wn_voxel_node node, wn_chunk *chunk);
void wn_chunk_release(wn_tree *tree, const wn_chunk *chunk);

/* Copies `part` of a chunk into an array that holds `whole`; both are in cells of its level. */
void wn_chunk_read(const wn_chunk *chunk, wn_voxel_box part, const wn_voxel_box *whole,
                   uint16_t *cells);

#endif

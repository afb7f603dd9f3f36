/* Applying an edit to a tree, and carrying it up through the levels. */
#ifndef WN_VOXEL_EDIT_H
#define WN_VOXEL_EDIT_H

#include "voxel/tree.h"

typedef enum wn_cover {
    WN_COVER_NONE,
    WN_COVER_PART,
    WN_COVER_ALL, /* the node becomes `type` throughout */
    WN_COVER_DROP /* the node keeps its cells and loses all below it */
} wn_cover;

typedef struct wn_edit wn_edit;
struct wn_edit {
    wn_voxel_box box; /* nothing outside it changes */
    uint16_t type;
    const void *shape;
    /* Asked about nodes that meet the box. Default: PART. */
    wn_cover (*cover)(const wn_edit *edit, wn_voxel_node node);
    /* Changes the cells of `part`, which lies in one chunk; they hold the old types. */
    void (*paint)(const wn_edit *edit, const wn_voxel_box *part, uint16_t *cells);
};

/* A tree with room to work in: the new cells, the finer ones that they come from, and the old. */
typedef struct wn_editor {
    wn_tree *tree;
    uint16_t fresh[WN_VOXEL_CHUNK_CELLS], finer[WN_VOXEL_CHUNK_CELLS], old[WN_VOXEL_CHUNK_CELLS];
} wn_editor;

/* Replaces `*root`, which the caller owns, or leaves it on failure. Needs the tree's lock. */
wn_result wn_edit_apply(wn_editor *editor, const wn_edit *edit, wn_link *root);

#endif

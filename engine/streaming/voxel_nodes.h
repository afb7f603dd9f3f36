/* The part of the octree that a stream mirrors. Every node keeps its quads on the GPU and none
 * keeps its cells, so going back to a coarser level takes no work and no memory. The leaves of the
 * part that is split are shown, each as one object. */
#ifndef WN_STREAMING_VOXEL_NODES_H
#define WN_STREAMING_VOXEL_NODES_H

#include "streaming/voxel_workers.h"
#include "voxel/boxes.h"

#include <winnow/render.h>

typedef struct wn_chunk_mesh {
    wn_chunk_shape shape;
    wn_geometry geometry; /* none if it has no quads */
} wn_chunk_mesh;

typedef enum wn_node_state {
    WN_NODE_LOADING,
    WN_NODE_READY,
    WN_NODE_FAILED /* it is not asked for again until an edit touches it */
} wn_node_state;

/* An edit's nodes get their new meshes one by one, and start to use them all at once. */
typedef enum wn_edit_state {
    WN_EDIT_NONE,
    WN_EDIT_STALE,
    WN_EDIT_MESHED,
    WN_EDIT_FAILED
} wn_edit_state;

typedef struct wn_stream_node {
    wn_voxel_node place;
    struct wn_family *children;
    wn_voxel_job *job;
    double next_visit; /* no level changes here or below until the eye has travelled this far */
    wn_node_state state;
    wn_edit_state edit;
    bool split; /* its children are shown in its place */
    bool shown;
    wn_chunk_mesh mesh;
    wn_chunk_mesh other; /* during an edit the mesh to come; after it, the one to be freed */
    bool other_is_old;

    /* As the scene has it. */
    wn_model model;
    wn_object object;
    bool object_is_set; /* its layers and data */
    uint32_t ranges, quads;

    bool dirty; /* the scene may be out of date */
    struct wn_stream_node *next_dirty;
} wn_stream_node;

typedef struct wn_family {
    wn_stream_node nodes[8];
    struct wn_family *next_removed;
} wn_family;

typedef struct wn_node_tree {
    wn_heap heap;
    wn_workers *workers; /* which keep the count of memory */
    wn_stream_node root;
    wn_stream_node *dirty;
    wn_family *removed;   /* no longer in the tree, but still in the scene */
    bool short_of_memory; /* a claim was refused */
    uint64_t cancelled;
} wn_node_tree;

/* Leaves it childless if the cap allows no more. */
wn_result wn_node_add_children(wn_node_tree *tree, wn_stream_node *node);
void wn_node_remove_children(wn_node_tree *tree, wn_stream_node *node);
void wn_node_cancel_job(wn_node_tree *tree, wn_stream_node *node);
/* Frees the first of `removed`. */
void wn_free_removed_family(wn_node_tree *tree);

void wn_mark_dirty(wn_node_tree *tree, wn_stream_node *node);
/* Marks what is shown in a node's place and beside it, since their seams depend on it. */
void wn_mark_surroundings(wn_node_tree *tree, const wn_stream_node *node);

#endif

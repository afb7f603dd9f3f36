/* The terrain's quadtree: which tiles the eye wants, where they are cached, and which of them can
 * be shown together. It makes no OpenGL call. */
#ifndef WN_STREAMING_TILE_TREE_H
#define WN_STREAMING_TILE_TREE_H

#include "base/heap.h"

#include <winnow/terrain.h>

/* A tile's edges are numbered -x, +x, -z, +z. */
enum { WN_TILE_EDGES = 4 };

#define WN_NO_TILE UINT32_MAX

typedef struct wn_tile_place {
    uint32_t level, x, z; /* level 0 is the root */
} wn_tile_place;

/* An entry of the cache. */
typedef struct wn_tile {
    wn_tile_place place;
    uint64_t made, wanted; /* in which update; never 0 while the entry holds a tile */
    float low, high;       /* the terrain's whole range until the tile is measured */
    float error;           /* its farthest from the true heights; 0 until it is measured */
    uint64_t batch;        /* that made it, whose readback has its range */
    bool measured, split, shown;
    uint8_t coarser_edges; /* if shown: a bit for each edge that meets a coarser tile */
} wn_tile;

/* A tile that the eye wants. */
typedef struct wn_tile_node {
    wn_tile_place place;
    uint32_t entry, first_child, parent;
    uint32_t neighbours[WN_TILE_EDGES]; /* of its level; itself at the terrain's rim */
    float low, high, distance;
    float excess; /* its error on screen, over what is allowed */
    bool reached; /* it or its descendants are shown */
} wn_tile_node;

typedef struct wn_tile_tree {
    wn_terrain_desc desc; /* with its defaults, and without its pointers */
    uint64_t update;
    wn_tile *tiles;
    wn_tile_node *nodes; /* each after its parent */
    uint32_t *order;     /* of the nodes: coarsest first, and then nearest */
    uint32_t *buckets;   /* a hash table from place to entry */
    uint32_t node_count, table_size;
    bool indexed; /* the hash table is up to date */
} wn_tile_tree;

/* What decides which tiles are wanted. */
typedef struct wn_tile_viewer {
    const float *eye;
    float detail;
    /* A tile is too coarse while its error times this exceeds its distance, or 1 if the view is
     * orthographic. With 0, errors do not count. */
    float error_scale;
    bool orthographic;
} wn_tile_viewer;

static inline uint32_t wn_tile_vertices(const wn_terrain_desc *desc) {
    return (desc->tile_cells + 1) * (desc->tile_cells + 1);
}

wn_result wn_tile_tree_create(wn_heap *heap, const wn_terrain_desc *desc, wn_tile_tree *tree);
void wn_tile_tree_destroy(wn_heap *heap, wn_tile_tree *tree);

/* Begins an update by listing the wanted nodes, no more than the cache holds. */
void wn_tile_tree_select(wn_tile_tree *tree, const wn_tile_viewer *viewer);
/* Gives a node that has none the entry that has gone unwanted for longest. */
void wn_tile_tree_cache(wn_tile_tree *tree, wn_tile_node *node);
/* Takes the entry back, when the tile could not be made. */
void wn_tile_tree_uncache(wn_tile_tree *tree, wn_tile_node *node);
/* Ends an update by marking the tiles to show. */
void wn_tile_tree_show(wn_tile_tree *tree);

/* The lowest corner in x and z; returns the side. */
float wn_tile_square(const wn_tile_tree *tree, wn_tile_place place, float corner[2]);

#endif

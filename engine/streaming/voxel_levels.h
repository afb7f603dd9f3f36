/* Which level is shown where: the tree grows toward the eye, and is cut back behind it. */
#ifndef WN_STREAMING_VOXEL_LEVELS_H
#define WN_STREAMING_VOXEL_LEVELS_H

#include "streaming/voxel_nodes.h"

enum { WN_MAX_WANTED_FAMILIES = 24 };

/* The families with a member still loading, as far as the queue has room for them. */
typedef struct wn_wanted {
    struct {
        wn_family *family;
        double urgency;
    } best[WN_MAX_WANTED_FAMILIES]; /* the most urgent first */
    uint32_t count;
} wn_wanted;

typedef struct wn_levels {
    /* In cells of level 0. */
    double eye[3], travelled;
    double fixed_distance; /* of everything from an orthographic camera, or else 0 */
    double reach;          /* a node splits within this many of its own cells */
    double coarsening;     /* divides `reach`; 1 while there is enough memory */
    bool visit_all;

    /* Of the update in progress. */
    uint32_t splits_left;
    uint32_t waiting; /* chunks */
    bool unfinished;
    wn_wanted wanted;
} wn_levels;

bool wn_node_is_near(const wn_levels *levels, const wn_stream_node *node);
/* Splits and merges, and fills `wanted`. */
wn_result wn_choose_levels(wn_levels *levels, wn_node_tree *tree);

#endif

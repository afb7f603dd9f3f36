/* An asset with what only the library reads. Every wn_asset is the start of one. */
#ifndef WN_ASSETS_WHOLE_ASSET_H
#define WN_ASSETS_WHOLE_ASSET_H

#include "assets/zone.h"

#include <winnow/assets.h>

/* A channel that moves a node. */
typedef struct wn_track {
    const wn_asset_channel *channel;
    uint32_t clip;
    uint32_t order;     /* within its clip */
    float shortest_gap; /* between two of its keys, in seconds; infinite if it has only one */
} wn_track;

/* An instance that follows a joint of a skin. */
typedef struct wn_joint_instance {
    uint32_t instance;
    uint32_t skin, joint;
    uint32_t parent;  /* an instance that has the skin */
    float offset[16]; /* from its mesh to the joint's space */
} wn_joint_instance;

typedef struct wn_whole_asset {
    wn_asset asset;
    wn_shared_heap *heap;
    wn_track *tracks; /* by node, and then by clip */
    size_t track_count;

    /* With WN_ASSET_ANIMATED. */
    bool animated;
    wn_joint_instance *joint_instances;
    uint32_t *moving_nodes; /* whose instances a clip can move, and which follow no joint */
    uint32_t joint_instance_count, moving_node_count;
    /* For each node that can move and has GPU instances, their matrices within it. The list itself
     * is NULL if there is no such node. */
    float (**instance_locals)[16];
} wn_whole_asset;

static inline const wn_whole_asset *wn_whole(const wn_asset *asset) {
    return (const wn_whole_asset *)asset;
}

#endif

/* The models and objects of the chunks that are shown, with the seams that each needs. */
#ifndef WN_STREAMING_VOXEL_OBJECTS_H
#define WN_STREAMING_VOXEL_OBJECTS_H

#include "streaming/voxel_nodes.h"

#include <winnow/voxel_stream.h>

typedef struct wn_chunk_objects {
    wn_renderer *renderer;
    const wn_voxel_stream_desc *desc; /* with its defaults */
    wn_workers *workers;              /* which keep the count of memory */
    uint64_t quads;
    uint32_t chunks;
} wn_chunk_objects;

/* Brings the scene into line with the dirty nodes, then frees the removed ones. What fails stays
 * for the next time. */
wn_result wn_update_objects(wn_chunk_objects *objects, wn_node_tree *tree);
/* Takes the removed families out of the scene and the renderer, and frees them. */
wn_result wn_free_removed(wn_chunk_objects *objects, wn_node_tree *tree);

#endif

/* What a voxel stream holds. An update takes in finished chunks, follows edits, splits and merges,
 * brings the objects into line, and refills the queue. */
#ifndef WN_STREAMING_VOXEL_STREAM_H
#define WN_STREAMING_VOXEL_STREAM_H

#include "base/owned.h"
#include "streaming/voxel_jobs.h"
#include "streaming/voxel_memory.h"
#include "streaming/voxel_objects.h"

struct wn_voxel_stream {
    wn_owned owned;
    wn_heap heap;
    wn_renderer *renderer;
    wn_voxel_stream_desc desc;
    wn_material own_material;
    uint64_t revision; /* the world's, as far as it has been followed */

    wn_workers workers;
    wn_node_tree tree;
    wn_levels levels;
    wn_memory_cap cap;
    wn_uploads uploads;
    wn_chunk_objects objects;
    wn_voxel_stream_stats stats;
};

#endif

/* Asking the threads for chunks, and uploading what they make. */
#ifndef WN_STREAMING_VOXEL_JOBS_H
#define WN_STREAMING_VOXEL_JOBS_H

#include "streaming/voxel_levels.h"

typedef struct wn_uploads {
    wn_renderer *renderer;
    wn_voxel_job_list arrived; /* finished, and waiting for their turn */
    size_t bytes_left;         /* of the update in progress */
    uint64_t bytes;            /* by that update */
    uint64_t meshed;           /* chunks so far */
} wn_uploads;

wn_result wn_take_finished(wn_uploads *uploads, wn_node_tree *tree);
void wn_empty_queue(wn_workers *workers);
/* Asks for the chunks of the edit in progress, then for the wanted ones. Returns how many of the
 * edit's are waiting to replace a mesh. */
uint32_t wn_refill_queue(wn_workers *workers, wn_stream_node *root, const wn_wanted *wanted);

#endif

/* Merging the faces of one direction into quads. */
#ifndef WN_VOXEL_MERGE_H
#define WN_VOXEL_MERGE_H

#include "voxel/faces.h"

enum { WN_LINES = WN_VOXEL_SIDE * WN_VOXEL_SIDE };

/* Working space, zeroed at first. */
typedef struct wn_merger {
    /* For each line through the chunk: the quad that would continue its last one, and where that
     * is. Entries of earlier sweeps are told apart by their top byte. */
    uint64_t next_quads[WN_LINES];
    uint32_t last_quads[WN_LINES];
    uint8_t sweep;
    uint64_t merged[WN_VOXEL_CHUNK_CELLS + 1]; /* of one direction, with `look` in the top half */
} wn_merger;

/* Uses up that direction's bands. Returns the number of quads that it wrote. */
uint32_t wn_merge_faces(wn_merger *merger, wn_faces *found, uint32_t face, bool shaded,
                        wn_voxel_quad *quads);

#endif

/* What a world holds. */
#ifndef WN_VOXEL_WORLD_H
#define WN_VOXEL_WORLD_H

#include "voxel/edit.h"

#include <winnow/voxel_file.h>

enum { WN_MAX_CHANGES = 256 };

typedef struct wn_change {
    wn_voxel_box box;
    uint64_t revision; /* of the last edit in it */
} wn_change;

struct wn_voxel_world {
    wn_tree tree; /* its lock also guards all that follows */
    wn_editor editor;
    wn_heap heap;
    uint8_t *palette; /* NULL while it is all white */
    bool palette_changed;

    uint64_t revision;
    wn_change changes[WN_MAX_CHANGES]; /* oldest first */
    size_t change_count;
};

wn_result wn_world_create(const wn_voxel_world_desc *desc, wn_voxel_world **world);

/* Tells the host how far a job has come, and fails if the host stops it. */
wn_result wn_report_progress(wn_voxel_progress progress, double done);

/* These need the lock. */

/* Takes over a new root, and notes where it differs from the last. */
void wn_world_commit(wn_voxel_world *world, wn_link root, wn_voxel_box changed);
wn_result wn_world_reserve_palette(wn_voxel_world *world);

#endif

/* Skeletons, and clips as a host makes them. */
#ifndef WN_ANIMATION_CLIPS_H
#define WN_ANIMATION_CLIPS_H

#include "animation/tables.h"

#include <winnow/animation.h>

typedef struct wn_skeleton_item {
    wn_pool_entry entry;
    wn_rows *inverse_binds; /* NULL for a free index */
    uint32_t joint_count;
    uint32_t rest_clip; /* its rest pose, and then its bind matrices */
    bool linear_fades;
} wn_skeleton_item;

typedef WN_POOL(wn_skeleton_item) wn_skeletons;

void wn_skeletons_destroy(wn_heap *heap, wn_skeletons *skeletons);
/* `name` is what a message calls the handle. */
wn_result wn_skeleton_check(const wn_skeletons *skeletons, wn_skeleton skeleton, const char *name);
bool wn_clip_is_live(const wn_tables *tables, wn_clip clip);

/* Refuses matrices that are not affine, not finite, or so large that bounds of them would not be.
 */
wn_result wn_matrices_check(const char *name, const float *matrices, size_t count);
/* Turns a pose of a host's into skinning matrices. */
void wn_pose_bake(const wn_skeleton_item *skeleton, const float *pose, wn_rows *matrices);

#endif

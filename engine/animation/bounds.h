/* Bounds of skinned vertices. Such a vertex is a weighted mean of where its joints would each put
 * it, and a pose between frames or clips is a weighted mean of baked ones. So whatever is convex,
 * and holds each joint's box in each baked frame, holds every vertex at every time.
 * Only a fade that turns its joints can leave that hull, and there skin.glsl clamps to the bounds.
 */
#ifndef WN_ANIMATION_BOUNDS_H
#define WN_ANIMATION_BOUNDS_H

#include "animation/rows.h"
#include "base/heap.h"

#include <winnow/animation.h>

/* Empty while `low[0]` is above `high[0]`. */
typedef struct wn_box {
    float low[3], high[3];
} wn_box;

/* The first box is around the vertices that never move, and the next around those that joint 0
 * has a weight in, and so on. Empty when zeroed. */
typedef WN_ARRAY(wn_box) wn_joint_boxes;

/* Checks the vertices of `desc`, and adds them. It does not look at the skeleton. */
WN_INTERNAL wn_result wn_joint_boxes_add_vertices(wn_heap *heap, wn_joint_boxes *boxes,
                                                  const wn_skin_desc *desc);
/* Adds `count` boxes, the first to the first. */
WN_INTERNAL wn_result wn_joint_boxes_add(wn_heap *heap, wn_joint_boxes *boxes, const wn_box *more,
                                         size_t count);

/* The joint that is most like a trunk: large, and near the middle of all the vertices. */
uint32_t wn_joint_boxes_trunk(const wn_joint_boxes *boxes);

typedef struct wn_pose_bounds {
    wn_box box;
    float center[3], radius;
} wn_pose_bounds;

WN_INTERNAL wn_box wn_empty_box(void);
/* Each widens its first argument to hold the boxes in one pose: a matrix for each joint. */
void wn_box_hold_pose(wn_box *box, const wn_joint_boxes *boxes, const wn_rows *pose);
void wn_sphere_hold_pose(wn_pose_bounds *bounds, const wn_joint_boxes *boxes, const wn_rows *pose);
/* With a sphere about its middle, whose radius is still 0. */
wn_pose_bounds wn_bounds_of_box(wn_box box);
/* Wider by so much on every side. */
wn_pose_bounds wn_bounds_padded(wn_pose_bounds bounds, float padding);

#endif

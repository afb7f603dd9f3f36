/* What the renderer may ask of an animator, beyond animation.h. */
#ifndef WN_ANIMATION_INTERNAL_H
#define WN_ANIMATION_INTERNAL_H

#include "animation/bounds.h"

/* Gives a descriptor with no levels, and bounds around the boxes in the rest pose. */
WN_INTERNAL wn_result wn_skeleton_bound_rest_pose(const wn_animator *animator, wn_skeleton skeleton,
                                                  const wn_joint_boxes *boxes, wn_model_desc *desc);
/* As wn_model_set_skin, within a call. On success it takes the boxes, and leaves them empty. */
WN_INTERNAL wn_result wn_model_take_skin(wn_animator *animator, wn_model model,
                                         wn_skeleton skeleton, wn_joint_boxes *boxes);

/* Gives a new animator a buffer texture of all that wn_animator_bind binds, which it keeps so.
 * From then on wn_animator_destroy passes it over. */
WN_INTERNAL wn_result wn_animator_adopt(wn_animator *animator, uint32_t *texture);
WN_INTERNAL void wn_animator_destroy_adopted(wn_animator *animator);

#endif

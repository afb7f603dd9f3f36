/* A place on a joint of an object, as attachments and wn_joints_locate name it. */
#ifndef WN_ANIMATION_JOINTS_H
#define WN_ANIMATION_JOINTS_H

#include "shaders/animation/layout.h"

#include <winnow/animation.h>

/* The object may be reserved, and `name` is what a message calls it. */
wn_result wn_joint_check(const wn_animator *animator, wn_object object, const char *name,
                         uint32_t joint, const float offset[16]);
/* The object is the record's parent. */
wn_attachment_record wn_joint_record(wn_object object, uint32_t joint, const float offset[16]);

#endif

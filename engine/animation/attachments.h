/* Objects that follow a joint of another. A kernel works out their transforms, and hands them to
 * wn_objects_update_gpu. */
#ifndef WN_ANIMATION_ATTACHMENTS_H
#define WN_ANIMATION_ATTACHMENTS_H

#include "base/heap.h"
#include "gpu/range.h"
#include "shaders/animation/layout.h"

#include <winnow/animation.h>

typedef struct wn_attachments {
    /* A record counts only while its object's place names it. The others go at the next update. */
    WN_ARRAY(wn_attachment_record) records;
    WN_ARRAY(uint32_t) places; /* by an object's index, or WN_NO_ATTACHMENT */
    bool unsent;
    wn_storage buffer, followed;
} wn_attachments;

void wn_attachments_destroy(wn_context *context, wn_attachments *attachments);
/* Detaches the objects that were removed, and those whose parents were. */
void wn_attachments_drop_removed(wn_attachments *attachments, const wn_scene *scene);
/* Detaches the objects whose parents have these indices. */
void wn_attachments_drop_parents(wn_attachments *attachments, uint32_t first, uint32_t count);
/* Moves the objects. The animator's tables are up to date. */
wn_result wn_attachments_follow(wn_attachments *attachments, wn_scene *scene, wn_range tables);
void wn_attachments_trim(wn_context *context, wn_attachments *attachments);

#endif

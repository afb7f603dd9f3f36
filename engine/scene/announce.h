/* Telling views which objects are about to move or change layers. */
#ifndef WN_SCENE_ANNOUNCE_H
#define WN_SCENE_ANNOUNCE_H

#include "base/owned.h"
#include "scene/changes.h"
#include "scene/gpu_update.h"

typedef struct wn_audience {
    wn_context *context;
    wn_owned *observers; /* those that have a `before_change` listen */
    uint32_t opened;     /* no object from this index on has been on the GPU */
} wn_audience;

/* The objects in the queue, or once that is sent, those of a bulk move or of a host's kernel. */
wn_result wn_announce_queued(wn_audience to, const wn_changes *changes);
wn_result wn_announce_objects(wn_audience to, const wn_object *objects, size_t count);
wn_result wn_announce_update(wn_audience to, const wn_gpu_update *update);

#endif

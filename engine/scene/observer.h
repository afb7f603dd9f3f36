/* A view, as far as the scene knows it. */
#ifndef WN_SCENE_OBSERVER_H
#define WN_SCENE_OBSERVER_H

#include "base/owned.h"
#include "gpu/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { WN_OBSERVER_GROUP = 4 };

/* Objects that are about to move or change layers. Indices may repeat, or name no object. */
typedef struct wn_targets {
    wn_host_array indices;   /* with no buffer, a range that starts at its `first` */
    wn_host_array gpu_count; /* optional: items from this number on are left out */
    uint32_t begin, count;   /* the number of the first item, and how many there are */
    uint32_t page;           /* of records: the objects on the others are left out */
} wn_targets;

typedef struct wn_observer {
    wn_owned owned;
    /* Optional: an index no longer stands for the object that it did. */
    void (*forget)(struct wn_observer *self, uint32_t index);
    /* Optional: the scene has been trimmed, and its snapshot shows the new capacities. Objects have
     * changed slots, and no prepared list may be drawn again. Where a smaller buffer is refused,
     * the larger one stays. */
    void (*trim)(struct wn_observer *self);
    /* Optional, and the same for all that have it. It is called for up to WN_OBSERVER_GROUP of them
     * at once, after a barrier, and makes one launch. The models on the GPU are up to date. */
    wn_result (*before_change)(struct wn_observer *const *group, size_t count,
                               const wn_targets *targets);
    uint64_t round;   /* the scene's to set: the last in which it was prepared */
    bool holds_slots; /* it is between two passes, and needs objects to stay in their slots */
} wn_observer;

#endif

/* A view, as far as the scene knows it. */
#ifndef WN_SCENE_OBSERVER_H
#define WN_SCENE_OBSERVER_H

#include "base/owned.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct wn_observer {
    wn_owned owned;
    /* Optional: an index no longer stands for the object that it did. */
    void (*forget)(struct wn_observer *self, uint32_t index);
    /* Optional: the scene has been trimmed, and its snapshot shows the new capacities. Objects have
     * changed slots, and no prepared list may be drawn again. Where a smaller buffer is refused,
     * the larger one stays. */
    void (*trim)(struct wn_observer *self);
    uint64_t round;   /* the scene's to set: the last in which it was prepared */
    bool holds_slots; /* it is between two passes, and needs objects to stay in their slots */
} wn_observer;

#endif

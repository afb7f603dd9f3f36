/* The most that any view can draw, as the CPU can prove it from which objects use which models.
 *
 * Arrays marked [fading] are for a view without fading, and for one with it, where an object can be
 * at two different levels of its model. */
#ifndef WN_SCENE_DRAW_BOUNDS_H
#define WN_SCENE_DRAW_BOUNDS_H

#include "base/heap.h"

typedef struct wn_batch_bounds {
    uint32_t commands[2][2]; /* [mirrored][fading]: opaque commands that have instances at once */
    uint64_t blended[2];     /* [fading]: commands, one for each blended mesh of each instance */
} wn_batch_bounds;

typedef struct wn_draw_bounds {
    WN_ARRAY(wn_batch_bounds) batches; /* by the host's number, as many as the command table has */
    uint64_t blended_objects;          /* that can show a blended mesh */
    uint64_t blended_commands[2];      /* [fading], over all batches */
    uint64_t revision;                 /* rises when any of this changes */
} wn_draw_bounds;

#endif

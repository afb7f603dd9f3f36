/* A large move is bound by the host's memory, so it is checked and written to the ring in one pass.
 * Nothing is launched until all of it has passed. */
#ifndef WN_SCENE_BULK_MOVE_H
#define WN_SCENE_BULK_MOVE_H

#include "gpu/buffer.h"
#include "scene/objects.h"
#include "scene/transforms.h"

typedef struct wn_bulk_mover {
    WN_ARRAY(uint32_t) named; /* a bit for each object, to find repeats */
} wn_bulk_mover;

typedef struct wn_bulk_move {
    wn_range moves; /* in the ring; none for a move that names an object twice or has a fault */
    bool newly_mirrored; /* it mirrors an object that the CPU never had */
} wn_bulk_move;

/* Whether a move is large enough, and still fits one part of the ring. */
bool wn_bulk_move_suits(const wn_context *context, const wn_objects *objects, size_t count);
wn_result wn_bulk_move_write(wn_context *context, wn_bulk_mover *mover, const wn_objects *objects,
                             const wn_object *handles, const wn_transforms *transforms,
                             wn_bulk_move *move);
/* Gives back its memory; the next move makes its own. */
void wn_bulk_mover_release(wn_heap *heap, wn_bulk_mover *mover);

#endif

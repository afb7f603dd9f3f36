/* The CPU's changes on their way to the GPU. They are queued on the host, at most one of each kind
 * for an object, so that any mix of small calls costs a launch for each kind and no two threads
 * write one object. They leave in the order of the arrays below. */
#ifndef WN_SCENE_CHANGES_H
#define WN_SCENE_CHANGES_H

#include "scene/birth_order.h"
#include "scene/models.h"
#include "scene/object_store.h"
#include "scene/objects.h"

#include <cglm/mat4.h>

#include <string.h>

typedef struct wn_changes {
    WN_ARRAY(uint32_t) removals;
    WN_ARRAY(wn_edit) edits;
    WN_ARRAY(wn_birth) births;            /* each takes in its object's later edits and moves */
    WN_ARRAY(wn_four_moves) moves;        /* its count is of single moves */
    WN_ARRAY(wn_birth_entry) birth_order; /* while births are sent */
    size_t most;                          /* of any kind, before they must be sent */
} wn_changes;

typedef struct wn_change_counts {
    size_t removals, edits, births, moves;
} wn_change_counts;

/* Compiles the kernels. */
wn_result wn_changes_create(wn_context *context, wn_changes *changes);
/* Of an empty queue, or at the end. It can be used again. */
void wn_changes_destroy(wn_heap *heap, wn_changes *changes);

/* For so many more, given that the queue is sent whenever it is full. */
wn_result wn_changes_make_room(wn_heap *heap, wn_changes *changes, wn_change_counts more);

static inline bool wn_changes_are_full(const wn_changes *changes) {
    return changes->removals.count == changes->most || changes->edits.count == changes->most ||
           changes->births.count == changes->most || changes->moves.count == changes->most;
}

static inline void wn_put_rows(wn_vec4 *rows, const float *transform) {
    mat4 transposed;
    memcpy(transposed, transform, sizeof transposed);
    glm_mat4_transpose(transposed);
    memcpy(rows, transposed, 3 * sizeof *rows);
}

static inline void wn_put_move(wn_four_moves *moves, size_t at, uint32_t target,
                               const float *transform) {
    wn_put_rows(&moves[at / 4].rows[at % 4 * 3], transform);
    moves[at / 4].targets[at % 4] = target;
}

/* A `target` is an index and WN_MOVE_ flags. `bits` are the new object's link's. */
void wn_queue_birth(wn_changes *changes, wn_objects *objects, uint32_t target, uint32_t bits,
                    uint32_t generation, const float *transform);
/* It cancels what was queued for the object. */
void wn_queue_removal(wn_changes *changes, const wn_objects *objects, uint32_t index);
void wn_queue_move(wn_changes *changes, wn_objects *objects, uint32_t target,
                   const float *transform);
/* The object's queued edit, or a new one that changes nothing. */
wn_edit *wn_queue_edit(wn_changes *changes, wn_objects *objects, uint32_t index);

static inline bool wn_changes_are_queued(const wn_changes *changes) {
    return changes->removals.count + changes->edits.count + changes->births.count +
               changes->moves.count >
           0;
}

/* Gives the store `index_count` indices, and empties the queue into it. The models on the GPU are
 * up to date. Objects that are born are stamped with `serial`. */
wn_result wn_changes_send(wn_context *context, wn_changes *changes, const wn_models *models,
                          wn_object_store *store, uint32_t index_count, uint32_t serial);
/* For moves that are already in a buffer. */
wn_result wn_run_moves(wn_context *context, const wn_models *models, wn_object_store *store,
                       wn_range moves, size_t count);

#endif

/* The CPU's changes on their way to the GPU. They are queued on the host, at most one move and one
 * edit for each object, so that any mix of small calls costs two launches and no two threads write
 * one object. */
#ifndef WN_SCENE_CHANGES_H
#define WN_SCENE_CHANGES_H

#include "scene/models.h"
#include "scene/object_store.h"
#include "scene/objects.h"

#include <cglm/mat4.h>

#include <string.h>

typedef struct wn_changes {
    WN_ARRAY(wn_four_moves) moves; /* its count is of single moves */
    WN_ARRAY(wn_edit) edits;
    size_t most; /* of either kind, before they must be sent */
} wn_changes;

/* Compiles the kernels. */
wn_result wn_changes_create(wn_context *context, wn_changes *changes);
void wn_changes_destroy(wn_heap *heap, wn_changes *changes);

/* For so many more, given that the queue is sent whenever it is full. */
wn_result wn_changes_make_room(wn_heap *heap, wn_changes *changes, size_t moves, size_t edits);

static inline bool wn_changes_are_full(const wn_changes *changes) {
    return changes->moves.count == changes->most || changes->edits.count == changes->most;
}

static inline void wn_put_move(wn_four_moves *moves, size_t at, uint32_t target,
                               const float *transform) {
    mat4 rows;
    memcpy(rows, transform, sizeof rows);
    glm_mat4_transpose(rows);
    memcpy(moves[at / 4].rows[at % 4 * 3], rows, 3 * sizeof rows[0]);
    moves[at / 4].targets[at % 4] = target;
}

/* `target` is an index and WN_MOVE_ flags. */
void wn_queue_move(wn_changes *changes, wn_objects *objects, uint32_t target,
                   const float *transform);
/* The object's queued edit, or a new one that changes nothing. */
wn_edit *wn_queue_edit(wn_changes *changes, wn_objects *objects, uint32_t index);

/* Brings the models on the GPU up to date, gives the store `index_count` indices, and empties the
 * queue into it. Objects that are born are stamped with `serial`. */
wn_result wn_changes_send(wn_context *context, wn_changes *changes, wn_models *models,
                          wn_object_store *store, uint32_t index_count, uint32_t serial);
/* For moves that are already in a buffer. */
wn_result wn_run_moves(wn_context *context, const wn_models *models, const wn_object_store *store,
                       wn_range moves, size_t count);

#endif

/* Works out the draw bounds. Each model adds to the batches of its meshes. When objects come, go or
 * change their model, a refresh compares every model's count of users with the last, and recounts
 * the meshes of only those models whose count differs. */
#ifndef WN_SCENE_DRAW_TALLY_H
#define WN_SCENE_DRAW_TALLY_H

#include "scene/draw_bounds.h"
#include "scene/models.h"
#include "scene/reservations.h"

/* Its arrays' items are private to draw_tally.c. */
typedef struct wn_draw_tally {
    wn_draw_bounds bounds;
    bool may_mirror;     /* some object may have been mirrored, at some time */
    uint32_t most_users; /* that one model can have */

    WN_ARRAY(struct wn_model_tally) models;
    WN_ARRAY(struct wn_batch_tally) batches;
    WN_ARRAY(struct wn_batch_usage) usages; /* of the model at hand */
    uint32_t unrestricted[2]; /* [mirrored]: reserved objects that may use any model */
    uint64_t models_revision, users_revision, reservations_revision; /* that it follows */
} wn_draw_tally;

/* Does nothing if neither the models, their users nor the reservations have changed. No mesh has a
 * batch from `batch_count` up. */
wn_result wn_draw_tally_refresh(wn_heap *heap, wn_draw_tally *tally, const wn_models *models,
                                const wn_reservations *reservations, size_t batch_count);
void wn_draw_tally_destroy(wn_heap *heap, wn_draw_tally *tally);

#endif

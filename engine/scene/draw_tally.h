/* Works out the draw bounds. Each model adds to the batches of its meshes, and a refresh recounts
 * only the models that have changed, or whose objects have. */
#ifndef WN_SCENE_DRAW_TALLY_H
#define WN_SCENE_DRAW_TALLY_H

#include "scene/draw_bounds.h"
#include "scene/maxima.h"
#include "scene/models.h"
#include "scene/reservations.h"

enum { WN_USER_STEPS = 8 * 24 };

/* Its arrays' items are private to draw_tally.c. */
typedef struct wn_draw_tally {
    wn_draw_bounds bounds;
    bool may_mirror;     /* some object may have been mirrored, at some time */
    uint32_t most_users; /* that one model can have, to within an eighth */

    WN_ARRAY(struct wn_model_tally) models;
    WN_ARRAY(struct wn_batch_tally) batches;
    WN_ARRAY(struct wn_batch_usage) usages;  /* of the model at hand */
    uint32_t models_by_users[WN_USER_STEPS]; /* a histogram; its first step means nothing */

    /* The reservations, as of that revision. */
    uint64_t reservations_revision;
    wn_model_list named;
    uint32_t unrestricted[2]; /* [mirrored]: reserved objects that may use any model */
    bool added_moved;
    wn_maxima restricted_offers, unrestricted_offers;
    bool unfinished; /* the last refresh failed, and left the offers half made */
} wn_draw_tally;

/* No mesh has a batch from `batch_count` up. */
wn_result wn_draw_tally_refresh(wn_heap *heap, wn_draw_tally *tally, wn_models *models,
                                const wn_reservations *reservations, size_t batch_count);
/* Takes a model out of the tally until the next refresh. Call it before its meshes change. */
void wn_draw_tally_withdraw(wn_draw_tally *tally, wn_models *models,
                            const wn_reservations *reservations, uint32_t index);
/* After wn_models_trim: gives its memory back, and has the next refresh count every model. */
void wn_draw_tally_trim(wn_heap *heap, wn_draw_tally *tally, wn_models *models);
void wn_draw_tally_destroy(wn_heap *heap, wn_draw_tally *tally);

#endif

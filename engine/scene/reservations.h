/* The ranges of indices that a host's kernel owns, and all that the CPU knows of their objects. */
#ifndef WN_SCENE_RESERVATIONS_H
#define WN_SCENE_RESERVATIONS_H

#include "base/heap.h"
#include "shaders/scene/params.h"

#include <winnow/scene.h>

typedef struct wn_reservation {
    uint32_t first, count;
    bool restricted; /* to the models of its permits, of which none may be left */
    bool moved;      /* a kernel's transforms have reached it, and may have been mirrored */
} wn_reservation;

typedef struct wn_reservations {
    WN_ARRAY(wn_reservation) ranges; /* in rising order */
    WN_ARRAY(wn_permit) permits;     /* in the order that params.h gives */
    uint32_t objects;                /* in all of them */
    bool added_moved;                /* a kernel's transforms have also reached added objects */
    uint64_t revision;
} wn_reservations;

void wn_reservations_destroy(wn_heap *heap, wn_reservations *reservations);

/* For one more, which names so many models. */
wn_result wn_reservations_make_room(wn_heap *heap, wn_reservations *reservations,
                                    size_t model_count);
/* With no models, its objects may use any. */
void wn_reservations_add(wn_reservations *reservations, uint32_t first, uint32_t count,
                         const wn_model *models, size_t model_count);
/* The one that starts at `first`, or NULL. */
const wn_reservation *wn_reservations_find(const wn_reservations *reservations, uint32_t first);
void wn_reservations_remove(wn_reservations *reservations, const wn_reservation *range);

/* Whether the reservation is restricted, and this is one of its models. */
bool wn_reservation_names(const wn_reservations *reservations, const wn_reservation *range,
                          uint32_t model);
/* For a model that is destroyed, so that the next one with its index is not permitted too. */
void wn_reservations_revoke(wn_reservations *reservations, uint32_t model);

/* A kernel's transforms may have reached the indices from `first` up to `end`. */
void wn_reservations_note_moves(wn_reservations *reservations, uint32_t first, uint32_t end,
                                bool any_added_objects);

#endif

/* Puts new objects in an order in which each run of 64 lies close together and is of about one
 * size, so that they are culled well from their first frame. A sort on the GPU would take a dozen
 * launches for the same. */
#ifndef WN_SCENE_BIRTH_ORDER_H
#define WN_SCENE_BIRTH_ORDER_H

#include "shaders/scene/params.h"

#include <stddef.h>

enum { WN_MOST_BIRTHS_ORDERED = 16384 };

typedef struct wn_birth_entry {
    uint16_t birth;        /* its place in the queue */
    uint16_t cell, sorted; /* while they are ordered */
} wn_birth_entry;

void wn_order_births(const wn_birth *births, const wn_model_record *models, wn_birth_entry *entries,
                     size_t count);

#endif

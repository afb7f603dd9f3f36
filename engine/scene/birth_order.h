/* Puts new objects in an order in which each run of 64 lies close together, so that they are culled
 * well from their first frame. A sort on the GPU would take a dozen launches for the same. */
#ifndef WN_SCENE_BIRTH_ORDER_H
#define WN_SCENE_BIRTH_ORDER_H

#include <stddef.h>
#include <stdint.h>

typedef struct wn_birthplace {
    float position[3];
    uint32_t birth; /* its place in the queue */
} wn_birthplace;

void wn_order_births(wn_birthplace *places, size_t count);

#endif

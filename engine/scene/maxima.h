/* The greatest value of each group, where values come and go. It keeps one entry for each distinct
 * value, in order, so it suits groups in which few differ. */
#ifndef WN_SCENE_MAXIMA_H
#define WN_SCENE_MAXIMA_H

#include "base/heap.h"

typedef struct wn_maxima_entry {
    uint64_t key; /* the group, and below it the value */
    uint32_t copies;
} wn_maxima_entry;

typedef WN_ARRAY(wn_maxima_entry) wn_maxima;

/* A group has 48 bits. A value that is removed must have been added. */
wn_result wn_maxima_add(wn_heap *heap, wn_maxima *maxima, uint64_t group, uint16_t value);
void wn_maxima_remove(wn_maxima *maxima, uint64_t group, uint16_t value);
/* 0 for an empty group. */
uint16_t wn_maximum_of(const wn_maxima *maxima, uint64_t group);

#endif

/* Keeping slots in spatial order. The GPU reports how far they have fallen out of it, a frame or
 * two late; when that costs more than a sort would, one runs in the background, a stage a round. */
#ifndef WN_SCENE_UPKEEP_H
#define WN_SCENE_UPKEEP_H

#include "gpu/readback.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

typedef struct wn_cluster_sort {
    bool running, whole, after_burst;
    uint32_t shift;         /* of the next radix pass */
    uint32_t first_slot;    /* at or before the first that it sorts */
    uint32_t slot_capacity; /* the scene's, when it began */
    uint32_t side;          /* the buffer that holds the pairs now */
} wn_cluster_sort;

typedef struct wn_upkeep {
    wn_cluster_sort sort;
    wn_storage pairs[2];

    wn_readback reports;
    wn_sections sections; /* the newest report */
    bool informed;        /* that report is from after the last sort */
    bool report_due;

    uint64_t sorts;           /* finished */
    uint64_t last_whole_sort; /* its number */
    uint32_t recent_begin;    /* the first slot that any sort since that one moved */
    uint64_t age;             /* rounds since the last sort */
    uint64_t placed, removed; /* objects, since the last whole sort */
    uint64_t placed_before;   /* of those, before the latest changes */
} wn_upkeep;

wn_result wn_upkeep_create(wn_scene *scene);
void wn_upkeep_destroy(wn_scene *scene);
/* After changes were applied. If many objects are new, it sorts them all at once. */
wn_result wn_upkeep_note_changes(wn_scene *scene);
/* Once a round. */
wn_result wn_upkeep_step(wn_scene *scene);

#endif

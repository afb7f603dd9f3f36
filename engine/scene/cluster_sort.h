/* A sort of the slots into spatial order, in steps between which the scene may change. */
#ifndef WN_SCENE_CLUSTER_SORT_H
#define WN_SCENE_CLUSTER_SORT_H

#include "scene/object_store.h"

typedef enum wn_sort_kind {
    WN_SORT_MOVERS, /* from the end of the still zone on */
    WN_SORT_WHOLE,
    WN_SORT_AFRESH /* whole, and it forgets which objects have moved */
} wn_sort_kind;

typedef struct wn_cluster_sort {
    bool running;
    wn_sort_kind kind;
    uint32_t first_slot;    /* at or before the first that it sorts */
    uint32_t slot_capacity; /* the store's, when it began */
    uint32_t shift;         /* of the next radix pass */
    uint32_t side;          /* the buffer that holds the pairs now */
    wn_storage pairs[2];
} wn_cluster_sort;

wn_result wn_cluster_sort_compile(wn_context *context);
/* Gives back the buffers of a sort that is not running; the next one makes its own. */
void wn_cluster_sort_release(wn_context *context, wn_cluster_sort *sort);

/* The first step. The still zone has at least `still_clusters`. */
wn_result wn_cluster_sort_begin(wn_context *context, wn_cluster_sort *sort,
                                const wn_object_store *store, wn_range models, wn_sort_kind kind,
                                uint32_t still_clusters);
/* The next step. Only the last moves objects to other slots. It clears `running`, and leaves the
 * boxes stale for a survey. */
wn_result wn_cluster_sort_step(wn_context *context, wn_cluster_sort *sort, wn_object_store *store,
                               wn_range models);

#endif

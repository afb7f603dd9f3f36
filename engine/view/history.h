/* What a view remembers from one prepare to the next: a wn_history for each object, and then one
 * for each cluster. */
#ifndef WN_VIEW_HISTORY_H
#define WN_VIEW_HISTORY_H

#include "scene/snapshot.h"

typedef struct wn_histories {
    wn_storage buffer;
    uint32_t objects, clusters;
    bool current; /* they cover the view's latest count */
} wn_histories;

/* Both keep what the scene's objects and clusters have. */
wn_result wn_histories_reserve(wn_context *context, wn_histories *histories,
                               const wn_snapshot *scene);
void wn_histories_trim(wn_context *context, wn_histories *histories, const wn_snapshot *scene);

#endif

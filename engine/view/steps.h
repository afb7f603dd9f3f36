/* A pass on the GPU. All the views of a call take each step together, and share its barrier. */
#ifndef WN_VIEW_STEPS_H
#define WN_VIEW_STEPS_H

#include "view/view.h"

enum { WN_MAX_VIEWS_IN_A_CALL = 256 };

/* Each view has adopted its plan, and comes after its lod_view if that is among them. */
typedef struct wn_view_set {
    wn_context *context;
    wn_snapshot scene;
    wn_view *views[WN_MAX_VIEWS_IN_A_CALL];
    size_t count;
} wn_view_set;

/* Only a lost device can make these fail. */
wn_result wn_run_main_pass(const wn_view_set *set);
/* Once the views' pyramids are built. */
wn_result wn_run_late_pass(const wn_view_set *set);
/* After either: `sharers` views took the pass together, and `last` says that no other is due. */
wn_result wn_end_pass(wn_view *view, size_t sharers, bool last);

#endif

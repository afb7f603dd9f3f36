/* Keeping a view's history true while objects change. A prepare leaves none for the clusters that
 * it passes over, and later ones infer it from where their objects are. So before an object moves
 * or changes layers, what could be inferred of it is written down. */
#ifndef WN_VIEW_PRESERVE_H
#define WN_VIEW_PRESERVE_H

#include "view/view.h"

/* Whatever a prepare in this variant may start. */
wn_result wn_preserve_compile(wn_context *context, wn_variant variant);

/* Starts or stops it. To start, the history must cover the view's latest prepare. */
void wn_preserve_history(wn_view *view, bool wanted);

#endif

/* The views' side of the receiver maps that view/internal.h describes. */
#ifndef WN_VIEW_RECEIVER_MAPS_H
#define WN_VIEW_RECEIVER_MAPS_H

#include "gpu/context.h"
#include "view/internal.h"

wn_range wn_receiver_map(wn_storage maps, size_t index);
/* Makes the coarser levels. */
wn_result wn_receiver_maps_reduce(wn_context *context, wn_storage maps, size_t count);

#endif

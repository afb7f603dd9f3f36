/* Receiver maps: where a frame's pixels will look in its shadow maps. They lie one after another in
 * a buffer. Clear them, mark their finest levels with shaders/view/receiver_marks.glsl, and give
 * them to wn_views_finish. A mark may be off by as much as a half float rounds it. */
#ifndef WN_VIEW_RECEIVER_MAPS_H
#define WN_VIEW_RECEIVER_MAPS_H

#include "gpu/context.h"

WN_INTERNAL wn_result wn_receiver_maps_compile(wn_context *context);
WN_INTERNAL wn_result wn_receiver_maps_reserve(wn_context *context, wn_storage *maps, size_t count);

wn_range wn_receiver_map(wn_storage maps, size_t index);
/* Makes the coarser levels. */
wn_result wn_receiver_maps_reduce(wn_context *context, wn_storage maps, size_t count);

#endif

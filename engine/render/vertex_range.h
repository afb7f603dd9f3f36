/* For a library that fills a geometry on the GPU. */
#ifndef WN_RENDER_VERTEX_RANGE_H
#define WN_RENDER_VERTEX_RANGE_H

#include "gpu/buffer.h"

#include <winnow/render.h>

/* Where a geometry's wn_vertex array lies, for a kernel that writes it in place. The range stands
 * until the next geometry is made or the next trim, and its offset need not be aligned. */
WN_INTERNAL wn_result wn_geometry_vertex_range(wn_renderer *renderer, wn_geometry geometry,
                                               wn_range *range);

#endif

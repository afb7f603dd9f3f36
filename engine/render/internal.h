/* What the renderer offers the libraries that build on it, beyond render.h. */
#ifndef WN_RENDER_INTERNAL_H
#define WN_RENDER_INTERNAL_H

#include "base/heap.h"
#include "base/owned.h"

#include <winnow/render.h>

struct wn_range; /* of gpu/range.h, which brings in OpenGL */

/* The list for wn_own: the renderer destroys what is on it before anything of its own. */
WN_INTERNAL wn_owned **wn_renderer_dependents(wn_renderer *renderer);

/* The heap of its context. */
WN_INTERNAL wn_heap *wn_renderer_heap(wn_renderer *renderer);

/* Refuses what wn_geometry_create would in a descriptor's arrays. */
WN_INTERNAL wn_result wn_geometry_check(const wn_geometry_desc *desc);

/* Its scene was made with WN_SCENE_DOUBLE_PRECISION. */
WN_INTERNAL bool wn_renderer_has_doubles(const wn_renderer *renderer);

/* Where a geometry's wn_vertex array lies, for a kernel that writes it in place. The range stands
 * until the next geometry is made or the next trim, and its offset need not be aligned. */
WN_INTERNAL wn_result wn_geometry_vertex_range(wn_renderer *renderer, wn_geometry geometry,
                                               struct wn_range *range);

#endif

/* The cells that a grid saw, for the count kernel: only their bounding window, so that the cost
 * does not grow with the level. */
#ifndef WN_VIEW_GRID_WINDOW_H
#define WN_VIEW_GRID_WINDOW_H

#include "gpu/buffer.h"
#include "shaders/view/params.h"

#include <winnow/grid.h>

/* Each accepts NULL for no grid. */
size_t wn_grid_window_words(const wn_grid *grid);
/* For spheres that are relative to `origin`. */
wn_grid_window wn_grid_window_of(const wn_grid *grid, const double origin[3], uint32_t cells_at);
wn_result wn_grid_window_upload(wn_context *context, const wn_grid *grid, GLuint buffer,
                                size_t offset);

#endif

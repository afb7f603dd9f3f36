#include "view/grid_window.h"

#include "gpu/context.h"
#include "grid/seen_cells.h"

#include <float.h>
#include <string.h>

static wn_seen_cells seen_by(const wn_grid *grid) {
    const wn_seen_cells seen = grid ? wn_grid_seen_cells(grid) : (wn_seen_cells){.all = true};
    return seen.all ? (wn_seen_cells){.all = true} : seen;
}

size_t wn_grid_window_words(const wn_grid *grid) {
    const wn_seen_cells seen = seen_by(grid);
    return wn_divide_up(seen.width, 32) * seen.depth;
}

wn_grid_window wn_grid_window_of(const wn_grid *grid, const double origin[3], uint32_t cells_at) {
    const wn_seen_cells seen = seen_by(grid);
    if (seen.all) {
        return (wn_grid_window){.origin[1] = -FLT_MAX}; /* everything is above such walls */
    }
    return (wn_grid_window){
        .origin = {(float)(seen.origin[0] - origin[0]),
                   (float)(seen.origin[1] - origin[1] + seen.wall_height),
                   (float)(seen.origin[2] - origin[2]), 1 / seen.cell_size},
        .bounds = {seen.x, seen.z, seen.width, seen.depth},
        .level_width = seen.level_width,
        .level_depth = seen.level_depth,
        .cells_at = cells_at,
    };
}

wn_result wn_grid_window_upload(wn_context *context, const wn_grid *grid, GLuint buffer,
                                size_t offset) {
    const wn_seen_cells seen = seen_by(grid);
    const size_t row_size = wn_divide_up(seen.width, 32) * sizeof(uint32_t);
    for (size_t row = 0; row_size > 0 && row < seen.depth;) {
        const size_t rows = WN_MIN(seen.depth - row, wn_ring_reach(context) / row_size);
        wn_range sent;
        void *mapped;
        WN_TRY(wn_ring_claim(context, rows * row_size, &sent, &mapped));
        for (size_t i = 0; i < rows; i++) {
            memcpy((char *)mapped + i * row_size, seen.bits + (row + i) * seen.row_words, row_size);
        }
        wn_copy(context, sent, buffer, offset + row * row_size);
        row += rows;
    }
    return WN_OK;
}

// The icons shown so far, in a pyramid of grids over the screen. Each is listed in one cell: that
// of its centre, at the finest level whose cells are as large as it. Lists have the newest first.
// They are `screen`, `cells` and `shown`, laid out as the parameter `window` says.
#include "queries/icon_cover.glsl"

float cell_side(uint level) {
    return params.window.cell_side * float(1u << level);
}

// What lies off the screen belongs to the cells at its edge.
uvec2 cell_at(vec2 point, uint level) {
    vec2 inside = clamp(point, vec2(0.0), vec2(params.window.width, params.window.height));
    return min(uvec2(inside / cell_side(level)), uvec2(params.window.last_cell >> level));
}

// Where there are more cells than lists, distant cells share one. A row of icons then spreads over
// all the lists, whichever way it runs.
uint cell_index(uvec2 cell, uint level) {
    uint bits = params.window.levels - 1u - level, mask = (1u << 2u * bits) - 1u;
    return mask / 3u + (((cell.y << bits) + (cell.y >> bits) + cell.x) & mask);
}

// The first and the last cell whose icons may touch the square.
uvec4 cells_around(vec3 square, uint level) {
    float reach = square.z + 0.5 * cell_side(level);
    return uvec4(cell_at(square.xy - reach, level), cell_at(square.xy + reach, level));
}

// Adds the cover of the icons shown from place `oldest` up to `count`, and stops once the square is
// hidden. A square that spans many cells reads all those icons instead, if they are few.
//
// Threads that run in lockstep stay in an inner loop until the slowest leaves it. In one flat loop
// they take no more turns together than one of them alone.
void add_cover_of_shown(inout wn_icon_cover cover, vec3 square, uint oldest, uint count) {
    uvec4 span = cells_around(square, 0u);
    uvec2 size = span.zw - span.xy + 1u;
    bool reads_all = count - oldest < min(4u * size.x * size.y, WN_ICON_STEP);
    uint levels = reads_all ? 0u : screen.used_levels; // those not yet left
    uint link = reads_all ? count : 0u;                // a place plus 1
    uint level = 0u;
    uvec2 cell = uvec2(0u, WN_NOBODY);
    while ((link > oldest || levels != 0u) && !is_hidden(cover)) {
        if (link <= oldest) {
            if (cell.y > span.w) {
                level = uint(findLSB(levels));
                span = cells_around(square, level);
                cell = span.xy;
            }
            link = cells[cell_index(cell, level)];
            cell = cell.x < span.z ? uvec2(cell.x + 1u, cell.y) : uvec2(span.x, cell.y + 1u);
            levels &= cell.y > span.w ? levels - 1u : levels;
        }
        if (link > oldest) {
            add_cover(cover, square, shown[link - 1u].square);
            link = reads_all ? link - 1u : shown[link - 1u].next;
        }
    }
}

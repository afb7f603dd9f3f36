// The icons shown so far, in a pyramid of grids over the screen. Each is listed in one cell: that
// of its centre, at the finest level whose cells are as large as it. Lists have the newest first.
// They are `screen`, `cells` and `shown`, laid out as the parameter `window` says.
#include "queries/icon_cover.glsl"

uint grid_side(uint level) {
    return 1u << (params.window.levels - 1u - level);
}

float cell_side(uint level) {
    return params.window.cell_side * float(1u << level);
}

// What lies off the screen belongs to the cells at its edge.
uvec2 cell_at(vec2 point, uint level) {
    vec2 inside = clamp(point, vec2(0.0), vec2(params.window.width, params.window.height));
    return min(uvec2(inside / cell_side(level)), uvec2(grid_side(level) - 1u));
}

uint cell_index(uvec2 cell, uint level) {
    uint side = grid_side(level);
    return (side * side - 1u) / 3u + cell.y * side + cell.x;
}

// Adds the cover of the shown icons from place `oldest` on, and stops once the square is hidden.
void add_cover_at_level(inout wn_icon_cover cover, vec3 square, uint level, uint oldest) {
    float reach = square.z + 0.5 * cell_side(level);
    uvec2 low = cell_at(square.xy - reach, level), high = cell_at(square.xy + reach, level);
    for (uvec2 cell = low; cell.y <= high.y && !is_hidden(cover);) {
        for (uint link = cells[cell_index(cell, level)]; link > oldest;) {
            add_cover(cover, square, shown[link - 1u].square);
            link = shown[link - 1u].next;
        }
        cell = cell.x < high.x ? uvec2(cell.x + 1u, cell.y) : uvec2(low.x, cell.y + 1u);
    }
}

void add_cover_of_shown(inout wn_icon_cover cover, vec3 square, uint oldest) {
    for (uint levels = screen.used_levels; levels != 0u; levels &= levels - 1u) {
        add_cover_at_level(cover, square, uint(findLSB(levels)), oldest);
    }
}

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

// Opposite corners of the cells whose icons may touch the square. The first is the nearer to its
// centre, and so to the icons that can hide it.
uvec4 cells_around(vec3 square, uint level) {
    vec2 reach = vec2(square.z + 0.5 * cell_side(level));
    reach = mix(reach, -reach, greaterThan(fract(square.xy / cell_side(level)), vec2(0.5)));
    return uvec4(cell_at(square.xy - reach, level), cell_at(square.xy + reach, level));
}

const uint ENDLESS = ~0u;

// Where a thread is in the lists around its square.
struct grid_walk {
    uint levels; // those with cells still to come
    uint level;
    uvec4 span;
    uvec2 cell;
    uint link; // a place plus 1
};

grid_walk start_walk(bool needed) {
    return grid_walk(needed ? screen.used_levels : 0u, 0u, uvec4(0u), uvec2(0u), 0u);
}

void next_cell(inout grid_walk walk, vec3 square) {
    uvec2 stride = uvec2(sign(ivec2(walk.span.zw - walk.span.xy)));
    if (walk.cell.x != walk.span.z) {
        walk.cell.x += stride.x;
    } else if (walk.cell.y != walk.span.w) {
        walk.cell = uvec2(walk.span.x, walk.cell.y + stride.y);
    } else {
        walk.level = uint(findLSB(walk.levels));
        walk.span = cells_around(square, walk.level);
        walk.cell = walk.span.xy;
    }
    walk.link = cells[cell_index(walk.cell, walk.level)];
    walk.levels &= walk.cell == walk.span.zw ? walk.levels - 1u : walk.levels;
}

// Adds the cover of the icons shown from place `oldest` on, until the square is hidden. It pauses
// after `turns`, or after `streak` icons in a row from one page, and then returns true.
//
// Threads that run in lockstep stay in an inner loop until the slowest leaves it. In one flat loop
// they take no more turns together than one of them alone.
bool walk_on(inout grid_walk walk, inout wn_icon_cover cover, vec3 square, uint oldest, uint turns,
             uint streak) {
    for (uint alike = 0u; (walk.link > oldest || walk.levels != 0u) && !is_hidden(cover); turns--) {
        if (turns == 0u || alike == streak) {
            return true;
        }
        if (walk.link <= oldest) {
            next_cell(walk, square);
        }
        if (walk.link > oldest) {
            uint place = walk.link - 1u;
            add_cover(cover, square, unpacked(shown[place].square));
            walk.link = shown[place].next;
            alike = (walk.link - 1u) / WN_ICON_PAGE == place / WN_ICON_PAGE ? alike + 1u : 0u;
        }
    }
    return false;
}

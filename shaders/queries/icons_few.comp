#version 450
// Places up to WN_ICON_FEW icons in one workgroup: it ranks them, settles them and writes them out.
#include "gpu/dispatch.glsl"
#include "gpu/wide_loads.glsl"
#define WN_SHOWN_VEC4 wn_wide_vec4
#include "queries/params.h"

layout(local_size_x = WN_QUERY_GROUP) in;
layout(std140, binding = 0) uniform Params { wn_icons_few_params params; };
layout(std430, binding = 0) readonly buffer Counter { uint counter[]; };
layout(std430, binding = 1) readonly buffer Icons { uint icons[]; };
layout(std430, binding = 2) readonly buffer Sizes { uint sizes[]; };
layout(std430, binding = 3) writeonly buffer Placed { uint placed[]; };
layout(std430, binding = 4) writeonly buffer Command { uint command[]; };
layout(std430, binding = 5) coherent buffer Shown { wn_icon_shown shown[]; };
layout(std430, binding = 6) coherent buffer Screen {
    wn_icon_screen screen;
    uint cells[];
};
layout(std430, binding = 7) coherent buffer Contenders {
    uint ranked[WN_ICON_FEW];
    wn_icon_contender contenders[]; // by index
};

#define GROUP_SORT_SIZE WN_ICON_FEW
#include "sort/group_sort.glsl"
// Between the two sorts, settling borrows their shared memory.
#define touching(word, row) group_items[(word) / 2u * WN_QUERY_GROUP + (row)][(word) % 2u]

#include "queries/icon_output.glsl"
#include "queries/icon_projection.glsl"
#include "queries/icon_screen.glsl"
#include "queries/icon_settling.glsl"
#include "sort/count.glsl"

shared uint on_screen;

// Lists the icons on the screen in `ranked`, the most important first, and returns their number.
uint rank_icons() {
    if (gl_LocalInvocationIndex == 0u) {
        on_screen = 0u;
    }
    barrier();
    FOR_EACH(index, lowered_count()) {
        vec4 square;
        float fade;
        if (project(index, square, fade)) {
            contenders[index] = wn_icon_contender(square, wn_icon_cover(0.0, fade, 0u), index);
            group_items[atomicAdd(on_screen, 1u)] = uvec2(importance_key(index), index);
        }
    }
    barrier();
    uint count = on_screen;
    group_sort(count);
    FOR_EACH(rank, count) {
        ranked[rank] = group_items[rank].y;
    }
    return count;
}

// Far to near. At equal depths the more important is drawn later.
void write_icons(uint count) {
    FOR_EACH(place, count) {
        uint bits = floatBitsToUint(shown[place].depth);
        group_items[place] = uvec2(bits ^ (uint(int(bits) >> 31) | 0x80000000u), place);
    }
    group_sort(count);
    write_command(count);
    FOR_EACH(i, count) {
        // A copy: NVIDIA's compiler passes no coherent struct to a function.
        wn_icon_shown icon = shown[group_items[count - 1u - i].y];
        write_icon(i, icon);
    }
}

void main() {
    FOR_EACH(cell, params.window.cell_count) {
        cells[cell] = 0u;
    }
    if (gl_LocalInvocationIndex == 0u) {
        screen.used_levels = 0u;
    }
    uint ranked_count = rank_icons();
    groupMemoryBarrier();
    barrier();

    uint count = 0u;
    for (uint first = 0u; first < ranked_count && count < params.window.capacity;
         first += WN_QUERY_GROUP) {
        uint rank = first + gl_LocalInvocationIndex;
        wn_icon_contender icon = contenders[ranked[min(rank, ranked_count - 1u)]];
        grid_walk walk = start_walk(rank < ranked_count && count != 0u);
        walk_on(walk, icon.cover, icon.square.xyz, 0u, ENDLESS, ENDLESS);
        count = show_batch(rank < ranked_count, icon, count);
    }
    write_icons(count);
}

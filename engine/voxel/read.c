#include "voxel/read.h"

#include "voxel/world.h"

#include <string.h>

wn_result wn_world_hold(wn_voxel_world *world, wn_voxel_node node, wn_chunk *chunk) {
    wn_lock(&world->tree.lock);
    const wn_result result = wn_chunk_find(&world->tree, world->tree.root, node, chunk);
    wn_unlock(&world->tree.lock);
    return result;
}

void wn_world_release(wn_voxel_world *world, const wn_chunk *chunk) {
    if (chunk->brick) {
        wn_lock(&world->tree.lock);
        wn_chunk_release(&world->tree, chunk);
        wn_unlock(&world->tree.lock);
    }
}

wn_result wn_world_read(wn_voxel_world *world, uint32_t level, const wn_voxel_box *box,
                        uint16_t *cells) {
    const wn_voxel_box inside = wn_box_overlap(*box, wn_node_box(WN_ROOT_NODE, level));
    if (wn_box_volume(inside) < wn_box_volume(*box)) {
        memset(cells, 0, (size_t)wn_box_volume(*box) * sizeof *cells);
    }
    if (wn_box_is_empty(inside)) {
        return WN_OK;
    }
    const wn_voxel_box chunks = wn_box_coarser(inside, WN_SIDE_BITS);
    for (int32_t z = chunks.min[2]; z < chunks.max[2]; z++) {
        for (int32_t y = chunks.min[1]; y < chunks.max[1]; y++) {
            for (int32_t x = chunks.min[0]; x < chunks.max[0]; x++) {
                const wn_voxel_node node = {{x, y, z}, level};
                wn_chunk chunk;
                WN_TRY(wn_world_hold(world, node, &chunk));
                wn_chunk_read(&chunk, wn_box_overlap(inside, wn_node_box(node, level)), box, cells);
                wn_world_release(world, &chunk);
            }
        }
    }
    return WN_OK;
}

static wn_result read_box(wn_voxel_world *world, uint32_t level, const wn_voxel_box *box,
                          uint16_t *cells) {
    WN_CHECK_GIVEN(world);
    WN_CHECK_GIVEN(cells);
    WN_CHECK(level <= WN_VOXEL_TOP_LEVEL, "level (%u) is above %d", level, WN_VOXEL_TOP_LEVEL);
    WN_TRY(wn_check_array_box(box));
    return wn_world_read(world, level, box, cells);
}

wn_result wn_voxel_read(wn_voxel_world *world, uint32_t level, const wn_voxel_box *box,
                        uint16_t *cells) {
    return WN_NAMED(read_box(world, level, box, cells));
}

wn_result wn_voxel_get(wn_voxel_world *world, int32_t x, int32_t y, int32_t z, uint16_t *type) {
    WN_REQUIRE(world);
    WN_REQUIRE(type);
    /* Any cell out of reach will do for another, and this one leaves room to add 1. */
    x = WN_MIN(x, WN_VOXEL_REACH);
    y = WN_MIN(y, WN_VOXEL_REACH);
    z = WN_MIN(z, WN_VOXEL_REACH);
    const wn_voxel_box cell = {{x, y, z}, {x + 1, y + 1, z + 1}};
    return WN_NAMED(wn_world_read(world, 0, &cell, type));
}

wn_result wn_voxel_is_uniform(wn_voxel_world *world, wn_voxel_node node, bool *uniform,
                              uint16_t *type) {
    WN_REQUIRE(world);
    WN_REQUIRE(uniform);
    WN_REQUIRE(type);
    WN_TRY(WN_NAMED(wn_check_node(node)));
    wn_chunk chunk;
    WN_TRY(WN_NAMED(wn_world_hold(world, node, &chunk)));
    *uniform = chunk.uniform;
    *type = chunk.uniform ? chunk.type : WN_VOXEL_AIR;
    wn_world_release(world, &chunk);
    return WN_OK;
}

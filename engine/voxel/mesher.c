/* The mesher finds each group's faces, then merges those of each direction into quads. */
#include "base/descriptor.h"
#include "voxel/merge.h"
#include "voxel/read.h"

struct wn_voxel_mesher {
    wn_heap heap;
    wn_faces faces;
    wn_merger merger;
    uint16_t node_cells[WN_PADDED_CELLS];
    wn_voxel_quad quads[6 * WN_VOXEL_CHUNK_CELLS];
};

_Static_assert(sizeof(wn_voxel_mesher) <= WN_VOXEL_MESHER_BYTES, "the header promises this");

wn_result wn_voxel_mesher_create(const wn_allocator *allocator, wn_voxel_mesher **mesher) {
    WN_REQUIRE(mesher);
    wn_heap heap = {.allocator = allocator ? *allocator : (wn_allocator){0}};
    wn_voxel_mesher *made = wn_allocate(&heap, sizeof *made);
    if (!made) {
        return WN_NAMED(WN_ERROR_MEMORY);
    }
    made->heap = heap;
    *mesher = made;
    return WN_OK;
}

void wn_voxel_mesher_destroy(wn_voxel_mesher *mesher) {
    if (mesher) {
        wn_free(&mesher->heap, mesher, sizeof *mesher);
    }
}

static wn_result check_request(uint32_t flags, const wn_voxel_mesh *mesh) {
    WN_CHECK_FLAGS("flags", flags, WN_VOXEL_MESH_AMBIENT_OCCLUSION | WN_VOXEL_MESH_SEAMS);
    return wn_check_output("mesh", mesh);
}

static void make_quads(wn_voxel_mesher *mesher, const uint16_t *cells, uint32_t flags,
                       wn_voxel_mesh *mesh) {
    const bool seams = flags & WN_VOXEL_MESH_SEAMS,
               occlusion = flags & WN_VOXEL_MESH_AMBIENT_OCCLUSION;
    wn_faces_begin(&mesher->faces, cells);
    uint32_t count = 0;
    for (uint32_t group = 0; group < 4; group += seams ? 1 : 2) {
        wn_find_faces(&mesher->faces, (wn_voxel_group)group);
        for (uint32_t face = 0; face < 6; face++) {
            const bool shaded = occlusion && group == WN_VOXEL_GROUP_OPAQUE;
            mesh->counts[group][face] = wn_merge_faces(&mesher->merger, &mesher->faces, face,
                                                       shaded, mesher->quads + count);
            count += mesh->counts[group][face];
        }
    }
    mesh->quad_count = count;
    mesh->opaque_sides = seams ? wn_find_opaque_sides(&mesher->faces) : 0;
}

wn_result wn_voxel_mesh_cells(wn_voxel_mesher *mesher, const uint16_t *cells, uint32_t flags,
                              wn_voxel_mesh *mesh) {
    WN_REQUIRE(mesher);
    WN_REQUIRE(cells);
    WN_TRY(WN_NAMED(check_request(flags, mesh)));
    wn_voxel_mesh made = {.quads = mesher->quads};
    make_quads(mesher, cells, flags, &made);
    wn_write_output(mesh, &made, sizeof made);
    return WN_OK;
}

static wn_result mesh_node(wn_voxel_mesher *mesher, wn_voxel_world *world, wn_voxel_node node,
                           uint32_t flags, wn_voxel_mesh *mesh) {
    WN_TRY(wn_check_node(node));
    wn_chunk chunk;
    WN_TRY(wn_world_hold(world, node, &chunk));
    wn_world_release(world, &chunk);
    /* Air has no faces, and its 26 neighbours need not be generated or read. */
    if (chunk.brick || chunk.type != WN_VOXEL_AIR) {
        const wn_voxel_box padded = wn_box_grown(wn_node_box(node, node.level), 1);
        WN_TRY(wn_world_read(world, node.level, &padded, mesher->node_cells));
        make_quads(mesher, mesher->node_cells, flags, mesh);
    }
    return WN_OK;
}

wn_result wn_voxel_mesh_node(wn_voxel_mesher *mesher, wn_voxel_world *world, wn_voxel_node node,
                             uint32_t flags, wn_voxel_mesh *mesh) {
    WN_REQUIRE(mesher);
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(check_request(flags, mesh)));
    wn_voxel_mesh made = {.quads = mesher->quads};
    WN_TRY(WN_NAMED(mesh_node(mesher, world, node, flags, &made)));
    wn_write_output(mesh, &made, sizeof made);
    return WN_OK;
}

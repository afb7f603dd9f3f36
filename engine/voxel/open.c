/* Making a world from its file. */
#include "voxel/world.h"

#include <winnow/voxel_file.h>

/* Goes on from the result of opening the store, and destroys the world if anything fails. */
static wn_result adopt_store(wn_voxel_world *made, wn_result result, wn_voxel_world **world) {
    wn_header *header = &made->tree.store.header;
    if (result == WN_OK && made->tree.generator.generate && header->generator_id != 0 &&
        header->generator_id != made->tree.generator.id) {
        result = WN_FAIL(WN_ERROR_ARGUMENT, "generator.id is 0x%llx, but the file needs 0x%llx",
                         (unsigned long long)made->tree.generator.id,
                         (unsigned long long)header->generator_id);
    }
    if (result == WN_OK && header->palette.kind == WN_LINK_FILE) {
        result = wn_world_reserve_palette(made);
        result = result == WN_OK ? wn_store_read_palette(&made->tree.store, made->palette) : result;
    }
    if (result != WN_OK) {
        wn_voxel_world_destroy(made);
        return result;
    }
    made->tree.root = header->root;
    *world = made;
    return WN_OK;
}

wn_result wn_voxel_world_open(const wn_voxel_world_desc *desc, const char *path,
                              wn_voxel_world **world) {
    WN_REQUIRE(path);
    WN_REQUIRE(world);
    wn_voxel_world *made;
    WN_TRY(WN_NAMED(wn_world_create(desc, &made)));
    return WN_NAMED(adopt_store(made, wn_store_open(&made->tree.store, path), world));
}

wn_result wn_voxel_world_open_bytes(const wn_voxel_world_desc *desc, const void *bytes, size_t size,
                                    wn_voxel_world **world) {
    WN_REQUIRE(bytes);
    WN_REQUIRE(world);
    wn_voxel_world *made;
    WN_TRY(WN_NAMED(wn_world_create(desc, &made)));
    return WN_NAMED(adopt_store(made, wn_store_open_bytes(&made->tree.store, bytes, size), world));
}

#include "voxel/world.h"

#include "base/descriptor.h"

#include <string.h>

enum { DEFAULT_CACHE_BYTES = 16 << 20, DEFAULT_EDIT_BYTES = 1 << 30 };

wn_result wn_world_create(const wn_voxel_world_desc *desc, wn_voxel_world **world) {
    WN_CHECK_GIVEN(world);
    wn_voxel_world_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    checked.cache_bytes = checked.cache_bytes ? checked.cache_bytes : DEFAULT_CACHE_BYTES;
    checked.max_edit_bytes = checked.max_edit_bytes ? checked.max_edit_bytes : DEFAULT_EDIT_BYTES;

    wn_heap heap = {.allocator = checked.allocator};
    wn_voxel_world *made = wn_allocate(&heap, sizeof *made);
    if (!made) {
        return WN_ERROR_MEMORY;
    }
    made->heap = heap;
    made->editor.tree = &made->tree;
    const wn_result result = wn_tree_init(&made->tree, &checked);
    if (result != WN_OK) {
        wn_voxel_world_destroy(made);
        return result;
    }
    *world = made;
    return WN_OK;
}

wn_result wn_voxel_world_create(const wn_voxel_world_desc *desc, wn_voxel_world **world) {
    return WN_NAMED(wn_world_create(desc, world));
}

void wn_voxel_world_destroy(wn_voxel_world *world) {
    if (!world) {
        return;
    }
    wn_tree_free(&world->tree);
    wn_free(&world->heap, world->palette, WN_PALETTE_SIZE);
    wn_free(&world->heap, world, sizeof *world);
}

wn_result wn_voxel_world_read_stats(wn_voxel_world *world, wn_voxel_world_stats *stats) {
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(wn_check_output("stats", stats)));
    wn_lock(&world->tree.lock);
    const size_t kept =
        world->heap.bytes + wn_store_bytes(&world->tree.store) + world->tree.edits.bytes;
    const size_t cached = wn_cache_bytes(&world->tree.cache);
    const wn_voxel_world_stats ours = {.bytes = kept + cached,
                                       .edit_bytes = world->tree.edits.bytes,
                                       .max_bytes =
                                           kept + WN_MAX(world->tree.cache.max_bytes, cached),
                                       .file_bytes = world->tree.store.header.end,
                                       .bytes_read = world->tree.store.bytes_read,
                                       .generated = world->tree.generated,
                                       .generator_id = world->tree.store.header.generator_id,
                                       .revision = world->revision};
    wn_unlock(&world->tree.lock);
    wn_write_output(stats, &ours, sizeof ours);
    return WN_OK;
}

wn_result wn_report_progress(wn_voxel_progress progress, double done) {
    const wn_result result = progress.report ? progress.report(progress.user, done) : WN_OK;
    return result == WN_OK ? WN_OK : WN_FAIL(result, "progress.report stopped it");
}

/* Pairs off the older half of the log. A reader that keeps up never meets those. */
static void merge_old_changes(wn_voxel_world *world) {
    enum { OLD = WN_MAX_CHANGES / 2 };
    wn_change *changes = world->changes;
    for (size_t i = 0; i < OLD / 2; i++) {
        changes[i] = (wn_change){.box = wn_box_around(changes[2 * i].box, changes[2 * i + 1].box),
                                 .revision = changes[2 * i + 1].revision};
    }
    memmove(changes + OLD / 2, changes + OLD, (WN_MAX_CHANGES - OLD) * sizeof *changes);
    world->change_count -= OLD / 2;
}

void wn_world_commit(wn_voxel_world *world, wn_link root, wn_voxel_box changed) {
    if (!wn_links_equal(&root, &world->tree.root)) {
        if (world->change_count == WN_MAX_CHANGES) {
            merge_old_changes(world);
        }
        world->changes[world->change_count++] = (wn_change){changed, ++world->revision};
    }
    wn_link_release(&world->tree.edits, world->tree.root);
    world->tree.root = root;
}

bool wn_voxel_next_change(const wn_voxel_world *world, uint64_t *revision, wn_voxel_box *box) {
    if (!world || !revision || !box || *revision >= world->revision) {
        return false;
    }
    size_t next = world->change_count - 1;
    while (next > 0 && world->changes[next - 1].revision > *revision) {
        next--;
    }
    *box = world->changes[next].box;
    *revision = world->changes[next].revision;
    return true;
}

wn_result wn_world_reserve_palette(wn_voxel_world *world) {
    if (!world->palette) {
        world->palette = wn_allocate(&world->heap, WN_PALETTE_SIZE);
        if (!world->palette) {
            return WN_ERROR_MEMORY;
        }
        memset(world->palette, 0xFF, WN_PALETTE_SIZE);
    }
    return WN_OK;
}

static wn_result check_entries(uint32_t first, uint32_t count, const uint8_t *colors) {
    WN_CHECK_GIVEN(colors);
    WN_CHECK((uint64_t)first + count <= WN_VOXEL_PALETTE_ENTRIES,
             "first (%u) + count (%u) is above 32,768", first, count);
    return WN_OK;
}

wn_result wn_voxel_set_palette(wn_voxel_world *world, uint32_t first, uint32_t count,
                               const uint8_t *colors) {
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(check_entries(first, count, colors)));
    wn_lock(&world->tree.lock);
    const wn_result result = wn_world_reserve_palette(world);
    if (result == WN_OK) {
        memcpy(world->palette + 4 * first, colors, 4 * count);
        world->palette_changed = true;
    }
    wn_unlock(&world->tree.lock);
    return WN_NAMED(result);
}

wn_result wn_voxel_get_palette(wn_voxel_world *world, uint32_t first, uint32_t count,
                               uint8_t *colors) {
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(check_entries(first, count, colors)));
    wn_lock(&world->tree.lock);
    if (world->palette) {
        memcpy(colors, world->palette + 4 * first, 4 * count);
    } else {
        memset(colors, 0xFF, 4 * count);
    }
    wn_unlock(&world->tree.lock);
    return WN_OK;
}

/* A save never overwrites a record that a header can reach. It adds records, makes them last, and
 * only then writes the header, one copy at a time. */
#include "base/descriptor.h"
#include "voxel/brick.h"
#include "voxel/world.h"

#include <winnow/voxel_file.h>

#include <stdio.h>
#include <string.h>

#include <zstd.h>

enum { COMPRESSION_LEVEL = 5 };

#define PARTIAL_SUFFIX ".partial"

typedef struct saver {
    wn_voxel_world *world;
    wn_voxel_save_desc desc;
    char path[WN_MAX_PATH]; /* the working folder may change while it runs */
    wn_file file;
    wn_header header; /* `end` is where the next record goes */
    double done;
    ZSTD_CCtx *encoder;
    uint8_t compressed[WN_MAX_RECORD_SIZE];
} saver;

static wn_result add_record(saver *s, const uint8_t *bytes, size_t size, wn_link *link) {
    WN_TRY(wn_file_write(&s->file, s->header.end, bytes, size));
    *link = (wn_link){.kind = WN_LINK_FILE,
                      .record = {s->header.end, (uint32_t)size, wn_checksum(bytes, size)}};
    s->header.end += size;
    return WN_OK;
}

static wn_result add_compressed(saver *s, const uint8_t *bytes, size_t size, wn_link *link) {
    size = ZSTD_compressCCtx(s->encoder, s->compressed, sizeof s->compressed, bytes, size,
                             COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) {
        return WN_FAIL(WN_ERROR_MEMORY, "zstd failed: %s", ZSTD_getErrorName(size));
    }
    return add_record(s, s->compressed, size, link);
}

static bool bakes(const saver *s, wn_voxel_node node) {
    return s->desc.bake && s->world->tree.generator.generate &&
           wn_boxes_meet(*s->desc.bake, wn_node_box(node, 0));
}

static bool needs_writing(const saver *s, wn_voxel_node node, const wn_link *link) {
    switch (link->kind) {
    case WN_LINK_GENERATED:
        return bakes(s, node);
    case WN_LINK_FILE:
        return s->desc.path || bakes(s, node);
    case WN_LINK_BRICK:
    case WN_LINK_BRANCH:
        return true;
    default:
        return false;
    }
}

/* Turns `*cells` into a link that a file can hold. Sets `*uniform` if nothing below needs
 * a look. */
static wn_result save_cells(saver *s, const wn_cursor *cursor, wn_link *cells, bool *uniform) {
    if (cells->kind == WN_LINK_FILE && s->desc.path) {
        const uint8_t *bytes;
        WN_TRY(wn_store_read_record(&s->world->tree.store, cursor->node, cells->record, &bytes));
        return add_record(s, bytes, cells->record.size, cells);
    }
    if (cells->kind == WN_LINK_FILE || !needs_writing(s, cursor->node, cells)) {
        return WN_OK;
    }
    wn_chunk chunk;
    WN_TRY(wn_chunk_at(&s->world->tree, cursor, *cells, &chunk));
    *uniform = chunk.uniform;
    *cells = wn_uniform_link(chunk.type);
    const wn_result result =
        chunk.brick ? add_compressed(s, wn_blob_bytes(chunk.brick), chunk.brick->size, cells)
                    : WN_OK;
    wn_chunk_release(&s->world->tree, &chunk);
    return result;
}

static wn_result advance(saver *s, double share) {
    s->done += share;
    return wn_report_progress(s->desc.progress, WN_MIN(s->done, 1));
}

/* `share` is the node's part of the whole job. */
static wn_result save_node(saver *s, const wn_cursor *cursor, double share, wn_link *link) {
    wn_branch old, saved;
    bool uniform = false;
    WN_TRY(wn_cursor_open(&s->world->tree, cursor, &old));
    saved = old;
    WN_TRY(save_cells(s, cursor, &saved.cells, &uniform));
    if (cursor->node.level == 0 || uniform) {
        *link = saved.cells;
        return advance(s, share);
    }
    uint32_t to_write = 0;
    for (uint32_t i = 0; i < 8; i++) {
        to_write += needs_writing(s, wn_child_node(cursor->node, i), &old.children[i]);
    }
    for (uint32_t i = 0; i < 8; i++) {
        const wn_cursor child = wn_cursor_child(cursor, &old, i);
        if (needs_writing(s, child.node, &child.link)) {
            WN_TRY(save_node(s, &child, share / to_write, &saved.children[i]));
        }
    }
    WN_TRY(advance(s, to_write ? 0 : share));
    if (wn_branch_is_uniform(&saved) && wn_links_equal(&saved.cells, &saved.children[0])) {
        *link = saved.cells;
        return WN_OK;
    }
    uint8_t bytes[WN_BRANCH_SIZE];
    wn_encode_branch(cursor->node, &saved, bytes);
    return add_record(s, bytes, sizeof bytes, link);
}

static wn_result save_records(saver *s) {
    const wn_voxel_world *world = s->world;
    const wn_cursor root = wn_root_cursor(world->tree.root);
    s->header.root = world->tree.root;
    if (needs_writing(s, root.node, &root.link)) {
        WN_TRY(save_node(s, &root, 1, &s->header.root));
    }
    if (world->palette && (world->palette_changed || s->desc.path)) {
        WN_TRY(add_compressed(s, world->palette, WN_PALETTE_SIZE, &s->header.palette));
    }
    return advance(s, 1);
}

static wn_result write_header(const saver *s, uint32_t copy) {
    uint8_t sector[WN_SECTOR_SIZE] = {0};
    wn_encode_header(&s->header, sector);
    return wn_file_write(&s->file, (uint64_t)copy * WN_SECTOR_SIZE, sector, sizeof sector);
}

static wn_result write_and_replace(saver *s) {
    char partial[WN_MAX_PATH], resolved[WN_MAX_PATH];
    const char *path = wn_file_resolve(s->desc.path, resolved);
    if (strlen(path) + sizeof PARTIAL_SUFFIX > sizeof partial) {
        return WN_FAIL(WN_ERROR_LIMIT, "the path is longer than %zu bytes",
                       sizeof partial - sizeof PARTIAL_SUFFIX);
    }
    (void)snprintf(partial, sizeof partial, "%s" PARTIAL_SUFFIX, path);
    s->header.end = WN_FIRST_RECORD;
    WN_TRY(wn_file_open(&s->file, partial, WN_FILE_CREATE));
    WN_TRY(save_records(s));
    WN_TRY(write_header(s, 0));
    WN_TRY(write_header(s, 1));
    WN_TRY(wn_file_sync(&s->file));
    return wn_file_replace(&s->file, path, true);
}

static bool same_header(const wn_header *a, const wn_header *b) {
    uint8_t bytes[2][WN_HEADER_SIZE];
    wn_encode_header(a, bytes[0]);
    wn_encode_header(b, bytes[1]);
    return memcmp(bytes[0], bytes[1], WN_HEADER_SIZE) == 0;
}

static wn_result rewrite(saver *s) {
    const wn_result result = write_and_replace(s);
    wn_file_discard(&s->file);
    return result;
}

static wn_result append(saver *s) {
    wn_store *store = &s->world->tree.store;
    wn_header found;
    uint32_t trusted;
    WN_TRY(wn_file_open(&s->file, store->file.path, WN_FILE_UPDATE));
    WN_TRY(wn_read_header(&s->file, &found, &trusted));
    if (!same_header(&found, &store->header) && !same_header(&found, &store->unsure) &&
        !same_header(&found, &store->last_found)) {
        return WN_FAIL(WN_ERROR_FILE, "%s has changed since it was opened; save under a path",
                       store->file.path);
    }
    store->last_found = found;
    s->header.sequence = found.sequence + 1;
    s->header.end = found.end;
    wn_result result = save_records(s);
    result = result == WN_OK ? wn_file_sync(&s->file) : result;
    if (result != WN_OK) {
        wn_file_shorten(&s->file, found.end);
        return result;
    }
    /* The copy that holds the old world goes last, so that one of the two is always good. */
    store->unsure = s->header;
    WN_TRY(write_header(s, !trusted));
    WN_TRY(wn_file_sync(&s->file));
    WN_TRY(write_header(s, trusted));
    return wn_file_sync(&s->file);
}

/* From here on the world is read from the file that was just written. */
static wn_result adopt_file(saver *s) {
    wn_voxel_world *world = s->world;
    wn_store *store = &world->tree.store;
    WN_TRY(wn_file_open(&s->file, s->desc.path ? s->desc.path : store->file.path, WN_FILE_READ));
    wn_file_close(&store->file);
    store->file = s->file;
    store->bytes = NULL;
    store->header = store->unsure = store->last_found = s->header;
    wn_link_release(&world->tree.edits, world->tree.root);
    world->tree.root = s->header.root;
    world->palette_changed = false;
    if (s->desc.path) {
        wn_cache_clear(&world->tree.cache);
    }
    return WN_OK;
}

static wn_result save(wn_voxel_world *world, const wn_voxel_save_desc *desc) {
    WN_CHECK(desc->path || world->tree.store.file.open, "the world has no file yet: give a path");
    WN_TRY(wn_store_prepare(&world->tree.store));
    wn_heap heap = {.allocator = world->heap.allocator};
    saver *s = wn_allocate(&heap, sizeof *s);
    if (!s) {
        return WN_ERROR_MEMORY;
    }
    s->world = world;
    s->desc = *desc;
    s->desc.path = desc->path ? wn_file_absolute(desc->path, s->path) : NULL;
    s->header = world->tree.store.header;
    s->header.sequence++;
    s->encoder = ZSTD_createCCtx();
    if (!s->encoder) {
        wn_free(&heap, s, sizeof *s);
        return WN_FAIL(WN_ERROR_MEMORY, "zstd found no memory for an encoder");
    }

    wn_result result = desc->path ? rewrite(s) : append(s);
    wn_file_close(&s->file);
    result = result == WN_OK ? adopt_file(s) : result;
    ZSTD_freeCCtx(s->encoder);
    wn_free(&heap, s, sizeof *s);
    return result;
}

wn_result wn_voxel_world_save(wn_voxel_world *world, const wn_voxel_save_desc *desc) {
    WN_REQUIRE(world);
    wn_voxel_save_desc checked;
    WN_TRY(WN_NAMED(WN_READ_DESC(desc, &checked)));
    if (checked.bake) {
        WN_TRY(WN_NAMED(wn_check_box(checked.bake)));
    }
    wn_lock(&world->tree.lock);
    const wn_result result = save(world, &checked);
    wn_unlock(&world->tree.lock);
    return WN_NAMED(result);
}

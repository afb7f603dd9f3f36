#include "voxel/tree.h"

#include "voxel/brick.h"

#include <string.h>

wn_result wn_tree_init(wn_tree *tree, const wn_voxel_world_desc *desc) {
    *tree = (wn_tree){
        .allocator = desc->allocator,
        .generator = desc->generator,
        .root = desc->generator.generate ? (wn_link){.kind = WN_LINK_GENERATED}
                                         : wn_uniform_link(WN_VOXEL_AIR),
        .edits = {.allocator = desc->allocator, .max_bytes = desc->max_edit_bytes},
        .store = {.heap.allocator = desc->allocator, .header.generator_id = desc->generator.id}};
    tree->lock = WN_MUTEX_INITIALIZER;
    return wn_cache_init(&tree->cache, desc->allocator, desc->cache_bytes);
}

void wn_tree_free(wn_tree *tree) {
    wn_link_release(&tree->edits, tree->root);
    wn_cache_free(&tree->cache);
    wn_store_close(&tree->store);
    wn_mutex_destroy(&tree->lock);
}

wn_cursor wn_root_cursor(wn_link root) {
    return (wn_cursor){.node = WN_ROOT_NODE,
                       .link = root,
                       .coarse_node = WN_ROOT_NODE,
                       .coarse_cells = wn_uniform_link(WN_VOXEL_AIR)};
}

/* A branch or a brick of the file's, through the cache. The caller becomes a user of it. */
static wn_result load(wn_tree *tree, wn_cache_source source, wn_voxel_node node, wn_record record,
                      wn_blob **blob) {
    wn_cache_entry entry = {.key = wn_cache_key(source, node), .offset = record.offset};
    const wn_cache_entry *found = wn_cache_find(&tree->cache, entry.key, entry.offset);
    if (found) {
        found->blob->users++;
        *blob = found->blob;
        return WN_OK;
    }
    WN_TRY(source == WN_CACHE_FILE_BRANCH
               ? wn_store_read_branch(&tree->store, node, record, &entry.blob)
               : wn_store_read_brick(&tree->store, node, record, &entry.blob));
    const wn_result result = wn_cache_add(&tree->cache, entry);
    if (result != WN_OK) {
        wn_blob_release(tree->allocator, entry.blob);
        return result;
    }
    *blob = entry.blob;
    return WN_OK;
}

wn_result wn_cursor_open(wn_tree *tree, const wn_cursor *cursor, wn_branch *branch) {
    if (cursor->link.kind == WN_LINK_BRANCH) {
        *branch = *wn_branch_in(cursor->link.blob);
    } else if (cursor->link.kind == WN_LINK_FILE && cursor->node.level > 0) {
        wn_blob *blob;
        WN_TRY(load(tree, WN_CACHE_FILE_BRANCH, cursor->node, cursor->link.record, &blob));
        *branch = *wn_branch_in(blob);
        wn_blob_release(tree->allocator, blob);
    } else {
        branch->cells = cursor->link;
        for (int i = 0; i < 8; i++) {
            branch->children[i] = cursor->link;
        }
    }
    if (cursor->node.level == WN_ROOT_LEVEL) {
        branch->cells = wn_uniform_link(WN_VOXEL_AIR);
    }
    return WN_OK;
}

wn_cursor wn_cursor_child(const wn_cursor *cursor, const wn_branch *branch, uint32_t child) {
    const bool inherits = branch->cells.kind == WN_LINK_ENLARGED;
    return (wn_cursor){.node = wn_child_node(cursor->node, child),
                       .link = branch->children[child],
                       .coarse_node = inherits ? cursor->coarse_node : cursor->node,
                       .coarse_cells = inherits ? cursor->coarse_cells : branch->cells};
}

/* Runs without the lock. */
static wn_result run_generator(const wn_voxel_generator *generator, wn_allocator allocator,
                               wn_voxel_node node, wn_cache_entry *entry) {
    wn_heap heap = {.allocator = allocator};
    uint16_t *cells = wn_allocate(&heap, WN_VOXEL_CHUNK_CELLS * sizeof *cells);
    if (!cells) {
        return WN_ERROR_MEMORY;
    }
    wn_result result = generator->generate(generator->user, node, cells, &entry->uniform);
    if (result == WN_OK) {
        wn_brick_plan plan = {.types = {cells[0]}};
        if (!entry->uniform) {
            wn_brick_plan_for(cells, &plan);
        }
        result = wn_blob_create(allocator, wn_brick_size(plan.bits), &entry->blob);
        if (result == WN_OK) {
            wn_brick_pack(&plan, cells, wn_blob_bytes(entry->blob));
        }
    } else {
        wn_error_set("the generator failed at node (%d, %d, %d) of level %u", node.place[0],
                     node.place[1], node.place[2], node.level);
    }
    wn_free(&heap, cells, WN_VOXEL_CHUNK_CELLS * sizeof *cells);
    return result;
}

static wn_result generate(wn_tree *tree, wn_voxel_node node, wn_chunk *chunk) {
    if (!tree->generator.generate) {
        chunk->uniform = true;
        return WN_OK;
    }
    wn_cache_entry entry = {.key = wn_cache_key(WN_CACHE_GENERATED, node)};
    const wn_cache_entry *found = wn_cache_find(&tree->cache, entry.key, 0);
    if (found) {
        entry = *found;
        entry.blob->users++;
    } else {
        tree->generated++;
        wn_unlock(&tree->lock);
        wn_result result = run_generator(&tree->generator, tree->allocator, node, &entry);
        wn_lock(&tree->lock);
        result = result == WN_OK ? wn_cache_add(&tree->cache, entry) : result;
        if (result != WN_OK) {
            wn_blob_release(tree->allocator, entry.blob);
            return result;
        }
    }
    chunk->brick = entry.blob;
    chunk->uniform = entry.uniform;
    return WN_OK;
}

static void reduce_to_type(wn_tree *tree, wn_chunk *chunk, uint32_t cell) {
    wn_brick_read(wn_blob_bytes(chunk->brick), cell, 1, &chunk->type);
    wn_chunk_release(tree, chunk);
    chunk->brick = NULL;
    chunk->edited = false;
}

wn_result wn_chunk_at(wn_tree *tree, const wn_cursor *cursor, wn_link cells, wn_chunk *chunk) {
    wn_voxel_node source = cursor->node;
    if (cells.kind == WN_LINK_ENLARGED) {
        source = cursor->coarse_node;
        cells = cursor->coarse_cells;
    }
    *chunk = (wn_chunk){.type = cells.type,
                        .enlarged = source.level - cursor->node.level,
                        .uniform_level = cursor->node.level};
    if (cells.kind == WN_LINK_GENERATED) {
        WN_TRY(generate(tree, source, chunk));
    } else if (cells.kind == WN_LINK_FILE) {
        WN_TRY(load(tree, WN_CACHE_FILE_CELLS, source, cells.record, &chunk->brick));
    } else if (cells.kind == WN_LINK_BRICK) {
        chunk->brick = wn_link_share(cells).blob;
        chunk->edited = true;
    }

    if (chunk->brick && wn_blob_bytes(chunk->brick)[0] == 0) {
        reduce_to_type(tree, chunk, 0);
    } else if (chunk->brick && chunk->enlarged >= WN_SIDE_BITS) {
        const int32_t *place = cursor->node.place;
        const uint32_t shift = chunk->enlarged - WN_SIDE_BITS;
        reduce_to_type(tree, chunk,
                       wn_chunk_index(place[0] >> shift, place[1] >> shift, place[2] >> shift));
    }
    if (cursor->link.kind != WN_LINK_GENERATED) {
        chunk->uniform = cursor->link.kind == WN_LINK_UNIFORM ||
                         (cursor->link.kind == WN_LINK_ENLARGED && !chunk->brick);
    }
    return WN_OK;
}

wn_result wn_chunk_find(wn_tree *tree, wn_link root, wn_voxel_node node, wn_chunk *chunk) {
    wn_cursor cursor = wn_root_cursor(root);
    wn_branch branch;
    while (cursor.link.kind >= WN_LINK_FILE) {
        WN_TRY(wn_cursor_open(tree, &cursor, &branch));
        if (cursor.node.level == node.level) {
            return wn_chunk_at(tree, &cursor, branch.cells, chunk);
        }
        cursor = wn_cursor_child(&cursor, &branch, wn_child_toward(node, cursor.node.level));
    }
    /* The tree ends here, with a link that holds for all below it. */
    const uint32_t last_level = WN_MIN(cursor.node.level, WN_VOXEL_TOP_LEVEL);
    cursor.node = node;
    WN_TRY(wn_chunk_at(tree, &cursor, cursor.link, chunk));
    if (cursor.link.kind == WN_LINK_UNIFORM) {
        chunk->uniform_level = last_level;
    }
    return WN_OK;
}

void wn_chunk_release(wn_tree *tree, const wn_chunk *chunk) {
    if (chunk->edited) {
        wn_link_release(&tree->edits, (wn_link){.kind = WN_LINK_BRICK, .blob = chunk->brick});
    } else {
        wn_blob_release(tree->allocator, chunk->brick);
    }
}

static void read_row(const wn_chunk *chunk, int32_t x, int32_t y, int32_t z, int32_t count,
                     uint16_t *row) {
    const uint32_t shift = chunk->enlarged;
    if (!chunk->brick) {
        for (int32_t i = 0; i < count; i++) {
            row[i] = chunk->type;
        }
    } else if (shift == 0) {
        wn_brick_read(wn_blob_bytes(chunk->brick), wn_chunk_index(x, y, z), (uint32_t)count, row);
    } else {
        for (int32_t i = 0; i < count; i++) {
            const uint32_t cell = wn_chunk_index((x + i) >> shift, y >> shift, z >> shift);
            wn_brick_read(wn_blob_bytes(chunk->brick), cell, 1, &row[i]);
        }
    }
}

void wn_chunk_read(const wn_chunk *chunk, wn_voxel_box part, const wn_voxel_box *whole,
                   uint16_t *cells) {
    for (int32_t z = part.min[2]; z < part.max[2]; z++) {
        for (int32_t y = part.min[1]; y < part.max[1]; y++) {
            read_row(chunk, part.min[0], y, z, part.max[0] - part.min[0],
                     cells + wn_box_index(whole, part.min[0], y, z));
        }
    }
}

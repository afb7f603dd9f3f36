#include "voxel/edit.h"

#include "voxel/brick.h"
#include "voxel/levels.h"

#include <string.h>

/* Links that these functions give back are the caller's to release, after a failure too. */

static void replace(wn_editor *editor, wn_link *link, wn_link with) {
    wn_link_release(&editor->tree->edits, *link);
    *link = with;
}

/* The quick way: a copy of the brick, if its palette has every new type. */
static wn_result patch_brick(wn_editor *editor, wn_blob *brick, wn_voxel_box part, wn_link *patched,
                             bool *done) {
    WN_TRY(wn_link_create(&editor->tree->edits, WN_LINK_BRICK, brick->size, patched));
    uint8_t *bytes = memcpy(wn_blob_bytes(patched->blob), wn_blob_bytes(brick), brick->size);
    const uint32_t width = (uint32_t)(part.max[0] - part.min[0]);
    const uint16_t *row = editor->fresh;
    *done = true;
    for (int32_t z = part.min[2]; z < part.max[2]; z++) {
        for (int32_t y = part.min[1]; y < part.max[1] && *done; y++, row += width) {
            *done = wn_brick_write(bytes, wn_chunk_index(part.min[0], y, z), width, row);
        }
    }
    return WN_OK;
}

static wn_result repack(wn_editor *editor, wn_voxel_node node, const wn_chunk *chunk,
                        wn_voxel_box part, wn_link *patched) {
    const wn_voxel_box whole = wn_node_box(node, node.level);
    wn_chunk_read(chunk, whole, &whole, editor->old);
    const size_t width = (size_t)(part.max[0] - part.min[0]);
    const uint16_t *row = editor->fresh;
    for (int32_t z = part.min[2]; z < part.max[2]; z++) {
        for (int32_t y = part.min[1]; y < part.max[1]; y++, row += width) {
            memcpy(&editor->old[wn_chunk_index(part.min[0], y, z)], row, width * sizeof *row);
        }
    }
    wn_brick_plan plan;
    wn_brick_plan_for(editor->old, &plan);
    WN_TRY(wn_link_create(&editor->tree->edits, WN_LINK_BRICK, wn_brick_size(plan.bits), patched));
    wn_brick_pack(&plan, editor->old, wn_blob_bytes(patched->blob));
    return WN_OK;
}

/* Puts `editor->fresh` into a part of a chunk, whose link is `*cells`. */
static wn_result patch(wn_editor *editor, wn_voxel_node node, const wn_chunk *chunk,
                       wn_voxel_box part, wn_link *cells, bool *changed) {
    wn_chunk_read(chunk, part, &part, editor->old);
    if (memcmp(editor->old, editor->fresh, (size_t)wn_box_volume(part) * sizeof(uint16_t)) == 0) {
        return WN_OK;
    }
    wn_link patched = {0};
    bool done = false;
    if (chunk->brick && chunk->enlarged == 0) {
        WN_TRY(patch_brick(editor, chunk->brick, part, &patched, &done));
    }
    if (!done) {
        wn_link_release(&editor->tree->edits, patched);
        WN_TRY(repack(editor, node, chunk, part, &patched));
    }
    uint16_t type;
    if (wn_brick_is_one_type(wn_blob_bytes(patched.blob), &type)) {
        replace(editor, &patched, wn_uniform_link(type));
    }
    replace(editor, cells, patched);
    *changed = true;
    return WN_OK;
}

static wn_result paint_chunk(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                             wn_link *link, bool *changed) {
    const wn_voxel_box part = wn_box_overlap(edit->box, wn_node_box(cursor->node, 0));
    wn_chunk chunk;
    WN_TRY(wn_chunk_at(editor->tree, cursor, cursor->link, &chunk));
    wn_chunk_read(&chunk, part, &part, editor->fresh);
    edit->paint(edit, &part, editor->fresh);
    const wn_result result = patch(editor, cursor->node, &chunk, part, link, changed);
    wn_chunk_release(editor->tree, &chunk);
    return result;
}

/* Makes anew those of a node's cells that lie over the edited part of one child. */
static wn_result follow_child(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                              const wn_cursor *child, wn_link *cells, bool *changed) {
    const wn_voxel_box part =
        wn_box_coarser(wn_box_overlap(edit->box, wn_node_box(child->node, 0)), cursor->node.level);
    wn_voxel_box finer;
    for (int axis = 0; axis < 3; axis++) {
        finer.min[axis] = 2 * part.min[axis];
        finer.max[axis] = 2 * part.max[axis];
    }
    wn_branch below;
    wn_chunk chunk;
    WN_TRY(wn_cursor_open(editor->tree, child, &below));
    WN_TRY(wn_chunk_at(editor->tree, child, below.cells, &chunk));
    wn_chunk_read(&chunk, finer, &finer, editor->finer);
    wn_chunk_release(editor->tree, &chunk);
    wn_reduce_cells(editor->finer, &part, editor->fresh);

    WN_TRY(wn_chunk_at(editor->tree, cursor, *cells, &chunk));
    const wn_result result = patch(editor, cursor->node, &chunk, part, cells, changed);
    wn_chunk_release(editor->tree, &chunk);
    return result;
}

static wn_result edit_node(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                           wn_link *link, bool *changed);

static wn_result edit_children(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                               const wn_branch *old, wn_branch *branch, bool *changed) {
    for (uint32_t i = 0; i < 8; i++) {
        if (!wn_boxes_meet(edit->box, wn_node_box(wn_child_node(cursor->node, i), 0))) {
            continue;
        }
        wn_cursor child = wn_cursor_child(cursor, old, i);
        bool child_changed = false;
        WN_TRY(edit_node(editor, edit, &child, &branch->children[i], &child_changed));
        if (child_changed && cursor->node.level != WN_ROOT_LEVEL) {
            child.link = branch->children[i];
            WN_TRY(follow_child(editor, edit, cursor, &child, &branch->cells, changed));
        }
    }
    return WN_OK;
}

static bool branches_equal(const wn_branch *a, const wn_branch *b) {
    bool equal = wn_links_equal(&a->cells, &b->cells);
    for (int i = 0; i < 8 && equal; i++) {
        equal = wn_links_equal(&a->children[i], &b->children[i]);
    }
    return equal;
}

static wn_result edit_branch(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                             bool drop, wn_link *link, bool *changed) {
    wn_branch old;
    wn_link made;
    WN_TRY(wn_cursor_open(editor->tree, cursor, &old));
    WN_TRY(wn_link_create(&editor->tree->edits, WN_LINK_BRANCH, sizeof old, &made));
    wn_branch *branch = (void *)wn_blob_bytes(made.blob);
    branch->cells = wn_link_share(old.cells);
    for (int i = 0; i < 8; i++) {
        branch->children[i] =
            drop ? (wn_link){.kind = WN_LINK_ENLARGED} : wn_link_share(old.children[i]);
    }
    const wn_result result =
        drop ? WN_OK : edit_children(editor, edit, cursor, &old, branch, changed);
    if (result == WN_OK && !branches_equal(branch, &old)) {
        const bool uniform = wn_branch_is_uniform(branch);
        *changed = *changed || uniform;
        replace(editor, link, uniform ? branch->children[0] : wn_link_share(made));
    }
    wn_link_release(&editor->tree->edits, made);
    return result;
}

/* `*link` starts as a share of the cursor's. `*changed` is set if the node's own cells changed. */
static wn_result edit_node(wn_editor *editor, const wn_edit *edit, const wn_cursor *cursor,
                           wn_link *link, bool *changed) {
    const wn_cover cover = edit->cover ? edit->cover(edit, cursor->node) : WN_COVER_PART;
    if (cover == WN_COVER_ALL) {
        const wn_link filled = wn_uniform_link(edit->type);
        *changed = !wn_links_equal(link, &filled);
        replace(editor, link, filled);
        return WN_OK;
    }
    const bool drop = cover == WN_COVER_DROP;
    if (cover == WN_COVER_NONE ||
        (drop && (cursor->node.level == 0 || link->kind == WN_LINK_UNIFORM))) {
        return WN_OK;
    }
    return cursor->node.level == 0 ? paint_chunk(editor, edit, cursor, link, changed)
                                   : edit_branch(editor, edit, cursor, drop, link, changed);
}

wn_result wn_edit_apply(wn_editor *editor, const wn_edit *edit, wn_link *root) {
    if (wn_box_is_empty(edit->box)) {
        return WN_OK;
    }
    const wn_cursor cursor = wn_root_cursor(*root);
    wn_link edited = wn_link_share(*root);
    bool changed = false;
    const wn_result result = edit_node(editor, edit, &cursor, &edited, &changed);
    if (result == WN_OK) {
        replace(editor, root, edited);
    } else {
        wn_link_release(&editor->tree->edits, edited);
    }
    return result;
}

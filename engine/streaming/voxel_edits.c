#include "streaming/voxel_edits.h"

bool wn_edit_is_meshed(const wn_stream_node *node) {
    bool meshed = node->edit != WN_EDIT_STALE;
    for (int i = 0; i < 8 && meshed && node->children && node->edit != WN_EDIT_NONE; i++) {
        meshed = wn_edit_is_meshed(&node->children->nodes[i]);
    }
    return meshed;
}

static void show_node(wn_node_tree *tree, wn_stream_node *node) {
    for (int i = 0; i < 8 && node->children; i++) {
        if (node->children->nodes[i].edit != WN_EDIT_NONE) {
            show_node(tree, &node->children->nodes[i]);
        }
    }
    if (node->edit == WN_EDIT_MESHED) {
        const wn_chunk_mesh old = node->mesh;
        node->mesh = node->other;
        node->other = old;
        node->other_is_old = true;
        node->state = WN_NODE_READY;
        wn_mark_dirty(tree, node);
        if (node->shown && (old.shape.opaque_sides != node->mesh.shape.opaque_sides ||
                            old.shape.uniform != node->mesh.shape.uniform)) {
            wn_mark_surroundings(tree, node);
        }
    } else if (node->state == WN_NODE_LOADING) {
        node->state = WN_NODE_FAILED;
    }
    node->edit = WN_EDIT_NONE;
    node->next_visit = 0;
}

void wn_show_edit(wn_node_tree *tree) {
    show_node(tree, &tree->root);
}

static void make_stale(wn_node_tree *tree, wn_stream_node *node) {
    wn_node_cancel_job(tree, node);
    node->edit = node->place.level == WN_ROOT_LEVEL ? WN_EDIT_MESHED : WN_EDIT_STALE;
}

/* `open` says that the node was uniform, or is part of one that was. Near the eye, such a node
 * needs its finer levels as part of the edit. */
static wn_result touch(wn_node_tree *tree, const wn_levels *levels, wn_stream_node *node,
                       wn_voxel_box box, bool open) {
    const wn_voxel_box extent = wn_node_box(node->place, 0);
    if (!wn_boxes_meet(box, wn_box_grown(extent, 1 << node->place.level))) {
        return WN_OK;
    }
    make_stale(tree, node);
    open = open || node->mesh.shape.uniform;
    /* A box that holds the whole node may have left it uniform, and is too large to follow down. */
    const bool cut = wn_boxes_meet(box, extent) &&
                     wn_box_volume(wn_box_overlap(box, extent)) < wn_box_volume(extent);
    if (open && cut && !node->children && wn_node_is_near(levels, node)) {
        WN_TRY(wn_node_add_children(tree, node));
        for (int i = 0; i < 8 && node->children; i++) {
            make_stale(tree, &node->children->nodes[i]);
        }
    }
    for (int i = 0; i < 8 && node->children; i++) {
        WN_TRY(touch(tree, levels, &node->children->nodes[i], box, open));
    }
    return WN_OK;
}

wn_result wn_begin_edit(wn_node_tree *tree, const wn_levels *levels, const wn_voxel_world *world,
                        uint64_t *revision) {
    wn_voxel_box box;
    for (uint64_t next = *revision; wn_voxel_next_change(world, &next, &box); *revision = next) {
        WN_TRY(touch(tree, levels, &tree->root, box, false));
    }
    return WN_OK;
}

#include "streaming/voxel_nodes.h"

/* With an allowance for each node's records in the scene and the renderer. */
#define FAMILY_COST (sizeof(wn_family) + 8 * 256)

wn_result wn_node_add_children(wn_node_tree *tree, wn_stream_node *node) {
    if (!wn_memory_claim(tree->workers, FAMILY_COST)) {
        tree->short_of_memory = true;
        return WN_OK;
    }
    node->children = wn_allocate(&tree->heap, sizeof *node->children);
    if (!node->children) {
        wn_memory_return(tree->workers, FAMILY_COST);
        return WN_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < 8; i++) {
        node->children->nodes[i].place = wn_child_node(node->place, i);
    }
    return WN_OK;
}

void wn_node_cancel_job(wn_node_tree *tree, wn_stream_node *node) {
    if (node->job) {
        node->job->owner = NULL;
        node->job = NULL;
        tree->cancelled++;
    }
}

void wn_node_remove_children(wn_node_tree *tree, wn_stream_node *node) {
    wn_family *family = node->children;
    if (!family) {
        return;
    }
    for (int i = 0; i < 8; i++) {
        wn_node_remove_children(tree, &family->nodes[i]);
        wn_node_cancel_job(tree, &family->nodes[i]);
        family->nodes[i].shown = false;
    }
    family->next_removed = tree->removed;
    tree->removed = family;
    node->children = NULL;
    node->split = false;
}

void wn_free_removed_family(wn_node_tree *tree) {
    wn_family *family = tree->removed;
    tree->removed = family->next_removed;
    wn_free(&tree->heap, family, sizeof *family);
    wn_memory_return(tree->workers, FAMILY_COST);
}

void wn_mark_dirty(wn_node_tree *tree, wn_stream_node *node) {
    if (!node->dirty) {
        node->dirty = true;
        node->next_dirty = tree->dirty;
        tree->dirty = node;
    }
}

static void mark_within(wn_node_tree *tree, wn_stream_node *node, const wn_voxel_box *box) {
    if (node->shown) {
        wn_mark_dirty(tree, node);
    }
    for (uint32_t i = 0; i < 8 && node->split; i++) {
        if (wn_boxes_meet(*box, wn_node_box(wn_child_node(node->place, i), 0))) {
            mark_within(tree, &node->children->nodes[i], box);
        }
    }
}

void wn_mark_surroundings(wn_node_tree *tree, const wn_stream_node *node) {
    const wn_voxel_box box = wn_box_grown(wn_node_box(node->place, 0), 1);
    mark_within(tree, &tree->root, &box);
}

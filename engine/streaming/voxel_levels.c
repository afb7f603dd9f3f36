#include "streaming/voxel_levels.h"

#include <math.h>

#define MERGE_MARGIN 1.2

static double distance_to(const wn_levels *levels, const wn_stream_node *node) {
    if (levels->fixed_distance > 0) {
        return levels->fixed_distance;
    }
    const wn_voxel_box box = wn_node_box(node->place, 0);
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double below = box.min[axis] - levels->eye[axis];
        const double above = levels->eye[axis] - box.max[axis];
        const double gap = WN_MAX(WN_MAX(below, above), 0);
        squared += gap * gap;
    }
    return sqrt(WN_MAX(squared, 1));
}

static double split_distance(const wn_levels *levels, const wn_stream_node *node) {
    if (node->place.level == WN_ROOT_LEVEL) {
        return INFINITY;
    }
    return levels->reach / levels->coarsening * (1 << node->place.level);
}

bool wn_node_is_near(const wn_levels *levels, const wn_stream_node *node) {
    return node->place.level > 0 && distance_to(levels, node) < split_distance(levels, node);
}

static void want(wn_wanted *wanted, wn_family *family, double urgency) {
    uint32_t place = wanted->count;
    wanted->count += wanted->count < WN_MAX_WANTED_FAMILIES;
    for (; place > 0 && wanted->best[place - 1].urgency < urgency; place--) {
        if (place < WN_MAX_WANTED_FAMILIES) {
            wanted->best[place] = wanted->best[place - 1];
        }
    }
    if (place < WN_MAX_WANTED_FAMILIES) {
        wanted->best[place].family = family;
        wanted->best[place].urgency = urgency;
    }
}

static void merge(wn_node_tree *tree, wn_stream_node *node) {
    const bool was_split = node->split;
    wn_node_remove_children(tree, node);
    node->shown = true;
    if (was_split) {
        wn_mark_surroundings(tree, node);
    }
}

/* Splits a node if its children are ready, or asks for them. False if it must be seen to again. */
static bool try_to_split(wn_levels *levels, wn_node_tree *tree, wn_stream_node *node,
                         double distance) {
    wn_stream_node *children = node->children->nodes;
    uint32_t loading = 0;
    for (int i = 0; i < 8; i++) {
        if (children[i].state == WN_NODE_FAILED) {
            return true;
        }
        loading += children[i].state == WN_NODE_LOADING;
    }
    if (loading > 0) {
        levels->waiting += loading;
        want(&levels->wanted, node->children, (1 << node->place.level) / distance);
        return false;
    }
    /* An edit cannot wait for the budget, or its new blocks would show enlarged. */
    if (levels->splits_left == 0 && !node->other_is_old) {
        return false;
    }
    levels->splits_left -= levels->splits_left > 0;
    node->split = true;
    node->shown = false;
    for (int i = 0; i < 8; i++) {
        children[i].shown = true;
    }
    wn_mark_dirty(tree, node);
    wn_mark_surroundings(tree, node);
    return true;
}

static wn_result visit(wn_levels *levels, wn_node_tree *tree, wn_stream_node *node) {
    if (levels->travelled < node->next_visit && !levels->visit_all) {
        return WN_OK;
    }
    const bool opening = node->edit != WN_EDIT_NONE && node->children;
    if (node->place.level == 0 || (node->mesh.shape.uniform && !opening)) {
        merge(tree, node);
        node->next_visit = INFINITY;
        return WN_OK;
    }
    const double distance = distance_to(levels, node), limit = split_distance(levels, node);
    if (distance >= (node->children ? MERGE_MARGIN * limit : limit)) {
        merge(tree, node);
        node->next_visit = levels->travelled + distance - limit;
        return WN_OK;
    }

    node->next_visit = 0;
    if (!node->children) {
        WN_TRY(wn_node_add_children(tree, node));
    }
    if (!node->split && (!node->children || !try_to_split(levels, tree, node, distance))) {
        levels->unfinished = true;
        return WN_OK;
    }
    double next_visit = levels->travelled + MERGE_MARGIN * limit - distance;
    for (int i = 0; i < 8 && node->split; i++) {
        WN_TRY(visit(levels, tree, &node->children->nodes[i]));
        next_visit = WN_MIN(next_visit, node->children->nodes[i].next_visit);
    }
    node->next_visit = next_visit;
    return WN_OK;
}

wn_result wn_choose_levels(wn_levels *levels, wn_node_tree *tree) {
    levels->wanted.count = 0;
    levels->waiting = 0;
    WN_TRY(visit(levels, tree, &tree->root));
    levels->visit_all = false;
    return WN_OK;
}

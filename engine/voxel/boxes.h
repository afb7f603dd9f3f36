/* Where the nodes and boxes of a voxel world lie. It is all inline, so that winnow::streaming can
 * use it too. */
#ifndef WN_VOXEL_BOXES_H
#define WN_VOXEL_BOXES_H

#include "base/error.h"
#include "base/numbers.h"

#include <winnow/voxel.h>

#include <float.h>

enum {
    WN_SIDE_BITS = 5,
    /* The root stands above the top level to hold its eight nodes, and has no cells. */
    WN_ROOT_LEVEL = WN_VOXEL_TOP_LEVEL + 1
};

#define WN_ROOT_NODE ((wn_voxel_node){.level = WN_ROOT_LEVEL})

static inline wn_voxel_node wn_child_node(wn_voxel_node node, uint32_t child) {
    wn_voxel_node result = {.level = node.level - 1};
    for (int axis = 0; axis < 3; axis++) {
        const int32_t first = node.level == WN_ROOT_LEVEL ? -1 : 2 * node.place[axis];
        result.place[axis] = first + (int32_t)(child >> axis & 1);
    }
    return result;
}

/* Which child of its ancestor at `level` leads to `node`. */
static inline uint32_t wn_child_toward(wn_voxel_node node, uint32_t level) {
    uint32_t child = 0;
    for (int axis = 0; axis < 3; axis++) {
        child |= ((uint32_t)node.place[axis] >> (level - 1 - node.level) & 1) << axis;
    }
    return level == WN_ROOT_LEVEL ? child ^ 7 : child;
}

static inline bool wn_node_exists(wn_voxel_node node) {
    if (node.level > WN_VOXEL_TOP_LEVEL) {
        return false;
    }
    const int32_t reach = 1 << (WN_VOXEL_TOP_LEVEL - node.level);
    for (int axis = 0; axis < 3; axis++) {
        if (node.place[axis] < -reach || node.place[axis] >= reach) {
            return false;
        }
    }
    return true;
}

static inline wn_result wn_check_node(wn_voxel_node node) {
    WN_CHECK(wn_node_exists(node), "node (%d, %d, %d) of level %u is outside the octree",
             node.place[0], node.place[1], node.place[2], node.level);
    return WN_OK;
}

/* A node's extent in cells of `level`, which is at most its own. */
static inline wn_voxel_box wn_node_box(wn_voxel_node node, uint32_t level) {
    const int32_t side = WN_VOXEL_SIDE << (node.level - level);
    wn_voxel_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = node.level == WN_ROOT_LEVEL ? -side / 2 : node.place[axis] * side;
        box.max[axis] = box.min[axis] + side;
    }
    return box;
}

static inline bool wn_box_is_empty(wn_voxel_box box) {
    return box.min[0] >= box.max[0] || box.min[1] >= box.max[1] || box.min[2] >= box.max[2];
}

static inline wn_voxel_box wn_box_overlap(wn_voxel_box a, wn_voxel_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = WN_MAX(a.min[axis], b.min[axis]);
        a.max[axis] = WN_MIN(a.max[axis], b.max[axis]);
    }
    return a;
}

static inline bool wn_boxes_meet(wn_voxel_box a, wn_voxel_box b) {
    return !wn_box_is_empty(wn_box_overlap(a, b));
}

static inline wn_voxel_box wn_box_around(wn_voxel_box a, wn_voxel_box b) {
    for (int axis = 0; axis < 3; axis++) {
        a.min[axis] = WN_MIN(a.min[axis], b.min[axis]);
        a.max[axis] = WN_MAX(a.max[axis], b.max[axis]);
    }
    return a;
}

static inline wn_voxel_box wn_box_grown(wn_voxel_box box, int32_t margin) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

/* The cells, `levels` higher, that a box touches. */
static inline wn_voxel_box wn_box_coarser(wn_voxel_box box, uint32_t levels) {
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] >>= levels;
        box.max[axis] = ((box.max[axis] - 1) >> levels) + 1;
    }
    return box;
}

static inline double wn_box_volume(wn_voxel_box box) {
    double volume = 1;
    for (int axis = 0; axis < 3; axis++) {
        volume *= WN_MAX((double)box.max[axis] - box.min[axis], 0);
    }
    return volume;
}

/* The place of a cell in an array that holds the box. */
static inline size_t wn_box_index(const wn_voxel_box *box, int32_t x, int32_t y, int32_t z) {
    const size_t width = (size_t)(box->max[0] - box->min[0]);
    const size_t height = (size_t)(box->max[1] - box->min[1]);
    return ((size_t)(z - box->min[2]) * height + (size_t)(y - box->min[1])) * width +
           (size_t)(x - box->min[0]);
}

/* The place of a cell in its chunk. */
static inline uint32_t wn_chunk_index(int32_t x, int32_t y, int32_t z) {
    return ((uint32_t)x & 31) | ((uint32_t)y & 31) << 5 | ((uint32_t)z & 31) << 10;
}

/* MinGW's isfinite warns of a narrowing when it is given a double. */
static inline bool wn_in_range(double value) {
    return value >= -DBL_MAX && value <= DBL_MAX;
}

static inline wn_result wn_check_box(const wn_voxel_box *box) {
    WN_CHECK_GIVEN(box);
    for (int axis = 0; axis < 3; axis++) {
        WN_CHECK(box->min[axis] <= box->max[axis], "box.min[%d] (%d) is above box.max[%d] (%d)",
                 axis, box->min[axis], axis, box->max[axis]);
    }
    return WN_OK;
}

/* For a box whose cells are in an array of the host's. */
static inline wn_result wn_check_array_box(const wn_voxel_box *box) {
    WN_TRY(wn_check_box(box));
    if (wn_box_volume(*box) > 1 << 30) {
        return WN_FAIL(WN_ERROR_LIMIT, "the box has %.0f cells, more than 2^30",
                       wn_box_volume(*box));
    }
    return WN_OK;
}

#endif

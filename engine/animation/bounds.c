#include "animation/bounds.h"

#include "base/numbers.h"

#include <math.h>

wn_box wn_empty_box(void) {
    return (wn_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

static bool is_empty(const wn_box *box) {
    return box->low[0] > box->high[0];
}

static void widen(wn_box *box, const float low[3], const float high[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = WN_MIN(box->low[axis], low[axis]);
        box->high[axis] = WN_MAX(box->high[axis], high[axis]);
    }
}

static wn_result extend(wn_heap *heap, wn_joint_boxes *boxes, size_t count) {
    if (count > boxes->count) {
        WN_TRY(WN_ARRAY_RESERVE(heap, *boxes, count));
        while (boxes->count < count) {
            boxes->items[boxes->count++] = wn_empty_box();
        }
    }
    return WN_OK;
}

static const void *item(const void *array, size_t stride, size_t size, size_t i) {
    return (const char *)array + i * (stride ? stride : size);
}

static wn_result add_vertex(wn_heap *heap, wn_joint_boxes *boxes, const wn_skin_desc *desc,
                            size_t i) {
    const float *position = item(desc->positions, desc->stride, sizeof(float[3]), i);
    const float *weights = item(desc->weights, desc->stride, sizeof(float[4]), i);
    const uint16_t *joints = item(desc->joints, desc->stride, sizeof(uint16_t[4]), i);
    WN_CHECK(wn_all_finite(position, 3), "desc->positions[%zu] is not finite", i);
    bool moves = false;
    for (int nth = 0; nth < 4; nth++) {
        WN_CHECK(weights[nth] >= 0 && weights[nth] <= FLT_MAX,
                 "desc->weights[%zu] has a weight (%g) that is negative or not finite", i,
                 weights[nth]);
        if (weights[nth] > 0) {
            WN_TRY(extend(heap, boxes, (size_t)joints[nth] + 2));
            widen(&boxes->items[joints[nth] + 1], position, position);
            moves = true;
        }
    }
    if (!moves) {
        widen(&boxes->items[0], position, position);
    }
    return WN_OK;
}

wn_result wn_joint_boxes_add_vertices(wn_heap *heap, wn_joint_boxes *boxes,
                                      const wn_skin_desc *desc) {
    WN_CHECK(desc->vertex_count > 0, "desc->vertex_count is 0");
    WN_CHECK_GIVEN(desc->positions);
    WN_CHECK_GIVEN(desc->joints);
    WN_CHECK_GIVEN(desc->weights);
    WN_CHECK(desc->stride % 4 == 0, "desc->stride (%zu) is no multiple of 4", desc->stride);
    WN_CHECK(desc->stride == 0 || desc->stride >= sizeof(float[4]),
             "desc->stride (%zu) is below the size of one of the weights", desc->stride);
    WN_TRY(extend(heap, boxes, 1));
    for (size_t i = 0; i < desc->vertex_count; i++) {
        WN_TRY(add_vertex(heap, boxes, desc, i));
    }
    return WN_OK;
}

wn_result wn_joint_boxes_add(wn_heap *heap, wn_joint_boxes *boxes, const wn_box *more,
                             size_t count) {
    WN_TRY(extend(heap, boxes, count));
    for (size_t i = 0; i < count; i++) {
        widen(&boxes->items[i], more[i].low, more[i].high);
    }
    return WN_OK;
}

/* It is the one whose box differs least from the box of them all. */
uint32_t wn_joint_boxes_trunk(const wn_joint_boxes *boxes) {
    wn_box all = wn_empty_box();
    for (size_t i = 1; i < boxes->count; i++) {
        widen(&all, boxes->items[i].low, boxes->items[i].high);
    }
    uint32_t trunk = 0;
    double least = INFINITY;
    for (size_t i = 1; i < boxes->count; i++) {
        const wn_box *box = &boxes->items[i];
        double difference = 0;
        for (int axis = 0; axis < 3; axis++) {
            difference += pow((double)box->low[axis] - all.low[axis], 2) +
                          pow((double)box->high[axis] - all.high[axis], 2);
        }
        if (!is_empty(box) && difference < least) {
            least = difference;
            trunk = (uint32_t)i - 1;
        }
    }
    return trunk;
}

/* A box under an affine matrix: its middle, and half of each edge. */
typedef struct moved_box {
    float middle[3], edges[3][3];
} moved_box;

static moved_box moved(const wn_joint_boxes *boxes, const wn_rows *pose, size_t i) {
    const wn_rows matrix = i > 0 ? pose[i - 1] : wn_identity_rows();
    const wn_box *box = &boxes->items[i];
    moved_box result;
    for (int row = 0; row < 3; row++) {
        result.middle[row] = matrix.at[row][3];
        for (int axis = 0; axis < 3; axis++) {
            const float half = matrix.at[row][axis] / 2;
            result.middle[row] += half * (box->high[axis] + box->low[axis]);
            result.edges[axis][row] = half * (box->high[axis] - box->low[axis]);
        }
    }
    return result;
}

void wn_box_hold_pose(wn_box *box, const wn_joint_boxes *boxes, const wn_rows *pose) {
    for (size_t i = 0; i < boxes->count; i++) {
        if (is_empty(&boxes->items[i])) {
            continue;
        }
        const moved_box own = moved(boxes, pose, i);
        float low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            const float reach =
                fabsf(own.edges[0][axis]) + fabsf(own.edges[1][axis]) + fabsf(own.edges[2][axis]);
            low[axis] = own.middle[axis] - reach;
            high[axis] = own.middle[axis] + reach;
        }
        widen(box, low, high);
    }
}

static double squared_reach(const moved_box *box, const float from[3]) {
    double most = 0;
    for (int corner = 0; corner < 8; corner++) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double way = box->middle[axis] - from[axis];
            for (int edge = 0; edge < 3; edge++) {
                way += corner >> edge & 1 ? box->edges[edge][axis] : -box->edges[edge][axis];
            }
            sum += way * way;
        }
        most = WN_MAX(most, sum);
    }
    return most;
}

void wn_sphere_hold_pose(wn_pose_bounds *bounds, const wn_joint_boxes *boxes, const wn_rows *pose) {
    for (size_t i = 0; i < boxes->count; i++) {
        if (!is_empty(&boxes->items[i])) {
            const moved_box own = moved(boxes, pose, i);
            const float reach = (float)sqrt(squared_reach(&own, bounds->center));
            bounds->radius = WN_MAX(bounds->radius, reach);
        }
    }
}

wn_pose_bounds wn_bounds_of_box(wn_box box) {
    wn_pose_bounds bounds = {.box = box};
    for (int axis = 0; axis < 3; axis++) {
        bounds.center[axis] = box.low[axis] / 2 + box.high[axis] / 2;
    }
    return bounds;
}

wn_pose_bounds wn_bounds_padded(wn_pose_bounds bounds, float padding) {
    for (int axis = 0; axis < 3; axis++) {
        bounds.box.low[axis] -= padding;
        bounds.box.high[axis] += padding;
    }
    bounds.radius += padding;
    return bounds;
}

/* A ray steps from cube to cube: a cell at a time in a mixed chunk, and a node at a time in the
 * open. */
#include "base/descriptor.h"
#include "voxel/read.h"

#include <math.h>

typedef struct walk {
    double origin[3], direction[3];
    double distance, max_distance;
    int32_t cell[3];
    int axis; /* of the face that it came in by, or -1 */
    bool opaque_only;
} walk;

static wn_result start_walk(const wn_voxel_ray *ray, walk *w) {
    WN_CHECK_GIVEN(ray);
    wn_voxel_ray checked;
    WN_TRY(WN_READ_DESC(ray, &checked));
    WN_CHECK_FLAGS("ray.flags", checked.flags, WN_VOXEL_RAY_OPAQUE_ONLY);
    WN_CHECK(checked.max_distance >= 0, "ray.max_distance (%g) is not 0 or more",
             checked.max_distance);
    const double length =
        hypot(hypot(checked.direction[0], checked.direction[1]), checked.direction[2]);
    WN_CHECK(wn_in_range(length) && length > 0, "ray.direction is zero or not finite");

    *w = (walk){.max_distance = checked.max_distance > 0 ? checked.max_distance : INFINITY,
                .axis = -1,
                .opaque_only = (checked.flags & WN_VOXEL_RAY_OPAQUE_ONLY) != 0};
    for (int axis = 0; axis < 3; axis++) {
        WN_CHECK(wn_in_range(checked.origin[axis]), "ray.origin is not finite");
        w->origin[axis] = checked.origin[axis];
        w->direction[axis] = checked.direction[axis] / length;
    }
    return WN_OK;
}

static int32_t cell_along(const walk *w, int axis, int32_t low, int32_t high) {
    const double cell = floor(w->origin[axis] + w->direction[axis] * w->distance);
    return (int32_t)fmax(low, fmin(cell, high));
}

/* Moves a ray that starts outside the world to where it enters. False if it never does. */
static bool enter_world(walk *w) {
    double leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double from = w->origin[axis], step = w->direction[axis];
        if (step == 0) {
            leaves = from < -WN_VOXEL_REACH || from >= WN_VOXEL_REACH ? -1 : leaves;
            continue;
        }
        const double far_side = copysign(WN_VOXEL_REACH, step);
        leaves = fmin(leaves, (far_side - from) / step);
        if ((-far_side - from) / step > w->distance) {
            w->distance = (-far_side - from) / step;
            w->axis = axis;
        }
    }
    if (w->distance > leaves || !wn_in_range(w->distance)) {
        return false;
    }
    for (int axis = 0; axis < 3; axis++) {
        w->cell[axis] = cell_along(w, axis, -WN_VOXEL_REACH, WN_VOXEL_REACH - 1);
    }
    return true;
}

/* Steps out of the aligned cube of that side which holds the current cell. */
static void leave_cube(walk *w, int32_t side) {
    int32_t low[3];
    double nearest = INFINITY;
    w->axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = w->cell[axis] & -side;
        if (w->direction[axis] != 0) {
            const double wall = low[axis] + (w->direction[axis] > 0 ? side : 0);
            const double distance = (wall - w->origin[axis]) / w->direction[axis];
            w->axis = distance < nearest ? axis : w->axis;
            nearest = fmin(nearest, distance);
        }
    }
    w->distance = fmax(w->distance, nearest);
    /* No cell moves against the ray, however the distance was rounded, so the walk ends. */
    for (int axis = 0; axis < 3; axis++) {
        const bool rising = w->direction[axis] > 0;
        if (axis == w->axis) {
            w->cell[axis] = rising ? low[axis] + side : low[axis] - 1;
        } else {
            w->cell[axis] = rising ? cell_along(w, axis, w->cell[axis], low[axis] + side - 1)
                                   : cell_along(w, axis, low[axis], w->cell[axis]);
        }
    }
}

static wn_voxel_box cell_box(const walk *w) {
    const int32_t *cell = w->cell;
    return (wn_voxel_box){{cell[0], cell[1], cell[2]}, {cell[0] + 1, cell[1] + 1, cell[2] + 1}};
}

/* The type that stops the ray in this chunk, or air once it has left. */
static uint16_t cross_chunk(walk *w, wn_voxel_node node, const wn_chunk *chunk) {
    const wn_voxel_box extent = wn_node_box(node, 0);
    while (w->distance <= w->max_distance && wn_boxes_meet(cell_box(w), extent)) {
        const wn_voxel_box cell = cell_box(w);
        uint16_t type = WN_VOXEL_AIR;
        wn_chunk_read(chunk, cell, &cell, &type);
        if (type != WN_VOXEL_AIR && !(w->opaque_only && (type & WN_VOXEL_SEE_THROUGH))) {
            return type;
        }
        leave_cube(w, chunk->brick ? 1 : WN_VOXEL_SIDE << chunk->uniform_level);
    }
    return WN_VOXEL_AIR;
}

static wn_result find_hit(wn_voxel_world *world, walk *w, wn_voxel_hit *hit) {
    if (!enter_world(w)) {
        return WN_OK;
    }
    while (hit->type == WN_VOXEL_AIR) {
        const wn_voxel_node node = {
            {w->cell[0] >> WN_SIDE_BITS, w->cell[1] >> WN_SIDE_BITS, w->cell[2] >> WN_SIDE_BITS},
            0};
        if (!wn_node_exists(node) || w->distance > w->max_distance) {
            return WN_OK;
        }
        wn_chunk chunk;
        WN_TRY(wn_world_hold(world, node, &chunk));
        hit->type = cross_chunk(w, node, &chunk);
        wn_world_release(world, &chunk);
    }
    hit->distance = w->distance;
    for (int axis = 0; axis < 3; axis++) {
        hit->cell[axis] = w->cell[axis];
    }
    if (w->axis >= 0) {
        hit->normal[w->axis] = w->direction[w->axis] > 0 ? -1 : 1;
    }
    return WN_OK;
}

wn_result wn_voxel_cast(wn_voxel_world *world, const wn_voxel_ray *ray, wn_voxel_hit *hit) {
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(wn_check_output("hit", hit)));
    walk w;
    wn_voxel_hit found = {0};
    WN_TRY(WN_NAMED(start_walk(ray, &w)));
    WN_TRY(WN_NAMED(find_hit(world, &w, &found)));
    wn_write_output(hit, &found, sizeof found);
    return WN_OK;
}

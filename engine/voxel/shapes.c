/* The edits that a host can make. */
#include "voxel/edit.h"
#include "voxel/world.h"

#include <math.h>
#include <string.h>

enum { MAX_CUT_CHUNKS = 262144 };

typedef struct sphere {
    double center[3], radius;
} sphere;

static wn_result commit(wn_voxel_world *world, const wn_edit *edit) {
    wn_lock(&world->tree.lock);
    wn_link root = wn_link_share(world->tree.root);
    const wn_result result = wn_edit_apply(&world->editor, edit, &root);
    wn_world_commit(world, root, edit->box);
    wn_unlock(&world->tree.lock);
    return result;
}

static wn_result check_reach(const wn_voxel_box *box) {
    for (int axis = 0; axis < 3; axis++) {
        if (box->min[axis] < -WN_VOXEL_REACH || box->max[axis] > WN_VOXEL_REACH) {
            return WN_FAIL(WN_ERROR_LIMIT, "%c is outside the world's -65,536 to 65,535",
                           'x' + axis);
        }
    }
    return WN_OK;
}

static wn_result check_surface(double cut_chunks) {
    if (cut_chunks > MAX_CUT_CHUNKS) {
        return WN_FAIL(WN_ERROR_LIMIT, "its surface cuts through %.0f chunks, more than 262,144",
                       cut_chunks);
    }
    return WN_OK;
}

static wn_cover cover_box(const wn_edit *edit, wn_voxel_node node) {
    const wn_voxel_box extent = wn_node_box(node, 0), part = wn_box_overlap(extent, edit->box);
    return memcmp(&part, &extent, sizeof part) == 0 ? WN_COVER_ALL : WN_COVER_PART;
}

static void paint_box(const wn_edit *edit, const wn_voxel_box *part, uint16_t *cells) {
    for (size_t i = 0, count = (size_t)wn_box_volume(*part); i < count; i++) {
        cells[i] = edit->type;
    }
}

static wn_result fill_box(wn_voxel_world *world, const wn_voxel_box *box, uint16_t type) {
    WN_CHECK_GIVEN(world);
    WN_TRY(wn_check_box(box));
    if (wn_box_is_empty(*box)) {
        return WN_OK;
    }
    WN_TRY(check_reach(box));
    wn_voxel_box covered;
    for (int axis = 0; axis < 3; axis++) {
        covered.min[axis] = (box->min[axis] + WN_VOXEL_SIDE - 1) >> WN_SIDE_BITS;
        covered.max[axis] = box->max[axis] >> WN_SIDE_BITS;
    }
    /* A side that lies between chunks still cuts those of the next level, a quarter as many. */
    const wn_voxel_box touched = wn_box_coarser(*box, WN_SIDE_BITS);
    double cut = wn_box_volume(touched) - wn_box_volume(covered);
    for (uint32_t level = 1; level <= WN_VOXEL_TOP_LEVEL; level++) {
        for (int axis = 0; axis < 3; axis++) {
            covered.min[axis] = (covered.min[axis] + 1) >> 1;
            covered.max[axis] >>= 1;
        }
        cut = fmax(cut, wn_box_volume(wn_box_coarser(touched, level)) - wn_box_volume(covered));
    }
    WN_TRY(check_surface(cut));
    return commit(world, &(wn_edit){*box, type, NULL, cover_box, paint_box});
}

wn_result wn_voxel_fill_box(wn_voxel_world *world, const wn_voxel_box *box, uint16_t type) {
    return WN_NAMED(fill_box(world, box, type));
}

wn_result wn_voxel_set(wn_voxel_world *world, int32_t x, int32_t y, int32_t z, uint16_t type) {
    WN_REQUIRE(world);
    const wn_voxel_box cell = {{x, y, z},
                               {WN_MIN(x, WN_VOXEL_REACH) + 1, WN_MIN(y, WN_VOXEL_REACH) + 1,
                                WN_MIN(z, WN_VOXEL_REACH) + 1}};
    WN_TRY(WN_NAMED(check_reach(&cell)));
    return WN_NAMED(commit(world, &(wn_edit){cell, type, NULL, NULL, paint_box}));
}

static void paint_cells(const wn_edit *edit, const wn_voxel_box *part, uint16_t *cells) {
    const uint16_t *source = edit->shape;
    const size_t width = (size_t)(part->max[0] - part->min[0]);
    for (int32_t z = part->min[2]; z < part->max[2]; z++) {
        for (int32_t y = part->min[1]; y < part->max[1]; y++, cells += width) {
            memcpy(cells, source + wn_box_index(&edit->box, part->min[0], y, z),
                   width * sizeof *cells);
        }
    }
}

wn_result wn_voxel_write(wn_voxel_world *world, const wn_voxel_box *box, const uint16_t *cells) {
    WN_REQUIRE(world);
    WN_REQUIRE(cells);
    WN_TRY(WN_NAMED(wn_check_array_box(box)));
    WN_TRY(WN_NAMED(check_reach(box)));
    return WN_NAMED(commit(world, &(wn_edit){.box = *box, .shape = cells, .paint = paint_cells}));
}

static wn_cover cover_sphere(const wn_edit *edit, wn_voxel_node node) {
    const sphere *ball = edit->shape;
    const wn_voxel_box extent = wn_node_box(node, 0);
    double nearest = 0, farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double low = extent.min[axis] + 0.5 - ball->center[axis];
        const double high = extent.max[axis] - 0.5 - ball->center[axis];
        const double gap = fmax(fmax(low, -high), 0);
        nearest += gap * gap;
        farthest += fmax(low * low, high * high);
    }
    const double limit = ball->radius * ball->radius;
    return nearest > limit ? WN_COVER_NONE : farthest <= limit ? WN_COVER_ALL : WN_COVER_PART;
}

static void paint_sphere(const wn_edit *edit, const wn_voxel_box *part, uint16_t *cells) {
    const sphere *ball = edit->shape;
    const double limit = ball->radius * ball->radius;
    for (int32_t z = part->min[2]; z < part->max[2]; z++) {
        for (int32_t y = part->min[1]; y < part->max[1]; y++) {
            const double dy = y + 0.5 - ball->center[1], dz = z + 0.5 - ball->center[2];
            for (int32_t x = part->min[0]; x < part->max[0]; x++, cells++) {
                const double dx = x + 0.5 - ball->center[0];
                *cells = dx * dx + dy * dy + dz * dz <= limit ? edit->type : *cells;
            }
        }
    }
}

static int32_t within_reach(double place) {
    return (int32_t)fmax(-WN_VOXEL_REACH, fmin(place, WN_VOXEL_REACH));
}

static wn_result fill_sphere(wn_voxel_world *world, const double center[3], double radius,
                             uint16_t type) {
    WN_CHECK_GIVEN(world);
    WN_CHECK_GIVEN(center);
    WN_CHECK(wn_in_range(radius) && radius >= 0, "radius (%g) is negative or not finite", radius);
    sphere ball = {.radius = radius};
    wn_edit edit = {.type = type, .shape = &ball, .cover = cover_sphere, .paint = paint_sphere};
    for (int axis = 0; axis < 3; axis++) {
        WN_CHECK(wn_in_range(center[axis]), "center is not finite");
        ball.center[axis] = center[axis];
        edit.box.min[axis] = within_reach(floor(center[axis] - radius));
        edit.box.max[axis] = within_reach(ceil(center[axis] + radius));
    }
    /* Each chunk that a sphere cuts adds a face to one of its six shadows, of area pi r^2. */
    const double chunks = radius / WN_VOXEL_SIDE;
    WN_TRY(check_surface(6 * 3.14159265 * chunks * chunks));
    return commit(world, &edit);
}

wn_result wn_voxel_fill_sphere(wn_voxel_world *world, const double center[3], double radius,
                               uint16_t type) {
    return WN_NAMED(fill_sphere(world, center, radius, type));
}

static wn_cover cover_dropped(const wn_edit *edit, wn_voxel_node node) {
    const wn_voxel_node *dropped = edit->shape;
    return node.level == dropped->level ? WN_COVER_DROP : WN_COVER_PART;
}

wn_result wn_voxel_drop_below(wn_voxel_world *world, wn_voxel_node node) {
    WN_REQUIRE(world);
    WN_TRY(WN_NAMED(wn_check_node(node)));
    return WN_NAMED(commit(
        world, &(wn_edit){.box = wn_node_box(node, 0), .shape = &node, .cover = cover_dropped}));
}

/* Putting a .vox scene into a world: each placed model is sorted into chunks, and is one edit. */
#include "base/descriptor.h"
#include "voxel/edit.h"
#include "voxel/vox_parse.h"
#include "voxel/world.h"

#include <winnow/voxel_file.h>

#include <string.h>

/* A model is at most 256 cells long, and so meets at most nine chunks along an axis. */
enum { MAX_CHUNKS = 9 * 9 * 9 };

typedef struct placed_model {
    const wn_vox_model *model;
    /* The world's cell is sign * voxel[axis] + shift. */
    int axis[3], sign[3];
    int32_t shift[3];
    wn_voxel_box box, chunks;
    uint32_t *order;                 /* of its voxels, chunk by chunk */
    uint32_t starts[MAX_CHUNKS + 1]; /* of each chunk's run in `order` */
} placed_model;

/* A model turns about the corner at half its size, rounded down. A cell is named by its lowest
 * corner, so turning one about takes 1 off. */
static wn_result orient(const wn_vox_transform *transform, placed_model *placed) {
    static const int file_row[3] = {0, 2, 1}, flip[3] = {1, 1, -1};
    for (int i = 0; i < 3; i++) {
        const int row = file_row[i], axis = (uint8_t)transform->axis[row];
        const int sign = flip[i] * transform->sign[row];
        const int32_t size = placed->model->size[axis];
        const int64_t shift = flip[i] * transform->shift[row] - sign * (size / 2) - (sign < 0);
        const int64_t last = shift + sign * (WN_MIN(size, 256) - 1);
        if (WN_MIN(shift, last) < -WN_VOXEL_REACH || WN_MAX(shift, last) >= WN_VOXEL_REACH) {
            return WN_FAIL(WN_ERROR_LIMIT, "a model lies outside the world's -65,536 to 65,535");
        }
        placed->axis[i] = axis;
        placed->sign[i] = sign;
        placed->shift[i] = (int32_t)shift;
        placed->box.min[i] = (int32_t)WN_MIN(shift, last);
        placed->box.max[i] = (int32_t)WN_MAX(shift, last) + 1;
    }
    placed->chunks = wn_box_coarser(placed->box, WN_SIDE_BITS);
    return WN_OK;
}

/* Returns the voxel's colour. */
static uint8_t locate(const placed_model *placed, uint32_t index, int32_t cell[3]) {
    const uint8_t *voxel = placed->model->voxels + 4 * (size_t)index;
    for (int i = 0; i < 3; i++) {
        cell[i] = placed->sign[i] * voxel[placed->axis[i]] + placed->shift[i];
    }
    return voxel[3];
}

static size_t chunk_of(const placed_model *placed, const int32_t cell[3]) {
    return wn_box_index(&placed->chunks, cell[0] >> WN_SIDE_BITS, cell[1] >> WN_SIDE_BITS,
                        cell[2] >> WN_SIDE_BITS);
}

static void sort_into_chunks(placed_model *placed) {
    int32_t cell[3];
    for (uint32_t i = 0; i < placed->model->count; i++) {
        locate(placed, i, cell);
        placed->starts[chunk_of(placed, cell)]++;
    }
    for (size_t chunk = 1; chunk <= MAX_CHUNKS; chunk++) {
        placed->starts[chunk] += placed->starts[chunk - 1];
    }
    for (uint32_t i = placed->model->count; i-- > 0;) {
        locate(placed, i, cell);
        placed->order[--placed->starts[chunk_of(placed, cell)]] = i;
    }
}

static wn_cover cover_model(const wn_edit *edit, wn_voxel_node node) {
    const placed_model *placed = edit->shape;
    if (node.level > 0) {
        return WN_COVER_PART;
    }
    const size_t chunk = chunk_of(placed, wn_node_box(node, 0).min);
    return placed->starts[chunk] < placed->starts[chunk + 1] ? WN_COVER_PART : WN_COVER_NONE;
}

static void paint_model(const wn_edit *edit, const wn_voxel_box *part, uint16_t *cells) {
    const placed_model *placed = edit->shape;
    const size_t chunk = chunk_of(placed, part->min);
    for (uint32_t i = placed->starts[chunk]; i < placed->starts[chunk + 1]; i++) {
        int32_t cell[3];
        const uint8_t color = locate(placed, placed->order[i], cell);
        if (color != 0) {
            cells[wn_box_index(part, cell[0], cell[1], cell[2])] = color;
        }
    }
}

static wn_result add_model(wn_voxel_world *world, wn_vox_scene *scene,
                           const wn_vox_placement *placement, wn_link *root,
                           wn_voxel_box *changed) {
    placed_model placed = {.model = &scene->models.items[placement->model]};
    if (placed.model->count == 0) {
        return WN_OK;
    }
    WN_TRY(orient(&placement->transform, &placed));
    const size_t order_size = placed.model->count * sizeof *placed.order;
    placed.order = wn_allocate(&scene->heap, order_size);
    if (!placed.order) {
        return WN_ERROR_MEMORY;
    }
    sort_into_chunks(&placed);
    const wn_edit edit = {placed.box, WN_VOXEL_AIR, &placed, cover_model, paint_model};
    const wn_result result = wn_edit_apply(&world->editor, &edit, root);
    wn_free(&scene->heap, placed.order, order_size);
    *changed = wn_box_is_empty(*changed) ? placed.box : wn_box_around(*changed, placed.box);
    return result;
}

static wn_result add_scene(wn_voxel_world *world, wn_vox_scene *scene, wn_voxel_progress progress) {
    WN_TRY(wn_world_reserve_palette(world));
    wn_link root = wn_link_share(world->tree.root);
    wn_voxel_box changed = {{0}, {0}};
    for (size_t i = 0; i < scene->placements.count; i++) {
        const double done = (double)(i + 1) / (double)scene->placements.count;
        wn_result result = add_model(world, scene, &scene->placements.items[i], &root, &changed);
        result = result == WN_OK ? wn_report_progress(progress, done) : result;
        if (result != WN_OK) {
            wn_link_release(&world->tree.edits, root);
            return result;
        }
    }
    wn_world_commit(world, root, changed);
    memcpy(world->palette + 4, scene->palette, sizeof scene->palette);
    world->palette_changed = true;
    return WN_OK;
}

wn_result wn_voxel_import_vox(wn_voxel_world *world, const wn_voxel_import_desc *desc) {
    WN_REQUIRE(world);
    WN_REQUIRE(desc);
    wn_voxel_import_desc checked;
    WN_TRY(WN_NAMED(WN_READ_DESC(desc, &checked)));
    WN_CHECK(checked.bytes, "%s: desc.bytes is NULL", __func__);
    wn_vox_scene scene;
    wn_result result = wn_vox_parse(world->heap.allocator, checked.bytes, checked.size, &scene);
    if (result == WN_OK) {
        wn_lock(&world->tree.lock);
        result = add_scene(world, &scene, checked.progress);
        wn_unlock(&world->tree.lock);
    }
    wn_vox_free(&scene);
    return WN_NAMED(result);
}

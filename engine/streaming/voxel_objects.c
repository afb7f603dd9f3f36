#include "streaming/voxel_objects.h"

#include "render/internal.h"

#include <math.h>

/* In cells. The renderer widens quads by 0.08 pixels, which this holds while a cell spans 0.16. */
static const float box_margin = 0.5f;

/* Whether what is shown in a node's place is opaque all over one side. */
static bool side_is_closed(const wn_stream_node *node, uint32_t side) {
    if (!node->split) {
        return node->mesh.shape.opaque_sides >> side & 1;
    }
    bool closed = true;
    for (uint32_t i = 0; i < 8 && closed; i++) {
        closed = (i >> side / 2 & 1) != side % 2 || side_is_closed(&node->children->nodes[i], side);
    }
    return closed;
}

/* A chunk left out the faces that its neighbour hides at its own level. They are needed if the
 * neighbour is shown at another level, unless it hides them there too. */
static bool needs_seam(const wn_stream_node *root, const wn_stream_node *node, uint32_t side) {
    wn_voxel_node place = node->place;
    place.place[side / 2] += side % 2 ? 1 : -1;
    if (!wn_node_exists(place)) {
        return false;
    }
    const wn_stream_node *other = root;
    while (other->split && other->place.level > place.level) {
        other = &other->children->nodes[wn_child_toward(place, other->place.level)];
    }
    const bool as_meshed =
        !other->split && (other->place.level == place.level || other->mesh.shape.uniform);
    return !as_meshed && !side_is_closed(other, side ^ 1);
}

/* A bit for each range of its quads that a node should draw. */
static uint32_t choose_ranges(const wn_stream_node *root, const wn_stream_node *node) {
    const uint32_t *starts = node->mesh.shape.starts, both = 1 | 1 << WN_RANGES_PER_KIND;
    uint32_t ranges = 0;
    for (uint32_t range = 0; range < WN_RANGE_COUNT && node->shown; range++) {
        ranges |= (uint32_t)(starts[range] < starts[range + 1]) << range;
    }
    for (uint32_t side = 0; side < 6; side++) {
        if ((ranges & both << (1 + side)) && !needs_seam(root, node, side)) {
            ranges &= ~(both << (1 + side));
        }
    }
    return ranges;
}

static wn_result set_model(wn_chunk_objects *objects, wn_stream_node *node, uint32_t ranges) {
    const wn_chunk_shape *shape = &node->mesh.shape;
    wn_mesh meshes[WN_RANGE_COUNT] = {{0}};
    wn_lod lod = {.meshes = meshes};
    uint32_t quads = 0, end = UINT32_MAX;
    for (uint32_t range = 0; range < WN_RANGE_COUNT; range++) {
        end = range == WN_RANGES_PER_KIND ? UINT32_MAX : end;
        if (!(ranges >> range & 1)) {
            continue;
        }
        if (lod.mesh_count == 0 || shape->starts[range] != end) {
            const wn_material material =
                range < WN_RANGES_PER_KIND ? objects->desc->opaque : objects->desc->see_through;
            wn_mesh *mesh = &meshes[lod.mesh_count++];
            WN_TRY(wn_renderer_mesh(objects->renderer, node->mesh.geometry, material, mesh));
            mesh->first_index += 6 * shape->starts[range];
            mesh->index_count = 0;
        }
        end = shape->starts[range + 1];
        meshes[lod.mesh_count - 1].index_count += 6 * (end - shape->starts[range]);
        quads += end - shape->starts[range];
    }

    const bool seams = (ranges & ~(1u | 1u << WN_RANGES_PER_KIND)) != 0;
    wn_model_desc desc = {.struct_size = sizeof desc, .lods = &lod, .lod_count = 1};
    for (int axis = 0; axis < 3; axis++) {
        const float low = shape->bounds[seams][0][axis], high = shape->bounds[seams][1][axis];
        desc.center[axis] = (low + high) / 2;
        desc.box_min[axis] = low - box_margin;
        desc.box_max[axis] = high + box_margin;
        desc.radius += (high - low) * (high - low) / 4;
    }
    desc.radius = sqrtf(desc.radius);
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    WN_TRY(node->model.generation ? wn_model_update(scene, node->model, &desc)
                                  : wn_model_create(scene, &desc, &node->model));
    objects->quads += (uint64_t)quads - node->quads;
    objects->chunks += node->quads == 0;
    node->quads = quads;
    node->ranges = ranges;
    return WN_OK;
}

static wn_result place_object(const wn_chunk_objects *objects, wn_stream_node *node) {
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    const float scale = objects->desc->cell_size * (float)(1 << node->place.level);
    float rounded[16] = {[0] = scale, [5] = scale, [10] = scale, [15] = 1};
    double exact[16] = {[0] = scale, [5] = scale, [10] = scale, [15] = 1};
    for (int axis = 0; axis < 3; axis++) {
        const double cells = (double)node->place.place[axis] * WN_VOXEL_SIDE;
        rounded[12 + axis] = objects->desc->origin[axis] + scale * (float)cells;
        exact[12 + axis] = objects->desc->origin[axis] + scale * cells;
    }
    return wn_renderer_has_doubles(objects->renderer)
               ? wn_objects_add_double(scene, node->model, 1, exact, 0, &node->object)
               : wn_objects_add(scene, node->model, 1, rounded, 0, &node->object);
}

static wn_result add_object(wn_chunk_objects *objects, wn_stream_node *node) {
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    if (!node->object.generation) {
        WN_TRY(place_object(objects, node));
    }
    if (node->place.level > 0) {
        const uint32_t data[4] = {0, node->place.level};
        WN_TRY(wn_objects_set_data(scene, 1, &node->object, data, 0));
    }
    if (objects->desc->layers != 1) {
        WN_TRY(wn_objects_set_layers(scene, 1, &node->object, objects->desc->layers));
    }
    node->object_is_set = true;
    return WN_OK;
}

static wn_result remove_object(wn_chunk_objects *objects, wn_stream_node *node) {
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    if (node->object.generation) {
        WN_TRY(wn_objects_remove(scene, 1, &node->object));
        node->object = (wn_object){0};
        node->object_is_set = false;
    }
    if (node->model.generation) {
        WN_TRY(wn_model_destroy(scene, node->model));
        node->model = (wn_model){0};
        objects->quads -= node->quads;
        objects->chunks--;
        node->ranges = node->quads = 0;
    }
    return WN_OK;
}

static wn_result free_mesh(wn_chunk_objects *objects, wn_chunk_mesh *mesh) {
    if (mesh->geometry.generation) {
        WN_TRY(wn_geometry_destroy(objects->renderer, mesh->geometry));
        wn_memory_return(objects->workers, wn_quad_cost(&mesh->shape));
        *mesh = (wn_chunk_mesh){0};
    }
    return WN_OK;
}

static wn_result release_node(wn_chunk_objects *objects, wn_stream_node *node) {
    WN_TRY(remove_object(objects, node));
    WN_TRY(free_mesh(objects, &node->mesh));
    return free_mesh(objects, &node->other);
}

wn_result wn_free_removed(wn_chunk_objects *objects, wn_node_tree *tree) {
    while (tree->removed) {
        for (int i = 0; i < 8; i++) {
            WN_TRY(release_node(objects, &tree->removed->nodes[i]));
        }
        wn_free_removed_family(tree);
    }
    return WN_OK;
}

static wn_result update_object(wn_chunk_objects *objects, const wn_stream_node *root,
                               wn_stream_node *node) {
    const uint32_t ranges = choose_ranges(root, node);
    if (ranges == 0) {
        WN_TRY(remove_object(objects, node));
    } else if (ranges != node->ranges || node->other_is_old) {
        WN_TRY(set_model(objects, node, ranges));
    }
    if (ranges != 0 && !node->object_is_set) {
        WN_TRY(add_object(objects, node));
    }
    if (node->other_is_old) {
        WN_TRY(free_mesh(objects, &node->other));
        node->other_is_old = false;
    }
    return WN_OK;
}

wn_result wn_update_objects(wn_chunk_objects *objects, wn_node_tree *tree) {
    for (; tree->dirty; tree->dirty = tree->dirty->next_dirty) {
        WN_TRY(update_object(objects, &tree->root, tree->dirty));
        tree->dirty->dirty = false;
    }
    return wn_free_removed(objects, tree);
}

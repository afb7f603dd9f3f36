#include "streaming/tile_objects.h"

#include <float.h>
#include <math.h>

enum { STITCH_PATTERNS = 1 << WN_TILE_EDGES };

static uint32_t pattern_indices(const wn_terrain_desc *desc) {
    return 6 * desc->tile_cells * desc->tile_cells;
}

/* Along an edge that meets a coarser tile, each odd vertex folds onto the even one before it, which
 * the coarser tile has too. */
static uint32_t stitched_vertex(uint32_t cells, uint32_t coarser_edges, uint32_t x, uint32_t z) {
    const uint32_t on_edges = (x == 0) | (x == cells) << 1 | (z == 0) << 2 | (z == cells) << 3;
    const uint32_t folded = on_edges & coarser_edges;
    return (folded & 3 ? z & ~1u : z) * (cells + 1) + (folded & 12 ? x & ~1u : x);
}

static void write_patterns(uint32_t cells, uint32_t *indices) {
    static const uint32_t corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (uint32_t edges = 0; edges < STITCH_PATTERNS; edges++) {
        for (uint32_t cell = 0; cell < cells * cells; cell++) {
            for (int i = 0; i < 6; i++) {
                *indices++ = stitched_vertex(cells, edges, cell % cells + corners[i][0],
                                             cell / cells + corners[i][1]);
            }
        }
    }
}

static wn_result create_geometry(wn_tile_objects *objects, wn_heap *heap,
                                 const wn_terrain_desc *desc) {
    const uint32_t count = STITCH_PATTERNS * pattern_indices(desc);
    uint32_t *indices = wn_allocate(heap, count * sizeof *indices);
    if (!indices) {
        return WN_ERROR_MEMORY;
    }
    write_patterns(desc->tile_cells, indices);
    const wn_geometry_desc geometry = {.struct_size = sizeof geometry,
                                       .indices = indices,
                                       .index_count = count,
                                       .vertex_count = desc->cache_tiles * wn_tile_vertices(desc)};
    const wn_result result = wn_geometry_create(objects->renderer, &geometry, &objects->geometry);
    wn_free(heap, indices, count * sizeof *indices);
    return result;
}

/* Vertices are in world space: under one transform, shared ones land on the same pixel. */
static wn_result create_entry(wn_scene *scene, wn_tile_object *entry) {
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const wn_model_desc empty = {.struct_size = sizeof empty, .radius = 1};
    WN_TRY(wn_model_create(scene, &empty, &entry->model));
    WN_TRY(wn_objects_add(scene, entry->model, 1, identity, 0, &entry->object));
    return wn_objects_set_layers(scene, 1, &entry->object, 0);
}

wn_result wn_tile_objects_create(wn_renderer *renderer, wn_heap *heap, const wn_terrain_desc *desc,
                                 wn_tile_objects *objects) {
    *objects = (wn_tile_objects){.renderer = renderer};
    WN_TRY(create_geometry(objects, heap, desc));
    WN_TRY(wn_renderer_mesh(renderer, objects->geometry, desc->material, &objects->mesh));
    objects->entries = wn_allocate(heap, desc->cache_tiles * sizeof *objects->entries);
    if (!objects->entries) {
        return WN_ERROR_MEMORY;
    }
    objects->entry_count = desc->cache_tiles;
    for (uint32_t i = 0; i < objects->entry_count; i++) {
        WN_TRY(create_entry(wn_renderer_scene(renderer), &objects->entries[i]));
    }
    return WN_OK;
}

void wn_tile_objects_destroy(wn_heap *heap, wn_tile_objects *objects) {
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    for (uint32_t i = 0; i < objects->entry_count; i++) {
        const wn_tile_object *entry = &objects->entries[i];
        if (entry->object.generation) {
            (void)wn_objects_remove(scene, 1, &entry->object);
        }
        if (entry->model.generation) {
            (void)wn_model_destroy(scene, entry->model);
        }
    }
    if (objects->geometry.generation) {
        (void)wn_geometry_destroy(objects->renderer, objects->geometry);
    }
    wn_free(heap, objects->entries, objects->entry_count * sizeof *objects->entries);
}

/* The kernel rounds a vertex otherwise than the tile's square and range are rounded here. */
static void set_box(const wn_tile_tree *tree, const wn_tile *tile, wn_model_desc *model) {
    const wn_terrain_desc *desc = &tree->desc;
    const float rounding = 8 * FLT_EPSILON;
    float corner[2];
    const float side = wn_tile_square(tree, tile->place, corner);
    for (size_t i = 0; i < 2; i++) {
        const float margin = rounding * fmaxf(fabsf(desc->origin[i]), desc->size);
        model->box_min[2 * i] = corner[i] - margin;
        model->box_max[2 * i] = corner[i] + side + margin;
    }
    const float margin = 2 * rounding * fmaxf(fabsf(desc->min_height), fabsf(desc->max_height));
    model->box_min[1] = fmaxf(fminf(tile->low, tile->high) - margin, desc->min_height);
    model->box_max[1] = fminf(fmaxf(tile->low, tile->high) + margin, desc->max_height);
}

static wn_result remodel(const wn_tile_objects *objects, const wn_tile_tree *tree, uint32_t entry) {
    const wn_tile *tile = &tree->tiles[entry];
    wn_mesh mesh = objects->mesh;
    mesh.index_count = pattern_indices(&tree->desc);
    mesh.first_index += tile->coarser_edges * mesh.index_count;
    mesh.base_vertex += (int32_t)(entry * wn_tile_vertices(&tree->desc));

    float corner[2];
    const float half = 0.5f * wn_tile_square(tree, tile->place, corner);
    const wn_lod level = {.meshes = &mesh, .mesh_count = 1};
    wn_model_desc model = {
        .struct_size = sizeof model,
        .lods = &level,
        .lod_count = 1,
        .center = {corner[0] + half, 0.5f * (tile->low + tile->high), corner[1] + half},
        .radius = 1.01f * hypotf(hypotf(half, half), 0.5f * (tile->high - tile->low)),
    };
    set_box(tree, tile, &model);
    wn_scene *scene = wn_renderer_scene(objects->renderer);
    const wn_tile_object *shown = &objects->entries[entry];
    WN_TRY(wn_model_update(scene, shown->model, &model));
    if (tile->made == shown->modelled.made) {
        return WN_OK;
    }
    const uint32_t data[4] = {0, tree->desc.levels - 1 - tile->place.level};
    return wn_objects_set_data(scene, 1, &shown->object, data, 0);
}

wn_result wn_tile_objects_follow(wn_tile_objects *objects, const wn_tile_tree *tree) {
    for (uint32_t i = 0; i < objects->entry_count; i++) {
        const wn_tile *tile = &tree->tiles[i];
        wn_tile_object *entry = &objects->entries[i];
        if (tile->shown &&
            (tile->made != entry->modelled.made || tile->measured != entry->modelled.measured ||
             tile->coarser_edges != entry->modelled.coarser_edges)) {
            WN_TRY(remodel(objects, tree, i));
            entry->modelled = *tile;
        }
        if (tile->shown != entry->visible) {
            WN_TRY(wn_objects_set_layers(wn_renderer_scene(objects->renderer), 1, &entry->object,
                                         tile->shown ? tree->desc.layers : 0));
            entry->visible = tile->shown;
        }
    }
    return WN_OK;
}

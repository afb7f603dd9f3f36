/* An asset in a renderer, and its objects in the scene. */
#include "assets/index_map.h"
#include "assets/parts.h"
#include "base/descriptor.h"
#include "base/numbers.h"
#include "render/internal.h"
#include "scene/internal.h"

#include <winnow/assets.h>

#include <stdlib.h>
#include <string.h>

enum { MAPS = 5, FIRST_DATA_MAP = 2 };

/* Handles are all zero until they are made. */
struct wn_prefab {
    wn_owned link; /* the renderer owns it */
    wn_renderer *renderer;
    wn_shared_heap heap;
    wn_zone memory;
    wn_texture *textures; /* two for each image: as colour, and as data */
    struct {
        wn_material handle;
        bool hosts;
    } * materials;
    wn_geometry *geometries;
    wn_model *models, *instance_models;
    float (*transforms)[4][3]; /* by columns */
    size_t texture_count, material_count, geometry_count, model_count, instance_count;
};

static const wn_asset_map *map_at(const wn_asset_material *material, size_t index) {
    const wn_asset_map *const maps[MAPS] = {
        &material->color_map, &material->emissive_map, &material->normal_map,
        &material->metallic_roughness_map, &material->occlusion_map};
    return maps[index];
}

/* The place in `textures` of one of a material's maps, or WN_ASSET_NONE if it has no effect. */
static uint32_t texture_of(const wn_asset_material *material, size_t index) {
    const wn_asset_map *map = map_at(material, index);
    const bool idle = (map == &material->normal_map && material->normal_scale == 0) ||
                      (map == &material->occlusion_map && material->occlusion_strength == 0);
    return map->image == WN_ASSET_NONE || idle ? WN_ASSET_NONE
                                               : 2 * map->image + (index >= FIRST_DATA_MAP);
}

static int larger_first(const void *a, const void *b) {
    return (*(const uint64_t *)a < *(const uint64_t *)b) -
           (*(const uint64_t *)a > *(const uint64_t *)b);
}

/* A texture that has to be enlarged is filtered by its own flags, so it gets those of its maps. */
static uint32_t flags_against(const wn_asset_map *map) {
    const uint32_t clamps = WN_MAP_CLAMP_U | WN_MAP_CLAMP_V;
    return (map->flags & WN_MAP_NEAREST ? 0 : WN_TEXTURE_NEAREST) |
           ((map->flags & clamps) == clamps ? 0 : WN_TEXTURE_CLAMP);
}

/* The largest come first, so that if arrays run short there is one to hold each later texture. */
static wn_result create_textures(wn_prefab *prefab, const wn_asset *asset, wn_zone *scratch) {
    uint64_t *order; /* its pixels, and then its place */
    uint32_t *unwanted;
    WN_TRY(WN_NEW(scratch, order, prefab->texture_count));
    WN_TRY(WN_NEW(scratch, unwanted, prefab->texture_count));
    for (size_t i = 0; i < MAPS * prefab->material_count; i++) {
        const uint32_t place = texture_of(asset->materials[i / MAPS], i % MAPS);
        if (place != WN_ASSET_NONE && !prefab->materials[i / MAPS].hosts) {
            const wn_asset_image *image = asset->images[place / 2];
            order[place] = (uint64_t)image->width * image->height << 32 | place;
            unwanted[place] |= flags_against(map_at(asset->materials[i / MAPS], i % MAPS));
        }
    }
    qsort(order, prefab->texture_count, sizeof *order, larger_first);
    for (size_t i = 0; i < prefab->texture_count && order[i]; i++) {
        const uint32_t place = (uint32_t)order[i];
        const wn_asset_image *image = asset->images[place / 2];
        const wn_texture_desc desc = {
            sizeof desc, image->pixels, image->width, image->height,
            .flags = WN_TEXTURE_OWN_SIZE |
                     (~unwanted[place] & (WN_TEXTURE_NEAREST | WN_TEXTURE_CLAMP)) |
                     (place % 2 ? WN_TEXTURE_LINEAR : 0)};
        WN_TRY(wn_texture_create(prefab->renderer, &desc, &prefab->textures[place]));
    }
    return WN_OK;
}

static wn_map map_of(const wn_prefab *prefab, const wn_asset_material *material, size_t index) {
    const wn_asset_map *map = map_at(material, index);
    const uint32_t place = texture_of(material, index);
    if (place == WN_ASSET_NONE) {
        return (wn_map){.flags = 0};
    }
    /* To the renderer two zeros would mean no scale. */
    return (wn_map){prefab->textures[place],
                    map->flags,
                    map->rotation,
                    {map->offset[0], map->offset[1]},
                    {map->scale[0] != 0 ? map->scale[0] : FLT_MIN, map->scale[1]}};
}

static wn_material_desc describe_material(const wn_prefab *prefab, const wn_asset_material *from) {
    return (wn_material_desc){
        .struct_size = sizeof(wn_material_desc),
        .color = {from->color[0], from->color[1], from->color[2], WN_MAX(from->color[3], FLT_MIN)},
        .emissive = {from->emissive[0], from->emissive[1], from->emissive[2]},
        .metallic = from->metallic,
        .roughness = from->roughness,
        .alpha_cutoff = from->alpha_cutoff,
        .flags = from->flags | WN_MATERIAL_ZERO_ROUGHNESS,
        .color_map = map_of(prefab, from, 0),
        .emissive_map = map_of(prefab, from, 1),
        .normal_map = map_of(prefab, from, 2),
        .metallic_roughness_map = map_of(prefab, from, 3),
        .occlusion_map = map_of(prefab, from, 4),
        .normal_scale = from->normal_scale,
        .occlusion_strength = from->occlusion_strength,
    };
}

/* Tangents and second coordinates cost every vertex of the renderer, so they go only if needed. */
static wn_geometry_desc describe_geometry(const wn_prefab *prefab, const wn_asset *asset,
                                          const wn_asset_part *part) {
    const wn_asset_material *material = asset->materials[part->material];
    const bool hosts = prefab->materials[part->material].hosts;
    bool second = hosts;
    for (size_t i = 0; i < MAPS; i++) {
        second |= texture_of(material, i) != WN_ASSET_NONE &&
                  (map_at(material, i)->flags & WN_MAP_SECOND_UVS);
    }
    return (wn_geometry_desc){
        .struct_size = sizeof(wn_geometry_desc),
        .positions = part->positions,
        .normals = part->normals,
        .uvs = part->uvs,
        .colors = part->colors,
        .indices = part->indices,
        .vertex_count = part->vertex_count,
        .index_count = part->index_count,
        .tangents = hosts || material->normal_map.image != WN_ASSET_NONE ? part->tangents : NULL,
        .second_uvs = second ? part->second_uvs : NULL,
    };
}

/* Parts that share their arrays share a geometry. */
static wn_result mesh_of_part(wn_prefab *prefab, const wn_asset *asset, const wn_asset_part *part,
                              wn_zone *scratch, wn_index_map *known, wn_mesh *mesh) {
    const wn_geometry_desc desc = describe_geometry(prefab, asset, part);
    uint32_t index = (uint32_t)prefab->geometry_count;
    WN_TRY(wn_index_map_add(scratch, known, wn_hash_bytes(0, &desc, sizeof desc), &index));
    if (index == prefab->geometry_count) {
        WN_TRY(WN_GROW(&prefab->memory, prefab->geometries, index + 1));
        WN_TRY(wn_geometry_create(prefab->renderer, &desc, &prefab->geometries[index]));
        prefab->geometry_count++;
    }
    return wn_renderer_mesh(prefab->renderer, prefab->geometries[index],
                            prefab->materials[part->material].handle, mesh);
}

static wn_result create_model(wn_prefab *prefab, const wn_asset *asset, uint32_t index,
                              wn_zone *scratch, wn_index_map *known) {
    const wn_asset_mesh *from = asset->meshes[index];
    wn_lod levels[WN_MAX_LEVELS] = {{0}};
    wn_mesh *meshes;
    WN_TRY(WN_NEW(scratch, meshes, (size_t)from->level_count * from->part_count));
    for (uint32_t i = 0; i < from->part_count; i++) {
        wn_mesh whole;
        WN_TRY(mesh_of_part(prefab, asset, from->parts[i], scratch, known, &whole));
        for (size_t level = 0; level < from->level_count; level++) {
            wn_mesh *own = meshes + level * from->part_count,
                    *mesh = own + levels[level].mesh_count;
            *mesh = whole;
            mesh->first_index += from->parts[i]->levels[level].first_index;
            mesh->index_count = from->parts[i]->levels[level].index_count;
            levels[level] = (wn_lod){own, levels[level].mesh_count + (mesh->index_count > 0),
                                     .min_pixels = from->min_pixels[level]};
        }
    }
    wn_model_desc desc = {sizeof desc, levels, from->level_count, .radius = from->radius};
    memcpy(desc.center, from->center, sizeof desc.center);
    memcpy(desc.box_min, from->box_min, sizeof desc.box_min);
    memcpy(desc.box_max, from->box_max, sizeof desc.box_max);
    WN_TRY(wn_model_create(wn_renderer_scene(prefab->renderer), &desc, &prefab->models[index]));
    wn_zone_free(scratch, meshes);
    return WN_OK;
}

static wn_result allocate_lists(wn_prefab *prefab, const wn_asset *asset) {
    wn_zone *memory = &prefab->memory;
    WN_TRY(WN_NEW(memory, prefab->textures, (size_t)2 * asset->image_count));
    WN_TRY(WN_NEW(memory, prefab->materials, asset->material_count));
    WN_TRY(WN_NEW(memory, prefab->models, asset->mesh_count));
    WN_TRY(WN_NEW(memory, prefab->instance_models, asset->instance_count));
    WN_TRY(WN_NEW(memory, prefab->transforms, asset->instance_count));
    prefab->texture_count = (size_t)2 * asset->image_count;
    prefab->material_count = asset->material_count;
    prefab->model_count = asset->mesh_count;
    prefab->instance_count = asset->instance_count;
    return WN_OK;
}

static wn_result fill(wn_prefab *prefab, const wn_asset *asset, const wn_material *hosts,
                      wn_zone *scratch) {
    WN_TRY(allocate_lists(prefab, asset));
    for (uint32_t i = 0; hosts && i < asset->material_count; i++) {
        prefab->materials[i].handle = hosts[i];
        prefab->materials[i].hosts = hosts[i].index != 0 || hosts[i].generation != 0;
    }
    WN_TRY(create_textures(prefab, asset, scratch));
    for (uint32_t i = 0; i < asset->material_count; i++) {
        const wn_material_desc desc = describe_material(prefab, asset->materials[i]);
        WN_TRY(prefab->materials[i].hosts
                   ? WN_OK
                   : wn_material_create(prefab->renderer, &desc, &prefab->materials[i].handle));
    }
    wn_index_map geometries = {0};
    for (uint32_t i = 0; i < asset->mesh_count; i++) {
        WN_TRY(create_model(prefab, asset, i, scratch, &geometries));
    }
    for (size_t i = 0; i < asset->instance_count; i++) {
        prefab->instance_models[i] = prefab->models[asset->instance_meshes[i]];
        for (size_t column = 0; column < 4; column++) {
            memcpy(prefab->transforms[i][column], asset->instance_transforms + 16 * i + 4 * column,
                   sizeof(float[3]));
        }
    }
    return WN_OK;
}

/* Its own memory alone: a renderer that is being destroyed takes the rest. */
static void forget(wn_owned *self) {
    wn_prefab *prefab = (wn_prefab *)self;
    wn_zone_clear(&prefab->memory);
    wn_mutex_destroy(&prefab->heap.lock);
    wn_disown(&prefab->link);
    wn_free(wn_renderer_heap(prefab->renderer), prefab, sizeof *prefab);
}

/* What the host has destroyed already is passed over. */
static void dismantle(wn_prefab *prefab) {
    wn_renderer *renderer = prefab->renderer;
    for (size_t i = 0; i < prefab->model_count && prefab->models[i].generation; i++) {
        (void)wn_model_destroy(wn_renderer_scene(renderer), prefab->models[i]);
    }
    for (size_t i = 0; i < prefab->geometry_count; i++) {
        (void)wn_geometry_destroy(renderer, prefab->geometries[i]);
    }
    for (size_t i = 0; i < prefab->material_count; i++) {
        if (!prefab->materials[i].hosts && prefab->materials[i].handle.generation) {
            (void)wn_material_destroy(renderer, prefab->materials[i].handle);
        }
    }
    for (size_t i = 0; i < prefab->texture_count; i++) {
        if (prefab->textures[i].generation) {
            (void)wn_texture_destroy(renderer, prefab->textures[i]);
        }
    }
    forget(&prefab->link);
}

static wn_result create_prefab(wn_renderer *renderer, const wn_asset *asset,
                               const wn_prefab_desc *desc, wn_prefab **prefab) {
    WN_CHECK_GIVEN(asset);
    WN_CHECK_GIVEN(prefab);
    wn_prefab_desc checked;
    WN_TRY(WN_READ_DESC(desc, &checked));
    WN_CHECK(checked.material_count == (checked.materials ? asset->material_count : 0),
             "desc->material_count (%zu) must be the asset's %u with desc->materials, and else 0",
             checked.material_count, asset->material_count);
    wn_heap *heap = wn_renderer_heap(renderer);
    wn_prefab *made = wn_allocate(heap, sizeof *made);
    if (!made) {
        return WN_ERROR_MEMORY;
    }
    made->renderer = renderer;
    made->heap = (wn_shared_heap){{.allocator = heap->allocator}, WN_MUTEX_INITIALIZER};
    made->memory.heap = &made->heap;
    wn_own(wn_renderer_dependents(renderer), &made->link, forget);

    wn_zone scratch = {.heap = &made->heap};
    const wn_result result = fill(made, asset, checked.materials, &scratch);
    wn_zone_clear(&scratch);
    if (result != WN_OK) {
        dismantle(made);
        return result;
    }
    *prefab = made;
    return WN_OK;
}

wn_result wn_prefab_create(wn_renderer *renderer, const wn_asset *asset, const wn_prefab_desc *desc,
                           wn_prefab **prefab) {
    WN_REQUIRE(renderer);
    return WN_NAMED(create_prefab(renderer, asset, desc, prefab));
}

wn_result wn_prefab_destroy(wn_prefab *prefab) {
    if (!prefab) {
        return WN_OK;
    }
    for (size_t i = 0; i < prefab->model_count; i++) {
        const uint32_t users =
            wn_model_user_count(wn_renderer_scene(prefab->renderer), prefab->models[i]);
        WN_CHECK(users == 0, "%s: the model of mesh %zu is still used by %u objects", __func__, i,
                 users);
    }
    dismantle(prefab);
    return WN_OK;
}

/* ---- Objects -------------------------------------------------------------------------------- */

typedef enum action { PLACE, MOVE, REMOVE } action;

static void compose(const float outer[16], float inner[4][3], float product[4][4]) {
    for (size_t i = 0; i < 16; i++) {
        const float *row = outer + i % 4, *column = inner[i / 4];
        product[i / 4][i % 4] =
            row[0] * column[0] + row[4] * column[1] + row[8] * column[2] + (i >= 12 ? row[12] : 0);
    }
}

/* `given` is read for MOVE and REMOVE, and `added` is filled for PLACE. */
static wn_result apply(const wn_prefab *prefab, action what, const float *transform,
                       const wn_object *given, wn_object *added, wn_zone *scratch) {
    static const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
    wn_scene *scene = wn_renderer_scene(prefab->renderer);
    float(*matrices)[4][4];
    wn_object *present;
    size_t count = 0;
    WN_CHECK(!transform || wn_all_finite(transform, 16), "transform is not finite");
    WN_TRY(WN_NEW(scratch, matrices, what == REMOVE ? 0 : prefab->instance_count));
    WN_TRY(WN_NEW(scratch, present, given ? prefab->instance_count : 0));
    for (size_t i = 0; i < prefab->instance_count; i++) {
        if (given && !wn_scene_has_object(scene, given[i])) {
            continue;
        }
        if (given) {
            present[count] = given[i];
        }
        if (what != REMOVE) {
            compose(transform ? transform : identity, prefab->transforms[i], matrices[count]);
        }
        count++;
    }
    return count == 0      ? WN_OK
           : what == PLACE ? wn_objects_add_models(scene, prefab->instance_models, count,
                                                   matrices[0][0], 0, added)
           : what == MOVE  ? wn_objects_move(scene, count, present, matrices[0][0], 0)
                           : wn_objects_remove(scene, count, present);
}

static wn_result act(const wn_prefab *prefab, action what, const float *transform,
                     const wn_object *given, wn_object *added) {
    wn_zone scratch = {.heap = prefab->memory.heap};
    const wn_result result = apply(prefab, what, transform, given, added, &scratch);
    wn_zone_clear(&scratch);
    return result;
}

wn_result wn_prefab_place(const wn_prefab *prefab, const float *transform, wn_object *objects) {
    WN_REQUIRE(prefab);
    return WN_NAMED(act(prefab, PLACE, transform, NULL, objects));
}

wn_result wn_prefab_move(const wn_prefab *prefab, const float *transform,
                         const wn_object *objects) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(objects);
    return WN_NAMED(act(prefab, MOVE, transform, objects, NULL));
}

wn_result wn_prefab_remove(const wn_prefab *prefab, const wn_object *objects) {
    WN_REQUIRE(prefab);
    WN_REQUIRE(objects);
    return WN_NAMED(act(prefab, REMOVE, NULL, objects, NULL));
}

wn_result wn_prefab_remove_all(const wn_prefab *prefab) {
    WN_REQUIRE(prefab);
    return WN_NAMED(wn_objects_remove_by_model(wn_renderer_scene(prefab->renderer),
                                               prefab->model_count, prefab->models));
}

size_t wn_prefab_object_count(const wn_prefab *prefab) {
    return prefab ? prefab->instance_count : 0;
}

wn_model wn_prefab_model(const wn_prefab *prefab, uint32_t mesh) {
    return prefab && mesh < prefab->model_count ? prefab->models[mesh] : (wn_model){0};
}

wn_material wn_prefab_material(const wn_prefab *prefab, uint32_t material) {
    return prefab && material < prefab->material_count ? prefab->materials[material].handle
                                                       : (wn_material){0};
}

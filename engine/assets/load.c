/* The calls that make an asset: a reader, the steps that every format shares, and the lists. */
#include "assets/animation/animation.h"
#include "assets/files.h"
#include "assets/levels/levels.h"
#include "assets/source.h"
#include "base/numbers.h"

#include <string.h>

typedef struct request {
    wn_loader loader;
    const wn_geometry_desc *parts; /* in place of a file */
    size_t part_count;
} request;

static bool looks_like_json(wn_bytes text) {
    size_t at = 0;
    while (at < text.size && text.at[at] <= ' ') {
        at++;
    }
    return at < text.size && text.at[at] == '{';
}

/* By content where that tells, and else by name. */
static wn_result read_scene_file(wn_loader *loader) {
    const char *path = loader->desc.path;
    wn_bytes file;
    WN_TRY(wn_read_source(&loader->task->scratch, &loader->desc, &file));
    if (wn_starts_with(file, "version https://git-lfs")) {
        return WN_FAIL(WN_ERROR_FORMAT, "it is only a Git LFS pointer: run git lfs pull");
    }
    if (wn_starts_with(file, "glTF") || wn_has_extension(path, ".glb")) {
        return wn_read_gltf(loader, file);
    }
    if (path && !wn_has_extension(path, ".gltf") && !wn_has_extension(path, ".obj") &&
        !looks_like_json(file)) {
        return wn_read_with_assimp(loader, file);
    }
    WN_TRY(wn_text_to_utf8(&loader->task->scratch, &file));
    return looks_like_json(file) || wn_has_extension(path, ".gltf") ? wn_read_gltf(loader, file)
                                                                    : wn_read_obj(loader, file);
}

#ifndef WN_HAS_ASSIMP
wn_result wn_read_with_assimp(wn_loader *loader, wn_bytes file) {
    (void)loader, (void)file;
    return WN_FAIL(
        WN_ERROR_UNSUPPORTED,
        "it is not glTF 2.0, GLB or OBJ, and this build has no assimp for other formats");
}
#endif

/* ---- The public lists ----------------------------------------------------------------------- */

/* `list` is the address of a list of pointers, which is to point at each of the items. */
static wn_result point_at(wn_loader *loader, void *list, const void *items, size_t size,
                          size_t count) {
    const void **pointers;
    WN_TRY(WN_NEW(loader->kept, pointers, count));
    for (size_t i = 0; i < count; i++) {
        pointers[i] = (const char *)items + i * size;
    }
    memcpy(list, (const void *)&pointers, sizeof pointers);
    return WN_OK;
}

/* The same for drafts, of which the struct that each starts with is kept. */
static wn_result keep_drafts(wn_loader *loader, void *list, const void *drafts, size_t draft_size,
                             size_t size, size_t count) {
    char *items;
    WN_TRY(wn_zone_allocate(loader->kept, (void *)&items, count, size));
    for (size_t i = 0; i < count; i++) {
        memcpy(items + i * size, (const char *)drafts + i * draft_size, size);
    }
    return point_at(loader, list, items, size, count);
}

static wn_result publish_parts(wn_loader *loader, wn_draft_mesh *draft) {
    wn_asset_part *parts;
    WN_TRY(WN_NEW(loader->kept, parts, draft->mesh.part_count));
    for (uint32_t i = 0; i < draft->mesh.part_count; i++) {
        const wn_draft_part *from = &draft->parts[i];
        parts[i] = (wn_asset_part){
            .struct_size = sizeof *parts,
            .positions = from->streams[WN_POSITIONS],
            .normals = from->streams[WN_NORMALS],
            .uvs = from->streams[WN_UVS],
            .second_uvs = from->streams[WN_SECOND_UVS],
            .colors = from->streams[WN_COLORS],
            .tangents = from->streams[WN_TANGENTS],
            .joints = (const void *)from->streams[WN_JOINTS],
            .weights = from->streams[WN_WEIGHTS],
            .bind_positions = from->streams[WN_BIND_POSITIONS],
            .bind_normals = from->streams[WN_BIND_NORMALS],
            .bind_tangents = from->streams[WN_BIND_TANGENTS],
            .indices = from->indices,
            .vertex_count = from->vertex_count,
            .index_count = from->index_count,
            .material = from->material,
        };
        if (draft->bends && !parts[i].bind_positions) { /* a host's own, which has no other pose */
            parts[i].bind_positions = parts[i].positions;
            parts[i].bind_normals = parts[i].normals;
            parts[i].bind_tangents = parts[i].tangents;
        }
        memcpy(parts[i].levels, from->levels, sizeof from->levels);
    }
    return point_at(loader, (void *)&draft->mesh.parts, parts, sizeof *parts,
                    draft->mesh.part_count);
}

#define POINT_AT(list, count)                                                                      \
    point_at(loader, (void *)&asset->list, loader->list, sizeof *loader->list, asset->count)
#define KEEP_DRAFTS(list, count)                                                                   \
    keep_drafts(loader, (void *)&asset->list, loader->list, sizeof *loader->list,                  \
                sizeof **asset->list, asset->count)

static wn_result publish(wn_loader *loader) {
    wn_asset *asset = loader->asset;
    for (uint32_t i = 0; i < asset->mesh_count; i++) {
        WN_TRY(publish_parts(loader, &loader->meshes[i]));
    }
    WN_TRIM(loader->kept, loader->nodes, asset->node_count);
    asset->instance_meshes = loader->instance_meshes;
    asset->instance_nodes = loader->instance_nodes;
    asset->instance_transforms = (const void *)loader->instance_transforms;
    WN_TRY(KEEP_DRAFTS(meshes, mesh_count));
    WN_TRY(KEEP_DRAFTS(materials, material_count));
    WN_TRY(KEEP_DRAFTS(images, image_count));
    WN_TRY(POINT_AT(nodes, node_count));
    WN_TRY(POINT_AT(cameras, camera_count));
    WN_TRY(POINT_AT(lights, light_count));
    WN_TRY(POINT_AT(skins, skin_count));
    return POINT_AT(clips, clip_count);
}

/* ---- The calls ------------------------------------------------------------------------------ */

static wn_result make_asset(wn_task *task, wn_source *source, void *user) {
    request *asked = user;
    wn_loader *loader = &asked->loader;
    *loader = (wn_loader){.desc = source->desc,
                          .asset = source->result,
                          .whole = source->result,
                          .kept = source->kept,
                          .task = task};
    loader->asset->struct_size = sizeof *loader->asset;
    loader->whole->heap = loader->kept->heap;
    const bool animated = loader->whole->animated = (loader->desc.flags & WN_ASSET_ANIMATED) != 0;

    /* A reader's work is 1 unit. */
    WN_TRY(wn_task_begin_step(task, 0.3, 1));
    WN_TRY(asked->parts ? wn_read_geometry(loader, asked->parts, asked->part_count)
                        : read_scene_file(loader));
    WN_TRY(wn_check_meshes(loader));
    WN_TRY(wn_leave_out_nodes(loader));
    WN_TRY(wn_settle_instances(loader));
    if ((loader->desc.flags & WN_ASSET_ONE_MESH) && loader->asset->instance_count > 0) {
        WN_TRY(wn_merge_instances(loader));
    } else if (animated) {
        WN_TRY(wn_attach_instances(loader));
    }
    const uint32_t images = loader->asset->image_count;
    WN_TRY(wn_task_begin_step(task, images ? 0.6 : 0.3, images));
    WN_TRY(wn_decode_images(loader));
    WN_TRY(wn_finish_materials(loader));
    WN_TRY(wn_task_begin_step(task, animated && loader->asset->skin_count ? 0.8 : 0.99,
                              loader->triangles));
    WN_TRY(wn_finish_meshes(loader));
    WN_TRY(animated ? wn_make_rest_poses(loader) : WN_OK);
    WN_TRY(publish(loader));
    WN_TRY(animated ? wn_bake_clips(loader) : WN_OK);
    loader->asset->warnings = loader->warnings;
    return WN_OK;
}

wn_result wn_asset_load(const wn_asset_desc *desc, wn_asset **asset) {
    WN_REQUIRE(desc);
    WN_REQUIRE(asset);
    request asked = {.parts = NULL};
    return WN_NAMED(
        wn_make_from_source(desc, sizeof(wn_whole_asset), make_asset, &asked, (void *)asset));
}

static wn_result make_from_geometry(wn_task *task, wn_source *source, void *user) {
    WN_CHECK(!source->desc.path && !source->desc.bytes,
             "desc has a path or bytes beside the parts");
    return make_asset(task, source, user);
}

wn_result wn_asset_from_geometry(const wn_geometry_desc *parts, size_t part_count,
                                 const wn_asset_desc *desc, wn_asset **asset) {
    WN_REQUIRE(parts);
    WN_REQUIRE(asset);
    request asked = {.parts = parts, .part_count = part_count};
    return WN_NAMED(wn_make_from_source(desc, sizeof(wn_whole_asset), make_from_geometry, &asked,
                                        (void *)asset));
}

void wn_asset_destroy(wn_asset *asset) {
    wn_destroy_result(asset);
}

/* NULL past the list's end. */
static const char *name_in(const wn_asset *asset, wn_asset_list list, uint32_t i, bool of_node) {
    switch (list) {
    case WN_ASSET_LIST_MESHES:
        return i < asset->mesh_count ? asset->meshes[i]->name : NULL;
    case WN_ASSET_LIST_MATERIALS:
        return i < asset->material_count ? asset->materials[i]->name : NULL;
    case WN_ASSET_LIST_IMAGES:
        return i < asset->image_count ? asset->images[i]->name : NULL;
    case WN_ASSET_LIST_NODES:
        return i < asset->node_count ? asset->nodes[i]->name : NULL;
    case WN_ASSET_LIST_CAMERAS:
        return i >= asset->camera_count ? NULL
               : of_node                ? asset->nodes[asset->cameras[i]->node]->name
                                        : asset->cameras[i]->name;
    case WN_ASSET_LIST_LIGHTS:
        return i >= asset->light_count ? NULL
               : of_node               ? asset->nodes[asset->lights[i]->node]->name
                                       : asset->lights[i]->name;
    case WN_ASSET_LIST_SKINS:
        return i < asset->skin_count ? asset->skins[i]->name : NULL;
    case WN_ASSET_LIST_CLIPS:
        return i < asset->clip_count ? asset->clips[i]->name : NULL;
    }
    return NULL;
}

uint32_t wn_asset_find(const wn_asset *asset, wn_asset_list list, const char *name) {
    const int passes = list == WN_ASSET_LIST_CAMERAS || list == WN_ASSET_LIST_LIGHTS ? 2 : 1;
    for (int pass = 0; asset && name && pass < passes; pass++) {
        const char *own;
        for (uint32_t i = 0; (own = name_in(asset, list, i, pass > 0)) != NULL; i++) {
            if (strcmp(own, name) == 0) {
                return i;
            }
        }
    }
    return WN_ASSET_NONE;
}

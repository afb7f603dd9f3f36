#include "scenes/level/crowds.h"

#include <stdlib.h>
#include <string.h>

#include "common/noise.h"

enum { FEWEST_INSTANCES = 100000, GROWTH = 3, MOST_PARTS = 16, MOST_LEVELS = 8 };

typedef struct crowd {
    uint32_t instances;
    wn_model plain, grown;
} crowd;

static bool create_geometry(demo_app *app, const wn_asset_mesh *mesh, const wn_asset_part *part,
                            float scale, wn_geometry *geometry) {
    float *positions = malloc(sizeof(vec3) * part->vertex_count);
    if (!positions)
        return demo_fail(&app->error, "out of memory for the level");
    for (size_t i = 0; i < (size_t)3 * part->vertex_count; i++)
        positions[i] = mesh->center[i % 3] + scale * (part->positions[i] - mesh->center[i % 3]);
    wn_geometry_desc desc = {sizeof desc,
                             scale == 1 ? part->positions : positions,
                             part->normals,
                             part->uvs,
                             part->colors,
                             part->indices,
                             part->vertex_count,
                             part->index_count,
                             .tangents = part->tangents,
                             .second_uvs = part->second_uvs};
    wn_result result = wn_geometry_create(app->renderer, &desc, geometry);
    free(positions);
    return demo_check(&app->error, result);
}

/* `geometries` has each part as it is, and grown. The plain model ends at a pixel, and there the
 * grown one gets a last level. Its sphere is as much larger, and so are its sizes. */
static bool create_model(demo_app *app, const wn_asset_mesh *mesh, const wn_prefab *prefab,
                         wn_geometry (*geometries)[2], bool grown, wn_model *model) {
    wn_model_part parts[MOST_LEVELS * MOST_PARTS];
    wn_model_parts_desc desc = {sizeof desc, parts, .part_count = 0};
    uint32_t own_levels = mesh->level_count < MOST_LEVELS ? mesh->level_count : MOST_LEVELS - 1;
    for (uint32_t level = 0; level < own_levels + grown; level++) {
        bool is_last = level == own_levels;
        float size = level + 1 < own_levels ? mesh->min_pixels[level] : is_last ? 0 : 1;
        desc.min_pixels[level] = size * (grown ? GROWTH : 1);
        for (uint32_t i = 0; i < mesh->part_count; i++) {
            wn_asset_range range = mesh->parts[i]->levels[is_last ? mesh->level_count - 1 : level];
            parts[desc.part_count] = (wn_model_part){
                geometries[i][is_last], wn_prefab_material(prefab, mesh->parts[i]->material), level,
                range.first_index, .index_count = range.index_count};
            desc.part_count += range.index_count > 0;
        }
    }
    return demo_check(&app->error,
                      wn_renderer_create_model_from_parts(app->renderer, &desc, model));
}

static bool create_crowd(demo_app *app, const wn_asset_mesh *mesh, const wn_prefab *prefab,
                         crowd *made) {
    wn_geometry geometries[MOST_PARTS][2];
    for (uint32_t i = 0; i < 2 * mesh->part_count; i++) {
        if (!create_geometry(app, mesh, mesh->parts[i / 2], i % 2 ? GROWTH : 1,
                             &geometries[i / 2][i % 2]))
            return false;
    }
    return create_model(app, mesh, prefab, geometries, false, &made->plain) &&
           create_model(app, mesh, prefab, geometries, true, &made->grown);
}

static bool choose_models(demo_app *app, const wn_asset *asset, const wn_prefab *prefab,
                          crowd *crowds, wn_model **models) {
    bool any = false;
    for (uint32_t i = 0; i < asset->instance_count; i++)
        crowds[asset->instance_meshes[i]].instances++;
    for (uint32_t i = 0; i < asset->mesh_count; i++) {
        bool thinned = crowds[i].instances >= FEWEST_INSTANCES &&
                       asset->meshes[i]->part_count <= MOST_PARTS &&
                       asset->meshes[i]->skin == WN_ASSET_NONE;
        crowds[i].plain = crowds[i].grown = wn_prefab_model(prefab, i);
        if (thinned && !create_crowd(app, asset->meshes[i], prefab, &crowds[i]))
            return false;
        any |= thinned;
    }
    *models = any ? malloc(asset->instance_count * sizeof **models) : NULL;
    demo_random random = {0};
    for (uint32_t i = 0; *models && i < asset->instance_count; i++) {
        const crowd *own = &crowds[asset->instance_meshes[i]];
        (*models)[i] = demo_random_below(&random, GROWTH * GROWTH) == 0 ? own->grown : own->plain;
    }
    return !any || *models || demo_fail(&app->error, "out of memory for the level");
}

bool level_crowds_create(demo_app *app, const wn_asset *asset, const wn_prefab *prefab,
                         wn_model **models) {
    *models = NULL;
    if (app->settings.detail != DEMO_DETAIL_LOW || app->settings.measured)
        return true;
    crowd *crowds = calloc(asset->mesh_count, sizeof *crowds);
    bool created = crowds ? choose_models(app, asset, prefab, crowds, models)
                          : demo_fail(&app->error, "out of memory for the level");
    free(crowds);
    return created;
}

/* Geometry and a material become a mesh of the core, whose batch is its pipeline state. */
#include "render/renderer.h"
#include "scene/automatic_box.h"

#include <string.h>

static wn_result make_mesh(wn_renderer *renderer, wn_geometry geometry, wn_material material,
                           wn_mesh *mesh) {
    WN_CHECK_GIVEN(mesh);
    const wn_geometry_item *shape = wn_geometry_find(&renderer->geometries, geometry);
    const wn_material_item *look = shape ? wn_material_find(&renderer->materials, material) : NULL;
    if (!look) {
        return WN_ERROR_STALE_HANDLE;
    }
    const bool quads = shape->quads.count > 0;
    const uint32_t pipeline = look->pipeline | (quads ? 0 : WN_PIPELINE_TRIANGLES);
    *mesh = (wn_mesh){
        .index_count = quads ? 6 * shape->quads.count : shape->indices.count,
        .first_index = shape->indices.first,
        .base_vertex = (int32_t)(quads ? 4 * shape->quads.first : shape->vertices.first),
        .batch = pipeline,
        .material = material.index,
        .flags = pipeline & WN_PIPELINE_BLENDED ? WN_MESH_BLENDED : 0,
    };
    renderer->mesh_pipelines |= wn_only_pipeline(pipeline);
    return WN_OK;
}

wn_result wn_renderer_mesh(wn_renderer *renderer, wn_geometry geometry, wn_material material,
                           wn_mesh *mesh) {
    WN_REQUIRE(renderer);
    return WN_NAMED(make_mesh(renderer, geometry, material, mesh));
}

/* Makes room for one more. A full list first loses the models that were destroyed or updated, and
 * gets room for as many again as are left, so that each model pays a constant share of this. */
static wn_result reserve_boxed(wn_renderer *renderer, wn_geometry_item *shape) {
    if (shape->boxed.count < shape->boxed.capacity) {
        return WN_OK;
    }
    size_t kept = 0;
    for (size_t i = 0; i < shape->boxed.count; i++) {
        if (wn_model_box_is_automatic(renderer->scene, shape->boxed.items[i])) {
            shape->boxed.items[kept++] = shape->boxed.items[i];
        }
    }
    shape->boxed.count = kept;
    return WN_ARRAY_RESERVE(&renderer->context->heap, shape->boxed, 2 * kept + 1);
}

static wn_result make_model(wn_renderer *renderer, wn_geometry geometry, wn_material material,
                            wn_model *model) {
    WN_CHECK_GIVEN(model);
    wn_mesh mesh;
    WN_TRY(make_mesh(renderer, geometry, material, &mesh));
    wn_geometry_item *shape = wn_geometry_find(&renderer->geometries, geometry);
    WN_TRY(wn_geometry_check_bounded(shape));
    WN_TRY(reserve_boxed(renderer, shape));

    const wn_lod level = {.meshes = &mesh, .mesh_count = 1};
    wn_model_desc desc = {sizeof desc, &level, 1, .radius = shape->bounds.radius};
    memcpy(desc.center, shape->bounds.center, sizeof desc.center);
    memcpy(desc.box_min, shape->bounds.box_min, sizeof desc.box_min);
    memcpy(desc.box_max, shape->bounds.box_max, sizeof desc.box_max);
    WN_TRY(wn_model_create(renderer->scene, &desc, model));
    wn_model_mark_box_automatic(renderer->scene, *model);
    shape->boxed.items[shape->boxed.count++] = *model;
    return WN_OK;
}

wn_result wn_renderer_create_model(wn_renderer *renderer, wn_geometry geometry,
                                   wn_material material, wn_model *model) {
    WN_REQUIRE(renderer);
    return WN_NAMED(make_model(renderer, geometry, material, model));
}

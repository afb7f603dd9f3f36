/* Geometry and a material become a mesh of the core, whose batch is its pipeline state. */
#include "render/renderer.h"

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

static wn_result make_model(wn_renderer *renderer, wn_geometry geometry, wn_material material,
                            wn_model *model) {
    WN_CHECK_GIVEN(model);
    wn_mesh mesh;
    WN_TRY(make_mesh(renderer, geometry, material, &mesh));
    const wn_geometry_item *shape = wn_geometry_find(&renderer->geometries, geometry);
    WN_CHECK(shape->bounded,
             "geometry gets its vertices from a buffer, so give its bounds to wn_model_create");

    const wn_lod level = {.meshes = &mesh, .mesh_count = 1};
    wn_model_desc desc = {sizeof desc, &level, 1, .radius = shape->bounds.radius};
    memcpy(desc.center, shape->bounds.center, sizeof desc.center);
    return wn_model_create(renderer->scene, &desc, model);
}

wn_result wn_renderer_create_model(wn_renderer *renderer, wn_geometry geometry,
                                   wn_material material, wn_model *model) {
    WN_REQUIRE(renderer);
    return WN_NAMED(make_model(renderer, geometry, material, model));
}

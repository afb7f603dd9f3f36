#include "scenes/battle/parts.h"

/* A level may be wrong by this many pixels, at a lod_scale of 1, before a finer one takes over. */
static const float ERROR_PIXELS = 1;

void parts_add(battle_parts *self, int level, demo_mesh mesh, wn_material material) {
    demo_mesh *all = &self->mesh;
    uint32_t base = all->vertex_count;
    if (mesh.index_count > 0)
        self->parts[self->count++] = (wn_model_part){.material = material,
                                                     .level = (uint32_t)level,
                                                     .first_index = all->index_count,
                                                     .index_count = mesh.index_count};
    all->failed |= mesh.failed;
    for (uint32_t i = 0; i < mesh.vertex_count; i++)
        demo_mesh_vertex(all, &mesh.vertices[i]);
    for (uint32_t i = 0; i < mesh.index_count; i += 3)
        demo_mesh_face(all, base + mesh.indices[i], base + mesh.indices[i + 1],
                       base + mesh.indices[i + 2]);
    demo_mesh_free(&mesh);
}

static bool create_geometry(demo_app *app, const demo_mesh *mesh, bool skinned,
                            wn_geometry *geometry) {
    if (!skinned || mesh->failed)
        return demo_app_geometry(app, mesh, geometry);
    wn_geometry_desc desc = {.struct_size = sizeof desc,
                             .positions = mesh->vertices->position,
                             .normals = mesh->vertices->normal,
                             .uvs = mesh->vertices->uv,
                             .colors = mesh->vertices->color,
                             .joints = mesh->vertices->joints,
                             .weights = mesh->vertices->weights,
                             .indices = mesh->indices,
                             .vertex_count = mesh->vertex_count,
                             .index_count = mesh->index_count,
                             .stride = sizeof *mesh->vertices};
    return demo_check(&app->error, wn_geometry_create(app->renderer, &desc, geometry));
}

static bool create_model(battle_parts *self, demo_app *app, wn_model *model) {
    wn_model_parts_desc desc = {.struct_size = sizeof desc,
                                .parts = self->parts,
                                .part_count = self->count,
                                .skeleton = self->skeleton};
    wn_geometry geometry;
    wn_geometry_bounds bounds = {.struct_size = sizeof bounds};
    if (!create_geometry(app, &self->mesh, self->skeleton.generation != 0, &geometry))
        return false;
    DEMO_TRY(&app->error, wn_geometry_read_bounds(app->renderer, geometry, &bounds));
    for (size_t i = 0; i < self->count; i++) {
        uint32_t level = self->parts[i].level;
        self->parts[i].geometry = geometry;
        desc.min_pixels[level] =
            wn_lod_min_pixels(bounds.radius, self->errors[level], ERROR_PIXELS);
    }
    return demo_check(&app->error,
                      wn_renderer_create_model_from_parts(app->renderer, &desc, model));
}

bool parts_create_model(battle_parts *self, demo_app *app, wn_model *model) {
    bool created = create_model(self, app, model);
    demo_mesh_free(&self->mesh);
    return created;
}

#include "scenes/battle/parts.h"

/* A level may be wrong by this many pixels, at a lod_scale of 1, before a finer one takes over. */
static const float ERROR_PIXELS = 1;

void parts_add(battle_parts *self, int level, demo_mesh mesh, wn_material material) {
    if (mesh.vertex_count == 0 && !mesh.failed)
        return;
    self->meshes[self->count] = mesh;
    self->parts[self->count++] = (wn_model_part){.material = material, .level = (uint32_t)level};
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
    vec3 center;
    float radius = demo_mesh_bounds(self->meshes, self->count, center);
    for (size_t i = 0; i < self->count; i++) {
        wn_model_part *part = &self->parts[i];
        if (!create_geometry(app, &self->meshes[i], self->skeleton.generation != 0,
                             &part->geometry))
            return false;
        desc.min_pixels[part->level] =
            wn_lod_min_pixels(radius, self->errors[part->level], ERROR_PIXELS);
    }
    return demo_check(&app->error,
                      wn_renderer_create_model_from_parts(app->renderer, &desc, model));
}

bool parts_create_model(battle_parts *self, demo_app *app, wn_model *model) {
    bool created = create_model(self, app, model);
    for (size_t i = 0; i < self->count; i++)
        demo_mesh_free(&self->meshes[i]);
    return created;
}

#include "scenes/city/halos.h"

#include "embedded/demo/city_halo_surface.glsl.h"
#include "embedded/demo/city_halo_vertex.glsl.h"

/* As city_halo_vertex.glsl takes it. */
static void add_halo(demo_mesh *mesh, const vec3 center, float size, float way, uint32_t color) {
    const uint32_t first = mesh->vertex_count;
    for (int corner = 0; corner < 6; corner++) {
        demo_vertex vertex = {{center[0], center[1], center[2]}, .uv = {way}, .color[3] = 1};
        vertex.normal[corner / 2] = corner % 2 ? 1.0f : -1.0f;
        glm_vec3_muladds(vertex.normal, size, vertex.position);
        demo_color_to_linear(color, vertex.color);
        demo_mesh_vertex(mesh, &vertex);
    }
    for (uint32_t face = 0; face < 8; face++) {
        const uint32_t x = face & 1, y = 2 + (face >> 1 & 1), z = 4 + (face >> 2);
        const bool mirrored = (x + y + z) % 2 == 0;
        demo_mesh_face(mesh, first + x, first + (mirrored ? z : y), first + (mirrored ? y : z));
    }
}

bool city_make_halos(demo_app *app, city_halos *halos) {
    const wn_hook_desc hook = {sizeof hook, .vertex_glsl = demo_city_halo_vertex_glsl,
                               .surface_glsl = demo_city_halo_surface_glsl};
    wn_material_desc desc = {sizeof desc, .flags = WN_MATERIAL_BLENDED | WN_MATERIAL_UNLIT |
                                                   WN_MATERIAL_NO_TINT};
    wn_material material;
    DEMO_TRY(&app->error, wn_hook_create(app->renderer, &hook, &desc.hook));
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &desc, &material));

    demo_mesh of_cars = {0};
    for (int side = -1; side <= 1; side += 2) {
        add_halo(&of_cars, (vec3){0.58f * (float)side, 0.63f, 2.15f}, 1.5f, 1, 0xf0f4ff);
        add_halo(&of_cars, (vec3){0.58f * (float)side, 0.63f, -2.15f}, 1.2f, -1, 0xd01810);
    }
    halos->of_cars = (wn_model_part){.material = material};
    const bool ok = demo_app_geometry(app, &of_cars, &halos->of_cars.geometry);
    demo_mesh_free(&of_cars);
    if (!ok) {
        return false;
    }
    demo_mesh of_lantern = {0};
    add_halo(&of_lantern, GLM_VEC3_ZERO, 3.2f, 0, 0xffc888);
    return demo_app_model(app, &of_lantern, &(float){3}, 1, material, &halos->of_lantern);
}

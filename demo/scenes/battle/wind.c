#include "scenes/battle/wind.h"

#include "embedded/demo/wind.glsl.h"

static bool create_material(demo_app *app, wn_material_desc desc, float shakes_a_second,
                            float wavelength, wn_material *material) {
    desc.parameters[0][0] = 2 * GLM_PIf * shakes_a_second;
    desc.parameters[0][1] = 2 * GLM_PIf / wavelength;
    return demo_check(&app->error, wn_material_create(app->renderer, &desc, material));
}

bool wind_create(demo_app *app, battle_wind *wind) {
    wn_hook_desc hook = {
        .struct_size = sizeof hook, .vertex_glsl = demo_wind_glsl, .margin = WIND_MARGIN};
    wn_material_desc matt = {.struct_size = sizeof matt};
    DEMO_TRY(&app->error, wn_hook_create(app->renderer, &hook, &matt.hook));
    wn_material_desc steel = matt;
    steel.metallic = 0.55f;
    steel.roughness = 0.42f;
    return create_material(app, matt, 0.35f, 19, &wind->boughs) &&
           create_material(app, matt, 0.9f, 2.3f, &wind->blades) &&
           create_material(app, matt, 0.6f, 9, &wind->cloth) &&
           create_material(app, steel, 0.6f, 9, &wind->steel);
}

bool wind_create_sward(const battle_wind *wind, demo_app *app, float reach, wn_material *material) {
    wn_material_desc desc = {.struct_size = sizeof desc};
    DEMO_TRY(&app->error, wn_material_read(app->renderer, wind->blades, &desc));
    desc.parameters[0][2] = 1 / reach;
    return demo_check(&app->error, wn_material_create(app->renderer, &desc, material));
}

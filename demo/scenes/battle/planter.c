#include "scenes/battle/planter.h"

#include <string.h>

static bool add_waiting(battle_planter *planter) {
    demo_app *app = planter->app;
    uint32_t count = planter->waiting;
    DEMO_TRY(&app->error, wn_objects_add(app->scene, planter->models[planter->kind], count,
                                         planter->transforms[0], 0, planter->objects));
    DEMO_TRY(&app->error,
             wn_objects_set_data(app->scene, count, planter->objects, planter->data, 0));
    if (kind_is_undergrowth(planter->kind))
        DEMO_TRY(&app->error,
                 wn_objects_set_layers(app->scene, count, planter->objects, LAYER_UNDERGROWTH));
    app->objects += count;
    return !planter->user_model ||
           user_model_play(app, planter->user_model, count, planter->objects);
}

bool planter_flush(battle_planter *planter) {
    if (planter->waiting > 0 && !planter->failed)
        planter->failed = !add_waiting(planter);
    planter->waiting = 0;
    return !planter->failed;
}

void planter_stand(const battle_land *land, battle_plant plant, float transform[16]) {
    vec2 slope = {0, 0};
    if (plant.hugs_ground)
        land_slope(land, plant.x, plant.z, slope);
    float c = plant.scale * cosf(plant.angle);
    float s = plant.scale * sinf(plant.angle);
    const float columns[4][4] = {{c, slope[0] * c - slope[1] * s, -s, 0},
                                 {0, plant.scale, 0, 0},
                                 {s, slope[0] * s + slope[1] * c, c, 0},
                                 {plant.x, land_height(land, plant.x, plant.z), plant.z, 1}};
    memcpy(transform, columns, sizeof columns);
}

void planter_add(battle_planter *planter, battle_plant plant) {
    if (planter->room == 0)
        return;
    if (planter->waiting == PLANTER_BATCH || planter->kind != plant.kind)
        planter_flush(planter);
    planter->kind = plant.kind;
    planter->room--;

    uint32_t tint = ground_lit(planter->ground, plant.x, plant.z, plant.tint);
    planter->data[planter->waiting][0] =
        wn_tint((uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint, 255);
    mat4 transform;
    planter_stand(planter->land, plant, (float *)transform);
    if (planter->user_model) {
        mat4 standing;
        memcpy(standing, planter->user_model->standing, sizeof standing);
        glm_mat4_mul(transform, standing, transform);
    }
    memcpy(planter->transforms[planter->waiting++], transform, sizeof transform);
}

#include "scenes/battle/sward.h"

#include <limits.h>
#include <string.h>

#include "scenes/battle/parts.h"
#include "scenes/battle/planter.h"
#include "scenes/battle/shapes.h"

/* Of the grass, against the model's. */
static const float HEIGHTS[COVER_COUNT] = {
    [COVER_MEADOW] = 1.3f,  [COVER_BATTLEFIELD] = 1, [COVER_BROADLEAF] = 0.9f,
    [COVER_CONIFER] = 0.6f, [COVER_WHEAT] = 2.6f,    [COVER_PASTURE] = 0.8f,
    [COVER_HEDGE] = 1.4f};

static float reach_of(const battle_sward *sward) {
    return SWARD_PATCH * (float)(sward->side - 1) / 2;
}

static bool create_model(const battle_sward *sward, demo_app *app, const battle_wind *wind,
                         wn_model *model) {
    static const float errors[] = {0.04f, 0.07f, 0.14f};
    wn_material material;
    if (!wind_create_sward(wind, app, reach_of(sward), &material))
        return false;
    battle_parts parts = {.errors = errors};
    for (int level = 0; level < 3; level++) {
        demo_mesh mesh = {0};
        shape_sward(&mesh, level, 0xffffff);
        shape_sway(&mesh, 0.17f);
        parts_add(&parts, level, mesh, material);
    }
    return parts_create_model(&parts, app, model);
}

bool sward_create(battle_sward *sward, demo_app *app, const battle_wind *wind) {
    sward->side = app->settings.detail == DEMO_DETAIL_LOW ? 16 : SWARD_MAX_SIDE;
    size_t count = (size_t)sward->side * (size_t)sward->side;
    mat4 buried;
    glm_translate_make(buried, (vec3){0, 100.0f * LAND_LOWEST, 0});
    for (size_t i = 0; i < count; i++) {
        memcpy(sward->transforms[i], buried, sizeof buried);
        sward->cells[i][0] = INT_MAX;
    }
    wn_model model;
    if (!create_model(sward, app, wind, &model))
        return false;
    DEMO_TRY(&app->error,
             wn_objects_add(app->scene, model, count, sward->transforms[0], 0, sward->patches));
    return demo_check(&app->error,
                      wn_objects_set_layers(app->scene, count, sward->patches, LAYER_UNDERGROWTH));
}

/* Sheared to the slope, turned by some quarters, and under the ground where nothing grows. */
static uint32_t lay_patch(const int cell[2], const battle_land *land, const battle_ground *ground,
                          float transform[16]) {
    float x = SWARD_PATCH * ((float)cell[0] + 0.5f);
    float z = SWARD_PATCH * ((float)cell[1] + 0.5f);
    size_t pixel = ground_index(ground, x, z);
    uint32_t chance = demo_hash(cell[0], cell[1], 0, land->seed);
    float height =
        HEIGHTS[ground->cover[pixel]] * (1 + 0.3f * demo_noise2(x / 7, z / 7, land->seed));
    planter_stand(land,
                  (battle_plant){.x = x,
                                 .z = z,
                                 .angle = GLM_PI_2f * (float)(chance % 4),
                                 .scale = 1,
                                 .hugs_ground = true},
                  transform);
    if (height > 0)
        transform[5] = height;
    else
        transform[13] -= 3;
    const uint8_t *rgb = (const uint8_t *)&ground->colors[pixel];
    uint32_t tint = demo_color_mix((uint32_t)rgb[0] << 16 | (uint32_t)rgb[1] << 8 | rgb[2],
                                   0xc0e468, ground->cover[pixel] == COVER_WHEAT ? 0 : 0.3f);
    return wn_tint((uint8_t)(tint >> 16), (uint8_t)(tint >> 8), (uint8_t)tint, 255);
}

/* The one cell of the square about `eye` that this row or column of patches serves. */
static int cell_for(int place, int side, float eye) {
    int first = (int)roundf(glm_clamp(eye, -LAND_SIZE, LAND_SIZE) / SWARD_PATCH) - side / 2;
    return first + ((place - first) % side + side) % side;
}

bool sward_follow_camera(battle_sward *sward, demo_app *app, const battle_land *land,
                         const battle_ground *ground) {
    const float *eye = app->camera.position;
    if (sward->side == 0 || eye[1] - land_height(land, eye[0], eye[2]) > reach_of(sward))
        return true;
    size_t count = 0;
    for (int i = 0; i < sward->side * sward->side; i++) {
        const int cell[] = {cell_for(i % sward->side, sward->side, eye[0]),
                            cell_for(i / sward->side, sward->side, eye[2])};
        if (memcmp(cell, sward->cells[i], sizeof cell) == 0)
            continue;
        memcpy(sward->cells[i], cell, sizeof cell);
        sward->data[count][0] = lay_patch(cell, land, ground, sward->transforms[count]);
        sward->moved[count++] = sward->patches[i];
    }
    DEMO_TRY(&app->error,
             wn_objects_move(app->scene, count, sward->moved, sward->transforms[0], 0));
    return demo_check(&app->error,
                      wn_objects_set_data(app->scene, count, sward->moved, sward->data, 0));
}

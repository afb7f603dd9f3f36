#include "scenes/battle/world.h"

#include <stdlib.h>

#include "embedded/demo/ground.glsl.h"
#include "scenes/battle/sea.h"

static const float USER_MODEL_RADIUS = 2.6f, USER_MODEL_SPACING = 8;
static const float SHORT_SHADOWS = 50, LONG_SHADOWS = 150; /* their reach, at low detail */

/* Late on an autumn afternoon. */
static const vec3 TO_SUN = {-0.8f, 0.42f, 0.36f};

static bool is_low(const demo_app *app) {
    return app->settings.detail == DEMO_DETAIL_LOW;
}

uint32_t world_texture_size(const demo_settings *settings) {
    return settings->model ? 1024 : 2048;
}

static void light(demo_app *app) {
    app->exposure = 0.9f;
    app->sun = (wn_sun){.struct_size = sizeof app->sun,
                        .direction = {TO_SUN[0], TO_SUN[1], TO_SUN[2]},
                        .color = {2.0f, 1.58f, 1.05f},
                        .shadow_distance = is_low(app) ? LONG_SHADOWS : 1000,
                        .cascades = is_low(app) ? 1 : 4,
                        .shadow_size = is_low(app) ? 1024 : 2048,
                        .shadow_layers = LAYER_CASTING};
    app->sky = (wn_sky){.struct_size = sizeof app->sky,
                        .zenith = {0.07f, 0.25f, 0.68f},
                        .horizon = {0.56f, 0.68f, 0.86f},
                        .ambient_above = {0.25f, 0.33f, 0.5f},
                        .ambient_below = {0.2f, 0.19f, 0.14f},
                        .fog_density = 0.0001f,
                        .fog_start = 350,
                        .clouds = 0.4f};
}

bool world_create_models(battle_world *world, demo_app *app) {
    if (!app->settings.model)
        return wind_create(app, &world->wind) && kinds_create(app, &world->wind, world->models);
    if (!user_model_load(app, app->settings.model, USER_MODEL_RADIUS, &world->user_model))
        return false;
    for (int kind = 0; kind < KIND_COUNT; kind++)
        world->models[kind] = world->user_model.model;
    return true;
}

static bool plant_country(battle_world *world, battle_planter *planter) {
    /* However few objects there are, most of them are nature's. */
    uint32_t kept = planter->room - planter->room / 3;
    planter->room -= kept;
    if (!landmarks_create(&world->landmarks, planter, &world->sites))
        return false;
    plant_settlements(planter, &world->sites);
    planter->room += kept;
    plant_nature(planter);
    return true;
}

static bool plant(battle_world *world, demo_app *app, uint32_t objects) {
    battle_planter *planter = calloc(1, sizeof *planter);
    if (!planter)
        return demo_fail(&app->error, "out of memory for the objects");
    planter->app = app;
    planter->land = &world->land;
    planter->ground = &world->ground;
    planter->models = world->models;
    planter->user_model = app->settings.model ? &world->user_model : NULL;
    planter->random.state = world->land.seed;
    planter->room = objects;

    world->reach = LAND_SIZE / 2.0f;
    if (app->settings.model && app->settings.measured) /* few would be lost on the whole land */
        world->reach = fminf(world->reach, USER_MODEL_SPACING / 2 * sqrtf((float)objects + 1));
    if (app->settings.model)
        plant_everywhere(planter, 12, world->reach);
    bool planted = (app->settings.model || plant_country(world, planter)) && planter_flush(planter);
    free(planter);
    return planted;
}

static bool create_terrain(battle_world *world, demo_app *app) {
    battle_ground *ground = &world->ground;
    wn_hook_desc detail = {.struct_size = sizeof detail, .surface_glsl = demo_ground_glsl};
    wn_texture_desc picture = {.struct_size = sizeof picture,
                               .pixels = ground_finish(ground),
                               .width = (uint32_t)ground->side,
                               .height = (uint32_t)ground->side};
    wn_material_desc painted = {.struct_size = sizeof painted, .flags = WN_MATERIAL_NO_SHADOW};
    wn_terrain_desc terrain = {.struct_size = sizeof terrain,
                               .heightmap = world->land.heights,
                               .heightmap_width = LAND_SAMPLES,
                               .heightmap_depth = LAND_SAMPLES,
                               .origin = {-LAND_SIZE / 2.0f, -LAND_SIZE / 2.0f},
                               .size = LAND_SIZE,
                               .min_height = LAND_LOWEST,
                               .max_height = LAND_HIGHEST,
                               .texture_span = LAND_SIZE,
                               .levels = is_low(app) ? 7 : 8,
                               .tile_cells = is_low(app) ? 16 : 32,
                               .cache_tiles = 1024};
    DEMO_TRY(&app->error, wn_hook_create(app->renderer, &detail, &painted.hook));
    DEMO_TRY(&app->error, wn_texture_create(app->renderer, &picture, &painted.texture));
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &painted, &terrain.material));
    return demo_check(&app->error, wn_terrain_create(app->renderer, &terrain, &world->terrain));
}

static bool create_land(battle_land *land, demo_app *app) {
    land->seed = app->settings.seed;
    return app->settings.heightmap ? land_load(land, app->settings.heightmap, &app->error)
                                   : land_generate(land, &app->error);
}

bool world_create(battle_world *world, demo_app *app, uint32_t objects) {
    if (!create_land(&world->land, app))
        return false;
    light(app);
    sites_choose(&world->land, &world->sites);
    return ground_paint(&world->ground, (int)world_texture_size(&app->settings), &world->land,
                        &world->sites, TO_SUN, &app->error) &&
           plant(world, app, objects) && create_terrain(world, app) &&
           sea_create(app, &world->land) &&
           (app->settings.model || sward_create(&world->sward, app, &world->wind));
}

void world_destroy(battle_world *world) {
    wn_terrain_destroy(world->terrain);
    ground_free(&world->ground);
    free(world->land.heights);
}

/* From eye level, far shadows are seen edge on, and a software driver would skin thousands of
 * soldiers for them. The reach is steady above and below the change, so that edges do not crawl. */
static void choose_shadow_reach(const battle_world *world, demo_app *app) {
    const float *eye = app->camera.position;
    float height = eye[1] - land_height(&world->land, eye[0], eye[2]);
    if (is_low(app) && !app->settings.model)
        app->sun.shadow_distance =
            glm_lerp(SHORT_SHADOWS, LONG_SHADOWS, glm_smoothstep(5, 15, height));
}

bool world_update(battle_world *world, demo_app *app) {
    const float *eye = app->camera.position;
    /* The first frame waits for every tile. A fixed flight must not depend on measured times. */
    wn_terrain_update_desc update = {.struct_size = sizeof update,
                                     .eye = {eye[0], eye[1], eye[2]},
                                     .detail = is_low(app) ? 2 : 2.5f,
                                     .slice_ms = app->frame > 0 ? app->slice_ms : 0,
                                     .max_tiles = app->frame > 0 ? 24 : 0};
    choose_shadow_reach(world, app);
    return demo_check(&app->error, wn_terrain_update(world->terrain, &update)) &&
           sward_follow_camera(&world->sward, app, &world->land, &world->ground);
}

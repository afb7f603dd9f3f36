#include "scenes/city/models.h"

enum { MAX_LEVELS = 4 };

/* The ground and the buildings are drawn at any size; what stands in the street is dropped once it
 * is one pixel across. */
static const struct {
    void (*add)(demo_mesh *mesh, int level);
    int level_count;
    float min_pixels[MAX_LEVELS];
} recipes[CITY_MODEL_COUNT] = {
    [CITY_GROUND] = {city_add_ground, 2, {300, 0}},
    [CITY_TOWER_STOREY] = {city_add_tower_storey, 3, {50, 14, 0}},
    [CITY_FLAT_ROOF] = {city_add_flat_roof, 2, {12, 0}},
    [CITY_PITCHED_ROOF] = {city_add_pitched_roof, 2, {12, 0}},
    [CITY_TREE] = {city_add_tree, 3, {50, 12, 1}},
    [CITY_STREET_LAMP] = {city_add_street_lamp, 2, {30, 1}},
    [CITY_CAR] = {city_add_car, 3, {36, 8, 1}},
    [CITY_VAN] = {city_add_van, 3, {36, 8, 1}},
    [CITY_BENCH] = {city_add_bench, 2, {25, 1}},
    [CITY_HYDRANT] = {city_add_hydrant, 2, {15, 1}},
    [CITY_WALKER] = {city_add_walker, 3, {24, 6, 1}},
    [CITY_SHOPPER] = {city_add_shopper, 3, {24, 6, 1}},
};

static bool make_other(demo_app *app, int model, wn_material material, city_models *models) {
    demo_mesh levels[MAX_LEVELS] = {{0}};
    for (int level = 0; level < recipes[model].level_count; level++) {
        recipes[model].add(&levels[level], level);
    }
    return demo_app_model(app, levels, recipes[model].min_pixels,
                          (size_t)recipes[model].level_count, material, &models->others[model]);
}

static bool make_storey(demo_app *app, city_facade facade, bool terraced, city_models *models) {
    static const float min_pixels[MAX_LEVELS] = {150, 36, 11, 0};
    demo_mesh levels[MAX_LEVELS] = {{0}};
    for (int level = 0; level < MAX_LEVELS; level++) {
        city_add_storey(&levels[level], level, facade, terraced);
    }
    return demo_app_model(app, levels, min_pixels, MAX_LEVELS, (wn_material){0},
                          &models->storeys[facade][terraced]);
}

/* Models are drawn in the order of their making, so what tends to stand in front comes first. */
bool city_make_models(demo_app *app, city_models *models) {
    bool ok = true;
    for (int model = CITY_TREE; ok && model < CITY_MODEL_COUNT; model++) {
        ok = make_other(app, model, (wn_material){0}, models);
    }
    for (int i = 2 * CITY_FACADE_COUNT - 1; ok && i >= 0; i--) {
        ok = make_storey(app, (city_facade)(i % CITY_FACADE_COUNT), i >= CITY_FACADE_COUNT, models);
    }
    for (int model = CITY_TREE - 1; ok && model > CITY_GROUND; model--) {
        ok = make_other(app, model, (wn_material){0}, models);
    }

    /* Nothing is below the ground, and as a caster it would fill every shadow map. */
    const wn_material_desc desc = {sizeof desc, .flags = WN_MATERIAL_NO_SHADOW};
    wn_material ground;
    return ok && demo_check(&app->error, wn_material_create(app->renderer, &desc, &ground)) &&
           make_other(app, CITY_GROUND, ground, models);
}

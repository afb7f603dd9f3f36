#include "scenes/city/models.h"

/* The ground and the buildings are drawn at any size; what stands in the street is dropped once it
 * is one pixel across. */
static const struct {
    void (*add)(demo_mesh *mesh, int level);
    int level_count;
    float min_pixels[CITY_MAX_LEVELS];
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

void city_mark(demo_mesh *mesh, uint32_t first_vertex, int surface) {
    for (uint32_t i = first_vertex; i < mesh->vertex_count; i++) {
        mesh->vertices[i].color[3] = 1 - (float)surface / CITY_SURFACE_STEPS;
    }
}

void city_mark_rooms(demo_mesh *mesh, uint32_t first_vertex, int surface, float room_width,
                     float wall_x) {
    city_mark(mesh, first_vertex, surface);
    for (uint32_t i = first_vertex; i < mesh->vertex_count; i++) {
        demo_vertex *vertex = &mesh->vertices[i];
        const float x =
            vertex->position[0] * vertex->normal[2] - vertex->position[2] * vertex->normal[0];
        vertex->uv[0] = (x - wall_x) / room_width;
        vertex->uv[1] = vertex->position[1];
    }
}

/* Makes the shape's model if it has none yet. */
static bool set_material(demo_app *app, const city_shape *shape, wn_material material,
                         wn_model *model) {
    wn_mesh meshes[CITY_MAX_LEVELS];
    wn_lod lods[CITY_MAX_LEVELS];
    wn_model_desc desc = shape->desc;
    desc.lods = lods;
    for (size_t i = 0; i < desc.lod_count; i++) {
        DEMO_TRY(&app->error,
                 wn_renderer_mesh(app->renderer, shape->levels[i], material, &meshes[i]));
        lods[i] = (wn_lod){&meshes[i], 1, .min_pixels = shape->min_pixels[i]};
    }
    return demo_check(&app->error, model->generation ? wn_model_update(app->scene, *model, &desc)
                                                     : wn_model_create(app->scene, &desc, model));
}

/* Frees the meshes. */
static bool make_shape(demo_app *app, demo_mesh *levels, size_t count, const float *min_pixels,
                       wn_material material, city_shape *shape) {
    *shape = (city_shape){.min_pixels = min_pixels,
                          .desc = {.struct_size = sizeof shape->desc, .lod_count = count}};
    shape->desc.radius = demo_mesh_bounds(levels, count, shape->desc.center);
    demo_mesh_extent(levels, count, shape->desc.box_min, shape->desc.box_max);
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok = ok && demo_app_geometry(app, &levels[i], &shape->levels[i]);
        demo_mesh_free(&levels[i]);
    }
    return ok && set_material(app, shape, material, &shape->model);
}

static wn_material material_of(city_materials materials, int shape) {
    return shape == CITY_GROUND ? materials.ground : materials.others;
}

static bool make_other(demo_app *app, int model, city_models *models) {
    demo_mesh levels[CITY_MAX_LEVELS] = {{0}};
    for (int level = 0; level < recipes[model].level_count; level++) {
        recipes[model].add(&levels[level], level);
    }
    city_shape *shape = &models->shapes[model];
    const bool ok =
        make_shape(app, levels, (size_t)recipes[model].level_count, recipes[model].min_pixels,
                   material_of(models->by_day, model), shape);
    models->others[model] = shape->model;
    return ok;
}

static bool make_storey(demo_app *app, city_facade facade, bool terraced, city_models *models) {
    static const float min_pixels[CITY_MAX_LEVELS] = {150, 36, 11, 0};
    demo_mesh levels[CITY_MAX_LEVELS] = {{0}};
    for (int level = 0; level < CITY_MAX_LEVELS; level++) {
        city_add_storey(&levels[level], level, facade, terraced);
    }
    city_shape *shape = &models->shapes[CITY_MODEL_COUNT + 2 * facade + terraced];
    const bool ok =
        make_shape(app, levels, CITY_MAX_LEVELS, min_pixels, models->by_day.others, shape);
    models->storeys[facade][terraced] = shape->model;
    return ok;
}

/* Models are drawn in the order of their making, so what tends to stand in front comes first. */
bool city_make_models(demo_app *app, city_models *models) {
    /* Nothing is below the ground, and as a caster it would fill every shadow map. */
    const wn_material_desc ground = {sizeof ground, .flags = WN_MATERIAL_NO_SHADOW};
    *models = (city_models){0};
    bool ok =
        demo_check(&app->error, wn_material_create(app->renderer, &ground, &models->by_day.ground));
    for (int model = CITY_TREE; ok && model < CITY_MODEL_COUNT; model++) {
        ok = make_other(app, model, models);
    }
    for (int i = 2 * CITY_FACADE_COUNT - 1; ok && i >= 0; i--) {
        ok = make_storey(app, (city_facade)(i % CITY_FACADE_COUNT), i >= CITY_FACADE_COUNT, models);
    }
    for (int model = CITY_TREE - 1; ok && model >= CITY_GROUND; model--) {
        ok = make_other(app, model, models);
    }
    return ok;
}

bool city_set_materials(demo_app *app, const city_models *models, city_materials materials) {
    bool ok = true;
    for (int i = 0; ok && i < CITY_SHAPE_COUNT; i++) {
        wn_model model = models->shapes[i].model;
        ok = set_material(app, &models->shapes[i], material_of(materials, i), &model);
    }
    return ok;
}

#include "cases/building.h"

#include <stdlib.h>

#include "cases/building_plan.h"

static void set_camera_and_light(demo_app *app) {
    app->camera.fov = glm_rad(60);
    app->camera.near_plane = 0.1f;
    app->camera.far_plane = 1000;
    app->sun =
        (wn_sun){sizeof(wn_sun), .direction = {0.3f, 0.5f, 0.8f}, .color = {0.4f, 0.38f, 0.33f}};
    app->sky =
        (wn_sky){sizeof(wn_sky), .zenith = {0.13f, 0.32f, 0.8f}, .horizon = {0.72f, 0.8f, 0.92f},
                 .ambient_above = {0.6f, 0.6f, 0.6f}, .ambient_below = {0.35f, 0.35f, 0.37f}};
}

/* One at a time, so that an object's index is its item's. */
static bool add_item(demo_app *app, const building_item *item, wn_model model) {
    mat4 transform;
    wn_object object;
    uint32_t data[4] = {demo_placing_tint(&item->placing)};
    demo_placing_transform(&item->placing, transform);
    DEMO_TRY(&app->error, wn_objects_add(app->scene, model, 1, transform[0], 0, &object));
    return demo_check(&app->error, wn_objects_set_data(app->scene, 1, &object, data, 0));
}

static bool create(building_plan *plan, demo_app *app, bool with_boxes) {
    app->objects = app->settings.objects;
    set_camera_and_light(app);
    if (!building_plan_draw_up(plan, app->objects))
        return demo_fail(&app->error, "out of memory for the building's plan");
    wn_model models[PART_COUNT];
    bool ok = building_make_parts(app, with_boxes, models);
    for (uint32_t i = 0; ok && i < plan->count; i++)
        ok = add_item(app, &plan->items[i], models[plan->items[i].part]);
    return ok;
}

static bool create_with_boxes(void *state, demo_app *app) {
    return create(state, app, true);
}

static bool create_with_spheres(void *state, demo_app *app) {
    return create(state, app, false);
}

static void destroy(void *state) {
    free(((building_plan *)state)->items);
}

static void fly(void *state, double time, demo_camera *camera) {
    building_plan_walk(state, time, camera);
}

const demo_scene bench_building_scene = {
    .name = "building",
    .summary = "walls, floors, pipes and beams, with boxes",
    .state_size = sizeof(building_plan),
    .create = create_with_boxes,
    .destroy = destroy,
    .fly = fly,
};

const demo_scene bench_building_of_spheres_scene = {
    .name = "building",
    .summary = "walls, floors, pipes and beams, with spheres alone",
    .state_size = sizeof(building_plan),
    .create = create_with_spheres,
    .destroy = destroy,
    .fly = fly,
};

/* The city's trees and cars, far apart on a plain, seen from the air. */
#include "cases/open_field.h"

#include "common/noise.h"
#include "scenes/city/models.h"
#include "scenes/placer.h"

#define SPACING 8.0f

static bool create(void *state, demo_app *app) {
    (void)state;
    static const city_model kinds[] = {CITY_TREE, CITY_CAR, CITY_VAN, CITY_BENCH};
    city_models models;
    if (!city_make_models(app, &models)) {
        return false;
    }
    app->objects = app->settings.objects;
    app->sun = (wn_sun){.struct_size = sizeof(wn_sun)};
    app->camera.fov = glm_rad(60);
    app->camera.near_plane = 1;
    app->camera.far_plane = 2000;

    const uint32_t side = (uint32_t)ceilf(sqrtf((float)app->objects));
    demo_placer placer = {.app = app, .limit = app->objects};
    demo_random random = {1};
    for (uint32_t z = 0; z < side; z++) {
        for (uint32_t x = 0; x < side; x++) {
            const demo_placing placing = {
                {SPACING * ((float)x - (float)side / 2), 0, SPACING * ((float)z - (float)side / 2)},
                .yaw = demo_random_between(&random, 0, 2 * GLM_PIf)};
            demo_place(&placer, models.others[kinds[demo_random_below(&random, 4)]], &placing);
        }
    }
    return demo_placer_finish(&placer);
}

static void destroy(void *state) {
    (void)state;
}

static void fly(void *state, double time, demo_camera *camera) {
    (void)state;
    const float angle = 0.1f * (float)time;
    demo_camera_look_at(camera, (vec3){150 * cosf(angle), 190, 150 * sinf(angle)}, GLM_VEC3_ZERO);
}

const demo_scene bench_open_field_scene = {
    .name = "open-field",
    .summary = "nothing is hidden",
    .flight_seconds = 20 * GLM_PI,
    .create = create,
    .destroy = destroy,
    .fly = fly,
};

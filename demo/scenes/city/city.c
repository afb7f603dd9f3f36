/* A city seen from the street, where the nearest houses hide almost everything. */
#include <stdlib.h>
#include <string.h>

#include "common/noise.h"
#include "scenes/city/night.h"
#include "scenes/route.h"
#include "scenes/scenes.h"

#define SECONDS_PER_POINT 1.25

enum {
    USUAL_OBJECTS = 500000,
    POINTS_PER_BLOCK = 8,
    TOUR_BLOCKS = 16,
    LANES = 10, /* with traffic by day: both ways on the five avenues nearest the centre */
    MOST_CARS = 1000
};

typedef struct city {
    const wn_renderer *renderer;
    city_models models;
    int32_t reach;
    demo_route tour;
    uint32_t car_count;
    wn_object cars[MOST_CARS];
    float car_transforms[MOST_CARS][16];
    city_fixtures fixtures;
    city_night night;
    bool is_night;
} city;

static const demo_key keys[] = {{'N', "night", "night", false}};

/* A loop round the centre, which shrinks to one block in a small town. */
static void plan_tour(city *c) {
    const bool large = c->reach > 3;
    const char *moves = large ? "NNENNWWWSSWSSEEE" : "NESW";
    const float stride = CITY_BLOCK_PITCH / POINTS_PER_BLOCK;
    vec2 at = {0, (large ? 2.0f : 1.0f) * CITY_BLOCK_PITCH};
    c->tour = (demo_route){.eye_height = 2.4f, .pitch = 0.12f};
    for (; *moves; moves++) {
        for (int i = 0; i < POINTS_PER_BLOCK; i++) {
            glm_vec2_copy(at, c->tour.points[c->tour.count++]);
            at[0] += stride * (float)((*moves == 'E') - (*moves == 'W'));
            at[1] += stride * (float)((*moves == 'S') - (*moves == 'N'));
        }
    }
}

/* Cars keep their distance, and start again at the far edge when they leave the city. */
static demo_placing car_at(const city *c, uint32_t car, double time) {
    const uint32_t lane = car % LANES;
    const uint32_t rank = car / LANES;
    const uint32_t per_lane = c->car_count / LANES;
    const int32_t avenue = (int32_t)(lane / 2) - LANES / 4;
    const uint32_t hash = demo_hash((int32_t)car, 0, 0, 0);
    const double length = 2.0 * c->reach * CITY_BLOCK_PITCH;
    const double start = (rank + (hash % 64) / 100.0) / per_lane * length;
    const float way = lane % 2 ? 1.0f : -1.0f;
    const float along = (float)(fmod(start + CITY_CAR_SPEED * time, length) - length / 2);
    return (demo_placing){{(float)avenue * CITY_BLOCK_PITCH - CITY_LANE_OFFSET * way,
                           2 * CITY_CLEARANCE, way * along},
                          .yaw = lane % 2 ? 0 : GLM_PIf,
                          .tint = city_car_paint(hash >> 8)};
}

static bool place_traffic(city *c, demo_app *app) {
    const uint32_t per_lane = c->reach > 2 ? 4 * (uint32_t)c->reach : 0;
    c->car_count = LANES * per_lane < MOST_CARS ? LANES * per_lane : MOST_CARS;
    demo_placer placer = {.app = app, .limit = c->car_count, .objects = c->cars};
    for (uint32_t car = 0; car < c->car_count; car++) {
        const demo_placing placing = car_at(c, car, 0);
        demo_place(&placer, c->models.others[CITY_CAR], &placing);
    }
    return demo_placer_finish(&placer);
}

static void set_daylight(const city *c, demo_app *app) {
    const bool low = app->settings.detail == DEMO_DETAIL_LOW;
    app->camera.far_plane = 3 * (float)c->reach * CITY_BLOCK_PITCH;
    app->sun = (wn_sun){sizeof(wn_sun),
                        .direction = {0.36f, 0.72f, 0.6f},
                        .color = {1.35f, 1.17f, 0.92f},
                        .shadow_distance = low ? 70 : 300,
                        .cascades = low ? 2 : 4,
                        .shadow_size = low ? 768 : 2048};
    app->sky = (wn_sky){sizeof(wn_sky),
                        .zenith = {0.13f, 0.32f, 0.8f},
                        .horizon = {0.72f, 0.8f, 0.92f},
                        .ambient_above = {0.36f, 0.43f, 0.58f},
                        .ambient_below = {0.3f, 0.27f, 0.24f},
                        .fog_density = 0.0011f,
                        .fog_start = 40,
                        .clouds = low ? 0 : 0.35f};
}

static bool create(void *state, demo_app *app) {
    city *c = state;
    c->renderer = app->renderer;
    app->objects = app->settings.objects ? app->settings.objects : USUAL_OBJECTS;
    c->reach = city_reach_for(app->objects);
    app->camera.fov = glm_rad(60);
    app->camera.near_plane = 0.2f;
    app->camera.speed = 15;
    set_daylight(c, app);
    plan_tour(c);
    if (!city_make_models(app, &c->models) || !place_traffic(c, app)) {
        return false;
    }
    demo_placer placer = {.app = app, .limit = app->objects - c->car_count};
    return city_place_blocks(&placer, &c->models, c->reach, app->settings.seed, &c->fixtures);
}

static void destroy(void *state) {
    city *c = state;
    city_night_destroy(&c->night);
    free(c->fixtures.all);
}

static void fly(void *state, double time, demo_camera *camera) {
    const city *c = state;
    demo_route_follow(&c->tour, 1.5 + time / SECONDS_PER_POINT, camera);
}

/* The night has traffic of its own. */
static bool follow_switch(city *c, demo_app *app) {
    if (c->is_night == demo_app_is_on(app, "night")) {
        return true;
    }
    c->is_night = !c->is_night;
    DEMO_TRY(&app->error, wn_objects_set_layers(app->scene, c->car_count, c->cars, !c->is_night));
    if (c->is_night) {
        return city_night_fall(&c->night, app, &c->models, &c->fixtures, c->reach);
    }
    set_daylight(c, app);
    return city_night_end(&c->night, app, &c->models);
}

static bool drive_by_day(city *c, demo_app *app) {
    for (uint32_t car = 0; car < c->car_count; car++) {
        const demo_placing placing = car_at(c, car, app->time);
        mat4 transform;
        demo_placing_transform(&placing, transform);
        memcpy(c->car_transforms[car], transform, sizeof transform);
    }
    return demo_check(&app->error,
                      wn_objects_move(app->scene, c->car_count, c->cars, c->car_transforms[0], 0));
}

static bool update(void *state, demo_app *app) {
    city *c = state;
    return follow_switch(c, app) &&
           (c->is_night ? city_traffic_drive(&c->night.traffic, app, c->night.lights)
                        : drive_by_day(c, app));
}

/* Zeros by day, and until the GPU has told. */
static wn_light_stats light_stats(const city *c, bool wait) {
    wn_light_stats stats = {.struct_size = sizeof stats};
    wn_light_bins *bins = c->is_night ? wn_renderer_light_bins(c->renderer) : NULL;
    return bins && wn_light_bins_read_stats(bins, wait, &stats) == WN_OK ? stats
                                                                         : (wn_light_stats){0};
}

static void overlay(void *state, const demo_app *app, demo_hud *hud) {
    const city *c = state;
    (void)app;
    if (c->is_night) {
        demo_hud_row(hud, "lights", "%s", demo_in_groups(c->night.light_count).text);
        demo_hud_row(hud, "lights in view", "%s",
                     demo_in_groups(light_stats(c, false).in_view).text);
    }
}

static void report(void *state, demo_report *json) {
    const city *c = state;
    demo_report_number(json, "lights", c->is_night ? c->night.light_count : 0);
    demo_report_number(json, "lights_in_view", light_stats(c, true).in_view);
}

const demo_scene demo_city_scene = {
    .name = "city",
    .summary = "500,000 objects seen from the street, by day or by night",
    .keys = keys,
    .key_count = sizeof keys / sizeof *keys,
    .flight_seconds = TOUR_BLOCKS * POINTS_PER_BLOCK * SECONDS_PER_POINT,
    .state_size = sizeof(city),
    .create = create,
    .destroy = destroy,
    .fly = fly,
    .update = update,
    .overlay = overlay,
    .report = report,
};

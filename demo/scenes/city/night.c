#include "scenes/city/night.h"

#include <stdlib.h>
#include <string.h>

#include "embedded/demo/city_night_surface.glsl.h"
#include "embedded/demo/city_night_vertex.glsl.h"

/* Metres. A software driver pays dearly for each light in view, so there a haze ends the view. */
static const float LOW_DETAIL_SIGHT = 900;

static const float neon[CITY_NEON_COLORS][4] = {
    {1, 0.08f, 0.35f}, {0.05f, 0.65f, 1}, {1, 0.35f, 0.04f}, {0.1f, 1, 0.45f}};

static bool make_materials(demo_app *app, city_materials *materials) {
    const wn_hook_desc hook = {sizeof hook, .vertex_glsl = demo_city_night_vertex_glsl,
                               .surface_glsl = demo_city_night_surface_glsl};
    wn_material_desc desc = {.struct_size = sizeof desc};
    memcpy(desc.parameters, neon, sizeof neon);
    DEMO_TRY(&app->error, wn_hook_create(app->renderer, &hook, &desc.hook));
    DEMO_TRY(&app->error, wn_material_create(app->renderer, &desc, &materials->others));
    desc.flags = WN_MATERIAL_NO_SHADOW;
    return demo_check(&app->error, wn_material_create(app->renderer, &desc, &materials->ground));
}

static wn_light_source light_of(const city_fixture *fixture) {
    const float *at = fixture->position;
    if (fixture->is_lantern) {
        /* Just above the brim of its cap, which would cast a ring of shadow. */
        return (wn_light_source){
            {at[0], at[1] + 0.25, at[2]}, .color = {25, 12.5f, 3.8f}, .range = 17};
    }
    const float *color = neon[CITY_NEON_OF(fixture->tint)];
    return (wn_light_source){{at[0], at[1], at[2]},
                             .color = {4 * color[0], 4 * color[1], 4 * color[2]},
                             .range = 8,
                             .flags = WN_LIGHT_NO_SHADOW};
}

static bool add_lights(city_night *night, demo_app *app, const city_fixtures *fixtures) {
    wn_light_source *sources = malloc((fixtures->count + 1) * sizeof *sources);
    if (!sources) {
        return demo_fail(&app->error, "out of memory for %u lights", fixtures->count);
    }
    for (uint32_t i = 0; i < fixtures->count; i++) {
        sources[night->light_count++] = light_of(&fixtures->all[i]);
    }
    const wn_result result = wn_lights_add(night->lights, night->light_count, sources, NULL);
    free(sources);
    return demo_check(&app->error, result);
}

static bool create(city_night *night, demo_app *app, const city_models *models,
                   const city_fixtures *fixtures, int32_t reach) {
    night->lantern_halos = malloc((fixtures->count + 1) * sizeof *night->lantern_halos);
    if (!night->lantern_halos) {
        return demo_fail(&app->error, "out of memory for %u lamps", fixtures->count);
    }
    DEMO_TRY(&app->error, wn_lights_create(app->context, NULL, &night->lights));
    if (!make_materials(app, &night->materials) || !city_make_halos(app, &night->halos) ||
        !add_lights(night, app, fixtures) ||
        !city_traffic_create(&night->traffic, app, models, night->materials.others,
                             night->halos.of_cars, reach, night->lights)) {
        return false;
    }
    night->light_count += CITY_LIGHTS_PER_CAR * night->traffic.count;
    return true;
}

void city_night_destroy(city_night *night) {
    city_traffic_destroy(&night->traffic);
    wn_lights_destroy(night->lights);
    free(night->lantern_halos);
}

static bool place_halos(city_night *night, demo_app *app, const city_fixtures *fixtures) {
    demo_placer placer = {.app = app, .limit = fixtures->count, .objects = night->lantern_halos};
    for (uint32_t i = 0; i < fixtures->count; i++) {
        const float *at = fixtures->all[i].position;
        if (fixtures->all[i].is_lantern) {
            demo_place(&placer, night->halos.of_lantern,
                       &(demo_placing){.position = {at[0], at[1], at[2]}});
        }
    }
    night->lantern_count = placer.count;
    return demo_placer_finish(&placer);
}

/* The sun stands in for the moon, and the haze glows with the city's own light. */
static void set_light(demo_app *app, wn_lights *lights) {
    const bool low = app->settings.detail == DEMO_DETAIL_LOW;
    app->lights = (wn_frame_lights){sizeof(wn_frame_lights), lights, .shadow_count = low ? 0 : 4};
    app->sun =
        (wn_sun){sizeof(wn_sun), .direction = {0.07f, 0.42f, -0.9f}, .color = {0.05f, 0.07f, 0.12f},
                 .shadow_distance = low ? 0 : 200, .cascades = 2};
    app->sky = (wn_sky){sizeof(wn_sky),
                        .zenith = {0.002f, 0.005f, 0.022f},
                        .horizon = {0.04f, 0.03f, 0.075f},
                        .ambient_above = {0.012f, 0.018f, 0.045f},
                        .ambient_below = {0.04f, 0.026f, 0.024f},
                        .fog_density = low ? 5 / LOW_DETAIL_SIGHT : 0.0006f,
                        .fog_start = 30,
                        .clouds = low ? 0 : 0.3f};
    app->camera.far_plane = fminf(app->camera.far_plane, low ? LOW_DETAIL_SIGHT : INFINITY);
}

bool city_night_fall(city_night *night, demo_app *app, const city_models *models,
                     const city_fixtures *fixtures, int32_t reach) {
    if ((!night->lights && !create(night, app, models, fixtures, reach)) ||
        !city_set_materials(app, models, night->materials) || !place_halos(night, app, fixtures) ||
        !city_traffic_start(&night->traffic, app)) {
        return false;
    }
    app->objects += night->lantern_count + night->traffic.count;
    set_light(app, night->lights);
    return true;
}

bool city_night_end(city_night *night, demo_app *app, const city_models *models) {
    app->objects -= night->lantern_count + night->traffic.count;
    app->lights = (wn_frame_lights){0};
    DEMO_TRY(&app->error,
             wn_objects_remove(app->scene, night->lantern_count, night->lantern_halos));
    return city_traffic_stop(&night->traffic, app) &&
           city_set_materials(app, models, models->by_day);
}

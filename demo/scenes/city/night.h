/* The city by night. Every street lamp, shop sign, headlight and tail light is a light of its own.
 * None of this is made until night first falls. */
#ifndef DEMO_CITY_NIGHT_H
#define DEMO_CITY_NIGHT_H

#include "scenes/city/blocks.h"
#include "scenes/city/halos.h"
#include "scenes/city/traffic.h"

/* Start from {0}. */
typedef struct city_night {
    wn_lights *lights;
    uint32_t light_count;
    city_materials materials;
    city_halos halos;
    wn_object *lantern_halos;
    uint32_t lantern_count;
    city_traffic traffic;
} city_night;

/* Changes the materials, the sky and the lights, and adds objects, which it counts in the app's. */
bool city_night_fall(city_night *night, demo_app *app, const city_models *models,
                     const city_fixtures *fixtures, int32_t reach);
/* Takes all of that back, but for the sun and the sky. */
bool city_night_end(city_night *night, demo_app *app, const city_models *models);
void city_night_destroy(city_night *night);

#endif

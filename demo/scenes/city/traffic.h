/* The night's traffic, on every street. A kernel moves the cars and their lights, and nothing of
 * them crosses the bus. */
#ifndef DEMO_CITY_TRAFFIC_H
#define DEMO_CITY_TRAFFIC_H

#include "scenes/city/models.h"

#define CITY_CAR_SPEED 11.0
#define CITY_LANE_OFFSET 2.1f /* from the middle of the street */

enum { CITY_VEHICLES = 2, CITY_LIGHTS_PER_CAR = 3 };

typedef struct city_traffic {
    wn_model models[CITY_VEHICLES];
    uint32_t count; /* of cars */
    float street_length;
    uint32_t kernel, drivers, car_poses, light_poses; /* OpenGL's names */
    uint32_t first_headlight, first_tail_light;
    uint32_t first_object; /* while it drives */
} city_traffic;

/* Its cars are the city's, with this material and these halos. Destroy it also after a failure. */
bool city_traffic_create(city_traffic *traffic, demo_app *app, const city_models *models,
                         wn_material material, wn_model_part halos, int32_t reach,
                         wn_lights *lights);
void city_traffic_destroy(city_traffic *traffic);

/* Between these two, its cars are in the scene. */
bool city_traffic_start(city_traffic *traffic, demo_app *app);
bool city_traffic_stop(const city_traffic *traffic, demo_app *app);
/* Places all as they are at the app's time. */
bool city_traffic_drive(const city_traffic *traffic, demo_app *app, wn_lights *lights);

#endif

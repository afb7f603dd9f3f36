/* The haze that shows around lamps by night. It is only seen, and lights nothing. */
#ifndef DEMO_CITY_HALOS_H
#define DEMO_CITY_HALOS_H

#include "app/app.h"

typedef struct city_halos {
    wn_model of_lantern;   /* around its origin */
    wn_model_part of_cars; /* around all four lamps */
} city_halos;

bool city_make_halos(demo_app *app, city_halos *halos);

#endif

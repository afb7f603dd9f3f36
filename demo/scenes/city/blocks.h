/* Lays the city out in square blocks. Streets run along the multiples of CITY_BLOCK_PITCH. */
#ifndef DEMO_CITY_BLOCKS_H
#define DEMO_CITY_BLOCKS_H

#include "scenes/city/models.h"
#include "scenes/placer.h"

/* Things stand a hair above the ground. Where two objects cut into each other their depths can tie,
 * and the picture would depend on the order of drawing. */
#define CITY_CLEARANCE 0.015625f

/* The blocks from the centre to the edge of a city of so many objects. */
int32_t city_reach_for(uint32_t objects);

/* Where a street lamp's lantern or a shop's sign gives light by night. */
typedef struct city_fixture {
    vec3 position;
    uint32_t tint; /* of the shop's object */
    bool is_lantern;
} city_fixture;

typedef struct city_fixtures {
    city_fixture *all; /* the caller frees it */
    uint32_t count;
} city_fixtures;

/* Places exactly `placer->limit` objects: people make up the number. */
bool city_place_blocks(demo_placer *placer, const city_models *models, int32_t reach, uint32_t seed,
                       city_fixtures *fixtures);

/* 0xRRGGBB, from any number. */
uint32_t city_car_paint(uint32_t choice);

#endif

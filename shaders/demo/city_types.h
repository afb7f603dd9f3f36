/* The city, as both C and GLSL see it. */
#ifndef CITY_TYPES_H
#define CITY_TYPES_H

#include "shaders/gpu/shared_types.h"

/* What a surface is made of, which matters only by night. A vertex has it as steps down from an
 * alpha of 1. The texture coordinates of the first four count rooms along, and metres up. */
#define CITY_WINDOW 1
#define CITY_FAR_WALL 2 /* so far away that its windows are a shade of it */
#define CITY_SHOP_WINDOW 3
#define CITY_SIGN 4
#define CITY_LANTERN 5
#define CITY_CAR_LAMP 6
#define CITY_ROAD 7
#define CITY_PAVEMENT 8
#define CITY_SURFACE_STEPS 16.0f

/* A shop's tint picks the colour of its sign, and of the light that the sign gives. */
#define CITY_NEON_COLORS 4u
#define CITY_NEON_OF(tint) ((tint) / 28u % CITY_NEON_COLORS)

/* A car of the night's traffic. It never changes. */
WN_STRUCT(city_driver) {
    wn_vec4 lane;  /* x and z of its middle, and of its direction */
    wn_uvec4 data; /* the object's: its tint, and in the third word 1, for lamps that are lit */
    float start;   /* along the lane */
    wn_uint model, unused_0, unused_1;
};
WN_SIZE_IS(city_driver, 48)

/* WN_TRANSFORM_COMPACT */
WN_STRUCT(city_car_pose) {
    wn_vec4 position_and_scale, rotation;
};
WN_SIZE_IS(city_car_pose, 32)

WN_STRUCT(city_light_pose) {
    wn_vec4 position, direction;
};
WN_SIZE_IS(city_light_pose, 32)

#endif

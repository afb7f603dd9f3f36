/* The planet's backdrop: a sky that curves with it, and from afar stars, a rim of air and night. */
#ifndef DEMO_PLANET_SPACE_H
#define DEMO_PLANET_SPACE_H

#include "app/app.h"

typedef struct planet_space {
    uint32_t program, vertex_array;
} planet_space;

bool planet_space_create(planet_space *space, demo_error *error);
void planet_space_destroy(const planet_space *space);
/* Goes over a picture that has been drawn. */
void planet_space_draw(const planet_space *space, const demo_draw_args *args);

#endif

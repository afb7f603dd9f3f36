/* Users' pictures: PNG, JPEG and whatever else stb_image reads. */
#ifndef DEMO_PICTURES_H
#define DEMO_PICTURES_H

#include <stddef.h>

#include "common/error.h"

enum { DEMO_MAX_PICTURE_SIDE = 16384 };

typedef enum demo_pixel_kind { DEMO_PIXELS_RGBA8, DEMO_PIXELS_GREY16 } demo_pixel_kind;

typedef struct demo_picture {
    void *pixels; /* packed rows, the top one first */
    int width, height;
    bool has_color; /* in the file */
} demo_picture;

/* One that is too large is refused by its header. `name` stands for the bytes in messages. */
bool demo_picture_decode(const void *bytes, size_t size, const char *name, demo_pixel_kind kind,
                         demo_picture *picture, demo_error *error);
bool demo_picture_load(const char *path, demo_pixel_kind kind, demo_picture *picture,
                       demo_error *error);
/* Accepts one that failed to load. */
void demo_picture_free(demo_picture *picture);

#endif

/* Placing icons, and what must hold of any result. */
#ifndef WINNOW_TESTS_ICON_CHECKS_H
#define WINNOW_TESTS_ICON_CHECKS_H

#include "sort/guarded.h"

enum { SCREEN_WIDTH = 512, SCREEN_HEIGHT = 256 };

typedef struct icon_input {
    float x, y, z, importance;
} icon_input;

typedef struct icon_case {
    const icon_input *icons;
    const float *sizes; /* optional */
    /* The default is orthographic, with x and y in pixels, and sees z from 0 to -100. */
    const wn_camera *camera;
    wn_icons_desc desc; /* its size and its buffers but gpu_count are filled in */
    /* So many of the most important touch no other of them. It spares the checks those pairs. */
    uint32_t apart;
} icon_case;

/* `placed` has room for desc.capacity. Returns how many there are. */
uint32_t place_icons(icon_case given, wn_icon *placed);
/* With the default camera: compares with a reference in double precision, and checks the promises
 * of the header. Returns how many were placed. */
uint32_t check_icons(icon_case given);
/* On and around the screen, with `levels` different importances. Release them with free. */
icon_input *random_icons(uint32_t count, uint32_t levels);
/* Checks `large` icons that each span `small` shown ones, a multiple of 4,096. */
void check_large_icons_over_small(uint32_t large, uint32_t small);

#endif

/* Buildings along streets, with small props everywhere: most of it is hidden from any street. */
#ifndef WINNOW_TESTS_DRAW_TOWN_H
#define WINNOW_TESTS_DRAW_TOWN_H

#include "draw/suites.h"

enum { BLOCKS = 8, BUILDINGS = BLOCKS * BLOCKS, BLOCK = 14, PROPS = 2000 };

typedef struct town {
    testbed testbed; /* whose view culls by occlusion */
    judge *plain;    /* by the frustum alone */
    painter *painter;
    uint32_t samples;
    void (*tamper)(GLuint depth_texture);
    uint64_t listed, listed_plainly;
} town;

/* Its model 0 is a cube, and 1 a prop. */
town empty_town(painter *p);
town town_create(painter *p);
void town_destroy(town *t);
/* The transform of the building that is this object of the town. */
matrix building(dice *d, uint32_t number);

#endif

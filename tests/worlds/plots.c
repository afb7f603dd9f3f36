#include "worlds/plots.h"

#include <stdlib.h>

const area whole_town = {-HALF_SIDE, -HALF_SIDE, 2 * HALF_SIDE, 2 * HALF_SIDE};

matrix somewhere(dice *d, area a, double radius) {
    const double x = a.x + between(d, 0, a.width);
    return sphere_at(x, 0, a.z + between(d, 0, a.depth), radius);
}

test_camera town_camera(double range, double x, double y, double z, double yaw) {
    return moved_to(perspective(60, 1000, 1000, 0.1, range, 0), x, y + 2, z, yaw, 0);
}

testbed empty_town(const test_model *model) {
    testbed s = testbed_create(model);
    s.camera = town_camera(RANGE, 0, 0, 0, 0);
    return s;
}

void add_mixed_cell(testbed *s, dice *d, area a, uint32_t count, double odd_radius,
                    uint32_t *objects) {
    matrix *transforms = allocate(count, sizeof *transforms);
    for (uint32_t i = 0; i < count; i++) {
        transforms[i] = somewhere(d, a, i % 100 == 0 ? odd_radius : 1);
    }
    mirror_add_many(s->scene, 0, count, transforms, objects);
    free(transforms);
}

void add_cell(testbed *s, dice *d, area a, uint32_t count, uint32_t *objects) {
    add_mixed_cell(s, d, a, count, 1, objects);
}

#include "draw/town.h"

town empty_town(painter *p) {
    const test_model cube = model_of(CUBE), prop = model_of(TETRAHEDRON);
    town t = {.testbed = testbed_create_with(&cube, (wn_view_desc){.flags = WN_VIEW_OCCLUSION}),
              .painter = p};
    mirror_add_model(t.testbed.scene, &prop);
    t.plain = judge_create(t.testbed.scene, NULL);
    p->show = SHOW_INDEX;
    return t;
}

matrix building(dice *d, uint32_t number) {
    const double width = between(d, 7, 10), height = between(d, 8, 20), turn = between(d, -9, 9);
    const uint32_t column = number % BLOCKS, row = number / BLOCKS;
    return times(placed(BLOCK * (column - 3.5), 0, BLOCK * (row - 3.5)),
                 times(turned(turn, 0, 1, 0), scaled(width, height, width)));
}

town town_create(painter *p) {
    dice d = {1};
    town t = empty_town(p);
    for (uint32_t i = 0; i < BUILDINGS; i++) {
        testbed_add(&t.testbed, building(&d, i));
    }
    for (uint32_t i = 0; i < PROPS; i++) {
        mirror_add(t.testbed.scene, 1, times(random_transform(&d, 56), scaled(0.4, 0.4, 0.4)));
    }
    return t;
}

void town_destroy(town *t) {
    judge_destroy(t->plain);
    testbed_destroy(&t->testbed);
}

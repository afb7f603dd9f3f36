/* A view that is given a grid hides what the grid's last look did not see. */
#include "view/suites.h"

#include <string.h>

static void wall_hides_what_is_behind_it_until_its_door_opens(void **state) {
    (void)state;
    /* A corridor of cells along -Z, with the eye in the last and a solid cell ahead of it. */
    const uint8_t cells[8] = {[5] = WN_CELL_SOLID};
    const wn_grid_desc desc = {.struct_size = sizeof desc,
                               .cells = cells,
                               .width = 1,
                               .depth = 8,
                               .origin = {-2, -1, -30},
                               .cell_size = 4};
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    testbed s = testbed_create(NULL);
    s.judge->options.grid = grid;
    s.judge->grid_desc = &desc;
    const uint32_t behind = testbed_add(&s, placed(0, 0, -20));
    testbed_add(&s, placed(0, 0, -10.5)); /* touches the solid cell, which is seen */
    testbed_add(&s, placed(0, 3.5, -20)); /* above the walls */
    testbed_add(&s, placed(1.5, 0, -20)); /* partly outside the level */
    assert_int_equal(testbed_look(&s), 4);

    const wn_camera camera = camera_desc(&s.camera);
    assert_ok(wn_grid_look(grid, &camera, 0));
    assert_int_equal(testbed_look(&s), 3);
    assert_int_equal(judge_level(s.judge, behind), NOT_LISTED);

    assert_ok(wn_grid_set_cell(grid, 0, 5, 0));
    assert_int_equal(testbed_look(&s), 3);
    assert_ok(wn_grid_look(grid, &camera, 0));
    assert_int_equal(testbed_look(&s), 4);
    testbed_destroy(&s);
    wn_grid_destroy(grid);
}

static void random_levels_hide_what_the_reference_hides(void **state) {
    (void)state;
    dice d = {1};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, 6000, 100);
    for (int i = 0; i < 30; i++) {
        testbed_add(&s, times(random_transform(&d, 60), scaled(12, 1, 1)));
    }
    judge *without = judge_create(s.scene, NULL);
    uint32_t hidden = 0;
    for (uint32_t side = 31; side < 400; side *= 3) {
        wn_grid_desc desc;
        wn_grid *grid = random_grid(&d, side, 100, NULL, &desc);
        s.judge->options.grid = grid;
        s.judge->grid_desc = &desc;
        for (uint32_t frame = 0; frame < 8; frame++) {
            s.camera = random_camera(&d, 100);
            const wn_camera camera = camera_desc(&s.camera);
            assert_ok(wn_grid_look(grid, &camera, frame % 3));
            judge_frame(without, &s.camera);
            hidden += without->listing.listed - testbed_look(&s);
        }
        wn_grid_destroy(grid);
    }
    assert_true(hidden > 3000);
    judge_destroy(without);
    testbed_destroy(&s);
}

/* The walls hide four objects whose footprints each take some 20,000 words of the grid to rule out.
 * The small ones that share their cluster stand in the open. */
static void vast_hidden_objects_take_no_neighbour_with_them(void **state) {
    (void)state;
    enum { SIDE = 1024, SMALL = 60 };
    static uint8_t cells[SIDE][SIDE];
    memset(cells, WN_CELL_SOLID, sizeof cells);
    for (int i = 0; i < SIDE; i++) {
        cells[i][0] = cells[SIDE - 1][i] = 0;
    }
    const wn_grid_desc desc = {.struct_size = sizeof desc,
                               .cells = &cells[0][0],
                               .width = SIDE,
                               .depth = SIDE,
                               .origin = {-0.5F, -1, -1023.5F},
                               .cell_size = 1,
                               .wall_height = 5};
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 4; i++) {
        testbed_add(&s, times(placed(420, 0, -420), scaled(400, 400, 400)));
    }
    for (int i = 0; i < SMALL; i++) {
        testbed_add(&s, times(placed(0, 0, -10 - i), scaled(0.2, 0.2, 0.2)));
    }
    const test_camera downward = moved_to(usual_camera(), 0, 0, 0, 0, -89);
    const wn_camera look = camera_desc(&downward), camera = camera_desc(&s.camera);
    const wn_prepare_desc options = {.struct_size = sizeof options, .grid = grid};
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_grid_look(grid, &look, 0));
    assert_ok(wn_view_prepare(s.judge->view, &camera, &options));
    assert_ok(wn_view_read_stats(s.judge->view, true, &stats));
    assert_int_equal(stats.listed, SMALL);
    testbed_destroy(&s);
    wn_grid_destroy(grid);
}

int run_grid_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wall_hides_what_is_behind_it_until_its_door_opens),
        cmocka_unit_test(vast_hidden_objects_take_no_neighbour_with_them),
        cmocka_unit_test(random_levels_hide_what_the_reference_hides),
    };
    return cmocka_run_group_tests_name("grid", tests, NULL, NULL);
}

/* Small levels whose right answers can be checked by eye. */
#include "grid/looking.h"

static void check_look_down(const char *plan, float x, float z, uint32_t spread, const char *seen) {
    test_camera who;
    wn_grid *grid = grid_from(plan);
    assert_ok(wn_grid_look(grid, look_down_from(&who, x, 0.5f, z), spread));
    assert_seen(grid, seen);
    wn_grid_destroy(grid);
}

static void every_cell_is_seen_before_the_first_look(void **state) {
    (void)state;
    wn_grid *grid = grid_from(".#. ###");
    assert_seen(grid, "ooo. ooo. ....");
    assert_false(wn_grid_sees(grid, UINT32_MAX, 0));
    assert_false(wn_grid_sees(NULL, 0, 0));
    wn_grid_destroy(grid);
}

static void solid_cell_is_seen_and_hides_what_is_behind(void **state) {
    (void)state;
    check_look_down(".#..#.", 2.5f, 0.5f, 0, ".oooo.");
}

static void thin_wall_blocks_from_both_sides(void **state) {
    (void)state;
    check_look_down("|.|.", 1.5f, 0.5f, 0, ".oo.");
    check_look_down("_ . _ .", 0.5f, 1.5f, 0, ". o o .");
}

static void eye_on_a_thin_wall_sees_both_sides(void **state) {
    (void)state;
    check_look_down(".|..", 2, 0.5f, 0, "oooo");
    check_look_down(".|..", nextafterf(2, 0), 0.5f, 0, "oo..");
    check_look_down(".|..", nextafterf(2, 3), 0.5f, 0, "..oo");
}

static void corners_that_touch_block_sight(void **state) {
    (void)state;
    check_look_down(".#. #.. ...", 0.5f, 0.5f, 0, "oo. o.. ...");
    check_look_down(".#. #.. ...", 0.3f, 0.7f, 0, "oo. o.. ...");
    check_look_down("_#. ... ...", 0.3f, 0.7f, 0, "oo. ... ...");
}

/* The diagonal grazes the corner (1, 1) on one side and (2, 2) on the other. */
static void no_gap_is_too_narrow(void **state) {
    (void)state;
    const char *plan = ".#.. .... ##.. ....";
    check_look_down(plan, 0.5f, 0.5f, 0, "oo.. oo.. oo.. ....");
    check_look_down(plan, nextafterf(0.5f, 0), 0.5f, 0, "oo.. ooo. oooo ...o");
}

static void spread_ignores_walls_and_diagonals(void **state) {
    (void)state;
    const char *plan = ".#... #.... ..... .....";
    check_look_down(plan, 0.5f, 0.5f, 1, "ooo.. ooo.. oo... .....");
    check_look_down(plan, 0.5f, 0.5f, 2, "oooo. oooo. oooo. ooo..");
    check_look_down(plan, 0.5f, 0.5f, UINT32_MAX, "ooooo. ooooo. ooooo. ooooo. ......");
}

static void sight_keeps_to_the_frustum(void **state) {
    (void)state;
    test_camera who;
    wn_grid *grid = grid_from("....... ....... ....... .......");
    look_along(&who, (vec3){3.5f, 0.5f, 2.25f}, (vec3){0, 0, -1});
    assert_ok(wn_grid_look(grid, &who.camera, 0));
    assert_seen(grid, ".ooooo. ..ooo.. ...o... .......");
    wn_grid_destroy(grid);
}

static void door_counts_from_the_next_look(void **state) {
    (void)state;
    test_camera who;
    wn_grid *grid = grid_from(".#.#.");
    assert_ok(wn_grid_look(grid, look_down_from(&who, 0.5f, 0.5f, 0.5f), 0));
    assert_ok(wn_grid_set_cell(grid, 1, 0, 0));
    assert_seen(grid, "oo...");
    assert_ok(wn_grid_look(grid, &who.camera, 0));
    assert_seen(grid, "oooo.");
    assert_ok(wn_grid_set_cell(grid, 0, 0, WN_CELL_WALL_X));
    assert_ok(wn_grid_look(grid, &who.camera, 0));
    assert_seen(grid, "o....");
    wn_grid_destroy(grid);
}

static void eye_that_no_walls_enclose_sees_every_cell(void **state) {
    (void)state;
    const float eyes[][3] = {{-0.1f, 0.5f, 0.5f}, {4, 0.5f, 0.5f},     {0.5f, 0.5f, -1e30f},
                             {0.5f, 0.5f, 1},     {0.5f, 1.01f, 0.5f}, {0.5f, -0.01f, 0.5f},
                             {1.5f, 0.5f, 0.5f}};
    test_camera who;
    wn_grid *grid = grid_from(".#..");
    for (size_t i = 0; i < sizeof eyes / sizeof *eyes; i++) {
        assert_ok(wn_grid_look(grid, look_down_from(&who, 0.5f, 0.5f, 0.5f), 0));
        assert_seen(grid, "oo..");
        assert_ok(wn_grid_look(grid, look_down_from(&who, eyes[i][0], eyes[i][1], eyes[i][2]), 0));
        assert_seen(grid, "oooo.");
    }
    wn_grid_destroy(grid);
}

static void orthographic_camera_sees_every_cell(void **state) {
    (void)state;
    test_camera who;
    wn_grid *grid = grid_from(".#..");
    look_down_from(&who, 0.5f, 0.5f, 0.5f);
    glm_ortho(-1, 1, -1, 1, 0, 1, who.projection);
    assert_ok(wn_grid_look(grid, &who.camera, 0));
    assert_seen(grid, "oooo");
    wn_grid_destroy(grid);
}

static void level_is_placed_by_origin_and_cell_size(void **state) {
    (void)state;
    const uint8_t cells[] = {0, WN_CELL_SOLID, 0, WN_CELL_SOLID, 0};
    wn_grid_desc desc = {sizeof desc, .cells = cells,           .width = 5,
                         .depth = 1,  .origin = {1e6f, 20, -7}, .cell_size = 3};
    test_camera who;
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    assert_ok(wn_grid_look(grid, look_down_from(&who, 1e6f + 8.875f, 22.9f, -5), 0));
    assert_seen(grid, ".ooo.");
    assert_ok(wn_grid_look(grid, look_down_from(&who, 1e6f + 8.875f, 23.1f, -5), 0));
    assert_seen(grid, "ooooo");
    wn_grid_destroy(grid);
}

static void sight_runs_the_longest_level_past_the_far_plane(void **state) {
    (void)state;
    wn_grid_desc desc = {sizeof desc, .width = 16384, .depth = 3};
    test_camera who;
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    assert_ok(wn_grid_look(grid, look_along(&who, (vec3){1.5f, 0.5f, 1.5f}, GLM_XUP), 0));
    assert_true(wn_grid_sees(grid, 16383, 2));
    assert_false(wn_grid_sees(grid, 0, 1));
    wn_grid_destroy(grid);
}

int run_worked_cases(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cell_is_seen_before_the_first_look),
        cmocka_unit_test(solid_cell_is_seen_and_hides_what_is_behind),
        cmocka_unit_test(thin_wall_blocks_from_both_sides),
        cmocka_unit_test(eye_on_a_thin_wall_sees_both_sides),
        cmocka_unit_test(corners_that_touch_block_sight),
        cmocka_unit_test(no_gap_is_too_narrow),
        cmocka_unit_test(spread_ignores_walls_and_diagonals),
        cmocka_unit_test(sight_keeps_to_the_frustum),
        cmocka_unit_test(door_counts_from_the_next_look),
        cmocka_unit_test(eye_that_no_walls_enclose_sees_every_cell),
        cmocka_unit_test(orthographic_camera_sees_every_cell),
        cmocka_unit_test(level_is_placed_by_origin_and_cell_size),
        cmocka_unit_test(sight_runs_the_longest_level_past_the_far_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Bad arguments and refused memory: a clear message, and nothing changed or leaked. */
#include "grid/looking.h"

#include <stdlib.h>

#define assert_desc_fails(field, value, result, words)                                             \
    do {                                                                                           \
        wn_grid_desc desc = {sizeof desc, .width = 2, .depth = 2};                                 \
        desc.field = (value);                                                                      \
        assert_create_fails(&desc, result, words);                                                 \
    } while (0)

static void assert_create_fails(const wn_grid_desc *desc, wn_result result, const char *words) {
    wn_grid *grid = NULL;
    assert_fails(wn_grid_create(desc, &grid), result, words);
    assert_null(grid);
}

static void create_names_the_bad_field(void **state) {
    (void)state;
    const uint8_t cells[] = {0, 0, 8, 0};
    assert_desc_fails(struct_size, 0, WN_ERROR_ARGUMENT, "struct_size");
    assert_desc_fails(width, 0, WN_ERROR_ARGUMENT, "wn_grid_create: desc->width is 0");
    assert_desc_fails(depth, 0, WN_ERROR_ARGUMENT, "depth");
    assert_desc_fails(width, 16385, WN_ERROR_LIMIT, "width (16385) is above 16384");
    assert_desc_fails(depth, UINT32_MAX, WN_ERROR_LIMIT, "depth");
    assert_desc_fails(origin[2], INFINITY, WN_ERROR_ARGUMENT, "origin");
    assert_desc_fails(cell_size, -1, WN_ERROR_ARGUMENT, "cell_size");
    assert_desc_fails(cell_size, NAN, WN_ERROR_ARGUMENT, "cell_size");
    assert_desc_fails(wall_height, INFINITY, WN_ERROR_ARGUMENT, "wall_height");
    assert_desc_fails(reserved, 1, WN_ERROR_ARGUMENT, "reserved");
    assert_desc_fails(cells, cells, WN_ERROR_ARGUMENT, "cells[2] (x 0, z 1) has unknown bits");
    assert_create_fails(NULL, WN_ERROR_ARGUMENT, "desc is NULL");

    const wn_grid_desc good = {sizeof good, .width = 2, .depth = 2};
    assert_fails(wn_grid_create(&good, NULL), WN_ERROR_ARGUMENT, "grid is NULL");
    wn_grid_destroy(NULL);
}

static void refused_cell_changes_nothing(void **state) {
    (void)state;
    test_camera who;
    wn_grid *grid = grid_from("... ...");
    assert_fails(wn_grid_set_cell(NULL, 0, 0, 0), WN_ERROR_ARGUMENT, "grid is NULL");
    assert_fails(wn_grid_set_cell(grid, 3, 0, WN_CELL_SOLID), WN_ERROR_ARGUMENT, "x (3)");
    assert_fails(wn_grid_set_cell(grid, 0, 2, WN_CELL_SOLID), WN_ERROR_ARGUMENT, "z (2)");
    assert_fails(wn_grid_set_cell(grid, 1, 0, 0x81), WN_ERROR_ARGUMENT, "cell has unknown bits");
    assert_ok(wn_grid_look(grid, look_down_from(&who, 0.5f, 0.5f, 0.5f), 0));
    assert_seen(grid, "ooo ooo");
    wn_grid_destroy(grid);
}

static void refused_camera_keeps_the_last_look(void **state) {
    (void)state;
    test_camera who;
    wn_grid *grid = grid_from(".#.");
    assert_ok(wn_grid_look(grid, look_down_from(&who, 0.5f, 0.5f, 0.5f), 0));
    assert_fails(wn_grid_look(NULL, &who.camera, 0), WN_ERROR_ARGUMENT, "grid is NULL");
    assert_fails(wn_grid_look(grid, NULL, 0), WN_ERROR_ARGUMENT, "wn_grid_look: camera is NULL");
    assert_fails(wn_grid_look(grid, look_down_from(&who, NAN, 0, 0), 0), WN_ERROR_ARGUMENT, "view");
    look_down_from(&who, 2.5f, 0.5f, 0.5f);
    who.camera.projection = NULL;
    assert_fails(wn_grid_look(grid, &who.camera, 0), WN_ERROR_ARGUMENT, "projection");
    assert_seen(grid, "oo.");
    wn_grid_destroy(grid);
}

typedef struct quota {
    int grants;
    size_t bytes;
} quota;

static void *limited_resize(void *user, void *block, size_t old_size, size_t new_size) {
    quota *memory = user;
    if (new_size > 0 && memory->grants-- <= 0)
        return NULL;
    memory->bytes += new_size - old_size;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static void each_allocation_of_create_may_fail(void **state) {
    (void)state;
    quota memory = {0};
    wn_grid_desc desc = {sizeof desc, {limited_resize, &memory}, .width = 40, .depth = 40};
    wn_grid *grid = NULL;
    int grants = 0;
    for (; !grid; grants++) {
        assert_int_equal(memory.bytes, 0);
        memory.grants = grants;
        wn_result result = wn_grid_create(&desc, &grid);
        assert_int_equal(result, grid ? WN_OK : WN_ERROR_MEMORY);
    }
    assert_true(grants > 1);

    test_camera who;
    assert_ok(wn_grid_look(grid, look_down_from(&who, 0.5f, 0.5f, 0.5f), 3));
    wn_grid_destroy(grid);
    assert_int_equal(memory.bytes, 0);
}

/* Walls that are seen almost edge-on cut the view of a long corridor into many narrow beams. */
static void look_that_runs_out_of_memory_keeps_the_last(void **state) {
    (void)state;
    enum { LENGTH = 400 };
    quota memory = {.grants = 100};
    wn_grid_desc desc = {sizeof desc, {limited_resize, &memory}, .width = LENGTH, .depth = 2};
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));
    for (uint32_t x = 0; x < LENGTH; x += 2)
        assert_ok(wn_grid_set_cell(grid, x, 0, WN_CELL_WALL_Z));

    test_camera who;
    vec3 eye = {1.5f, 0.5f, 0.1f};
    assert_ok(wn_grid_look(grid, look_along(&who, eye, (vec3){-1, 0, 0}), 0));
    memory.grants = 0;
    assert_fails(wn_grid_look(grid, look_along(&who, eye, GLM_XUP), 0), WN_ERROR_MEMORY, "bytes");
    assert_seen(grid, "oo..");
    assert_ok(wn_grid_look(grid, look_along(&who, eye, (vec3){-1, 0, 0}), 0));
    assert_seen(grid, "oo..");

    memory.grants = 100;
    assert_ok(wn_grid_look(grid, look_along(&who, eye, GLM_XUP), 0));
    assert_seen(grid, ".ooo");
    wn_grid_destroy(grid);
    assert_int_equal(memory.bytes, 0);
}

int run_argument_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(create_names_the_bad_field),
        cmocka_unit_test(refused_cell_changes_nothing),
        cmocka_unit_test(refused_camera_keeps_the_last_look),
        cmocka_unit_test(each_allocation_of_create_may_fail),
        cmocka_unit_test(look_that_runs_out_of_memory_keeps_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

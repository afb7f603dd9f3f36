/* The maze's plan: .map files, the generator, and walking. None of it needs OpenGL. */
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/noise.h"
#include "scenes/maze/models.h"
#include "scenes/maze/walk.h"

#define HEADER "type octile\nheight 2\nwidth 4\nmap\n"

static maze_level parsed(const char *text) {
    maze_level level;
    demo_error error;
    if (!maze_level_parse(&level, text, strlen(text), "test.map", &error)) {
        fail_msg("%s", error.text);
    }
    return level;
}

static void map_reads_alike_however_it_was_saved(void **state) {
    (void)state;
    const char *const texts[] = {
        HEADER ".G@O\nTWS.\n",
        HEADER ".G@O\nTWS.",
        "type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.G@O\r\nTWS.\r\n\x1a",
        "type octile\rheight 2\rwidth 4\rmap\r.G@O\rTWS.\r",
        "TYPE OCTILE\nHeight 2\nWIDTH 4\nMap\n.g@o\ntws.\n",
        "\n\ntype octile \n\n  width\t4 \nheight  02\t\nmap \n\n.G@O  \n \n\tTWS.\t\n\n\n",
        "height 2\nwidth 4\nmap\n.G@O\nTWS.\n",
    };
    const uint8_t cells[] = {0, 0, 1, 1, 1, 1, 0, 0};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        maze_level level = parsed(texts[i]);
        assert_int_equal(level.width, 4);
        assert_int_equal(level.depth, 2);
        assert_int_equal(level.open_cells, 4);
        assert_memory_equal(level.cells, cells, sizeof cells);
        maze_level_free(&level);
    }
}

static void bad_map_is_refused_with_its_line_and_cause(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "test.map: not a MovingAI map"},
        {"version 1\n", "test.map:1: not a MovingAI map"},
        {"height 2\nmap\n", ":2: the header gives no width"},
        {"height 2\nheight 3\n", ":2: the height is given twice"},
        {"height 0\n", "from 1 to 16384"},
        {"width -4\n", "from 1 to 16384"},
        {"width 4.5\n", "from 1 to 16384"},
        {"width 4294967300\n", "from 1 to 16384"},
        {"width 16384\nheight 16384\nmap\n", "ends after 0 of its 16384 rows"},
        {HEADER "....\r\n\r\n...\n", ":7: the row has 3 cells, but the width is 4"},
        {HEADER ".....\n....\n", ":5: the row has 5 cells"},
        {HEADER "....\n..x.\n", ":6: cell 3 is 'x'"},
        {HEADER "....\n.\xc2\xb7.\n", ":6: cell 2 is byte 0xc2"},
        {HEADER "....\n....\n....\n", ":7: there are more rows"},
        {HEADER "@@@@\n@@@@\n", "no open cell"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        maze_level level;
        demo_error error;
        assert_false(
            maze_level_parse(&level, cases[i][0], strlen(cases[i][0]), "test.map", &error));
        assert_null(level.cells);
        if (!strstr(error.text, cases[i][1])) {
            fail_msg("\"%s\" lacks \"%s\"", error.text, cases[i][1]);
        }
    }
}

static void sample_maps_have_their_known_sizes(void **state) {
    (void)state;
    const struct {
        const char *name;
        uint32_t width, depth, open_cells;
    } samples[] = {{"maze-128-128-2", 128, 128, 10858},
                   {"room-64-64-8", 64, 64, 3232},
                   {"Berlin_1_256", 256, 256, 47540},
                   {"warehouse-10-20-10-2-1", 161, 63, 5699}};
    const char *folder = getenv("WINNOW_SAMPLE_FILES");
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/maps/%s.map", folder ? folder : ".", samples[i].name);
        FILE *file = fopen(path, "rb");
        if (!file) {
            skip();
            return;
        }
        fclose(file);
        maze_level level;
        demo_error error;
        assert_true(maze_level_load(&level, path, &error));
        assert_int_equal(level.width, samples[i].width);
        assert_int_equal(level.depth, samples[i].depth);
        assert_int_equal(level.open_cells, samples[i].open_cells);
        maze_level_free(&level);
    }
}

static uint32_t fill_from(maze_level *level, maze_cell cell) {
    if (!maze_is_open(level, cell)) {
        return 0;
    }
    level->cells[maze_index(level, cell)] = WN_CELL_SOLID;
    uint32_t filled = 1;
    for (uint32_t side = 0; side < 4; side++) {
        filled += fill_from(level, maze_step(cell, side));
    }
    return filled;
}

static void every_cell_of_a_new_maze_can_be_reached(void **state) {
    (void)state;
    for (uint32_t side = 16; side < 48; side++) {
        maze_level level;
        demo_error error;
        assert_true(maze_level_generate(&level, side, side, &error));
        assert_true(level.open_cells > side * side / 3);
        assert_int_equal(fill_from(&level, (maze_cell){1, 1}), level.open_cells);
        maze_level_free(&level);
    }
}

static void assert_clear_of_walls(const maze_level *level, const float position[3], float gap) {
    for (int i = 0; i < 4; i++) {
        const float corner[3] = {position[0] + (i % 2 ? gap : -gap), 0,
                                 position[2] + (i / 2 ? gap : -gap)};
        assert_true(maze_is_open(level, maze_cell_at(corner)));
    }
}

static void assert_tour_is_smooth_and_clear(const maze_level *level, demo_route *tour) {
    demo_error error;
    assert_true(maze_plan_tour(level, tour, &error));
    demo_camera last = {0};
    demo_route_follow(tour, 0, &last);
    for (uint32_t step = 1; step < 50 * (tour->count + 2); step++) {
        demo_camera camera = {0};
        demo_route_follow(tour, step / 50.0, &camera);
        assert_clear_of_walls(level, camera.position, 0.9f);
        assert_true(glm_vec3_distance(camera.position, last.position) < 0.07f);
        assert_true(glm_vec3_distance(camera.forward, last.forward) < 0.07f);
        last = camera;
    }
}

static void tour_keeps_to_the_largest_region(void **state) {
    (void)state;
    demo_route tour;
    demo_error error;
    maze_level level = parsed("height 3\nwidth 5\nmap\n.@@@.\n.@.@@\n..@@@\n");
    assert_tour_is_smooth_and_clear(&level, &tour);
    assert_true(tour.count >= 4);
    maze_level_free(&level);

    level = parsed("height 1\nwidth 1\nmap\n.\n");
    assert_tour_is_smooth_and_clear(&level, &tour);
    maze_level_free(&level);

    assert_true(maze_level_generate(&level, 257, 1, &error));
    assert_tour_is_smooth_and_clear(&level, &tour);
    assert_int_equal(tour.count, 2 * MAZE_TOUR_STEPS);
    maze_level_free(&level);
}

static void walker_slides_along_walls_and_never_enters_one(void **state) {
    (void)state;
    maze_level level = parsed("height 3\nwidth 4\nmap\n....\n.@.@\n..@.\n");
    vec3 position = {1.5f, 0, 1.5f};
    maze_slide(&level, position, (vec3){8, 0, -8}, 0.45f);
    assert_float_equal(position[0], 9.5f, 1e-3f);
    assert_float_equal(position[2], 0.45f, 1e-3f);

    demo_random random = {1};
    for (int i = 0; i < 2000; i++) {
        vec3 motion = {0};
        motion[0] = demo_random_between(&random, -4, 4);
        motion[2] = demo_random_between(&random, -4, 4);
        maze_slide(&level, position, motion, 0.45f);
        assert_clear_of_walls(&level, position, 0.3f);
        assert_false(position[0] > 9 && position[2] > 6); /* walled off by corners that touch */
    }
    maze_level_free(&level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_reads_alike_however_it_was_saved),
        cmocka_unit_test(bad_map_is_refused_with_its_line_and_cause),
        cmocka_unit_test(sample_maps_have_their_known_sizes),
        cmocka_unit_test(every_cell_of_a_new_maze_can_be_reached),
        cmocka_unit_test(tour_keeps_to_the_largest_region),
        cmocka_unit_test(walker_slides_along_walls_and_never_enters_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

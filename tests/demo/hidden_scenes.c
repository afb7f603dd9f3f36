/* The city and the maze: what they cull never shows. */
#include "demo/test_app.h"

#include <string.h>

#include "scenes/scenes.h"

static void assert_not_blank(const picture *image) {
    picture plain;
    for (int i = 0; i < TEST_APP_WIDTH * TEST_APP_HEIGHT; i++) {
        memcpy(plain.rgb[i / TEST_APP_WIDTH][i % TEST_APP_WIDTH], image->rgb[0][0], 3);
    }
    assert_true(pixels_differing(image, &plain) > TEST_APP_WIDTH * TEST_APP_HEIGHT / 2);
}

/* Plays the scene with and without a switch, with a cut half-way. Returns the share still listed
 * at the end. */
static double share_listed_with(const char *scene, uint32_t objects, const char *technique) {
    demo_app *apps[2];
    for (int i = 0; i < 2; i++) {
        apps[i] = test_app_open(demo_find_scene(scene), (demo_settings){.objects = objects});
        demo_app_switch(apps[i], "occlusion", false);
        demo_app_switch(apps[i], "grid", false);
    }
    assert_true(demo_app_switch(apps[0], technique, true));

    for (int frame = 0; frame < 10; frame++) {
        picture pictures[2];
        for (int i = 0; i < 2; i++) {
            const double time = 0.15 * frame + (frame < 5 ? 0 : 17);
            assert_done(apps[i], demo_app_frame(apps[i], time, NULL));
            pictures[i] = test_app_picture(apps[i]);
        }
        assert_not_blank(&pictures[0]);
        assert_int_equal(pixels_differing(&pictures[0], &pictures[1]), 0);
    }
    const double share = (double)test_app_stats(apps[0]).listed / test_app_stats(apps[1]).listed;
    test_app_close(apps[0]);
    test_app_close(apps[1]);
    return share;
}

static void occlusion_changes_no_pixel_of_the_city(void **state) {
    (void)state;
    assert_true(share_listed_with("city", 20000, "occlusion") < 0.6);
}

static void grid_changes_no_pixel_of_the_maze(void **state) {
    (void)state;
    assert_true(share_listed_with("maze", 10000, "grid") < 0.3);
}

static void city_has_as_many_objects_as_were_asked_for(void **state) {
    (void)state;
    const uint32_t counts[] = {1, 1500, 12345};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        demo_app *app =
            test_app_open(demo_find_scene("city"), (demo_settings){.objects = counts[i]});
        uint32_t next_index = 0;
        assert_ok(wn_objects_reserve(app->scene, 1, &next_index));
        assert_int_equal(next_index, counts[i]);
        test_app_close(app);
    }
}

static int brightness_of_half(const picture *image, int half) {
    int sum = 0;
    for (int y = 0; y < TEST_APP_HEIGHT; y++) {
        for (int x = 0; x < TEST_APP_WIDTH / 2; x++) {
            const uint8_t *pixel = image->rgb[y][half * TEST_APP_WIDTH / 2 + x];
            sum += pixel[0] + pixel[1];
        }
    }
    return sum;
}

static picture city_at(demo_app *app, double time) {
    assert_done(app, demo_app_frame(app, time, NULL));
    return test_app_picture(app);
}

static int brightness_of(const picture *image) {
    return brightness_of_half(image, 0) + brightness_of_half(image, 1);
}

static void city_by_night_is_lit_by_its_lights_and_day_returns_as_it_was(void **state) {
    (void)state;
    demo_app *app = test_app_open(demo_find_scene("city"), (demo_settings){.objects = 12000});
    static const char *const unneeded[] = {"shadows", "fade", "hysteresis"};
    for (int i = 0; i < 3; i++) {
        demo_app_switch(app, unneeded[i], false);
    }
    const picture day = city_at(app, 3);
    assert_int_equal((int)test_app_figure(app, "lights"), 0);

    picture nights[2];
    for (int round = 0; round < 2; round++) {
        assert_true(demo_app_switch(app, "night", true));
        nights[round] = city_at(app, 3);
        /* 6 x 6 blocks of 12 lamps and 16 shops; 20 lanes of 6 cars, each with three lights. */
        const double in_view = test_app_figure(app, "lights_in_view");
        assert_int_equal((int)test_app_figure(app, "lights"), 36 * 28 + 120 * 3);
        assert_true(in_view > 100 && in_view < 1200);
        assert_int_equal(app->objects, 12000 + 36 * 12 + 120);

        app->lights.struct_size = 0;
        const picture unlit = city_at(app, 3);
        assert_true(brightness_of(&nights[round]) < brightness_of(&day));
        assert_true(brightness_of(&unlit) < 0.7 * brightness_of(&nights[round]));

        demo_app_switch(app, "night", false);
        const picture next_day = city_at(app, 3);
        assert_int_equal(pixels_differing(&day, &next_day), 0);
        assert_int_equal(app->objects, 12000);
    }
    assert_int_equal(pixels_differing(&nights[0], &nights[1]), 0);
    test_app_close(app);
}

static void maze_keys_change_what_they_name(void **state) {
    (void)state;
    demo_app *app = test_app_open(demo_find_scene("maze"), (demo_settings){.objects = 10000});
    assert_done(app, demo_app_frame(app, 0, NULL));
    const picture shadowed = test_app_picture(app);
    demo_app_switch(app, "shadows", false);
    assert_done(app, demo_app_frame(app, 0, NULL));
    const picture unshadowed = test_app_picture(app);
    assert_true(pixels_differing(&shadowed, &unshadowed) > 200);

    const double first_open_cells = test_app_figure(app, "open_cells");
    test_app_play(app, 1, 'N');
    assert_true(test_app_figure(app, "open_cells") != first_open_cells);

    /* Overdraw rises from blue through green and yellow to red. */
    test_app_play(app, 1, 'C');
    const picture halves = test_app_picture(app);
    assert_true(brightness_of_half(&halves, 1) > brightness_of_half(&halves, 0));
    test_app_close(app);
}

static void map_takes_the_place_of_the_maze(void **state) {
    (void)state;
    const char text[] = "TYPE octile\r\nheight 2\r\nwidth 3\r\nmap\r\n... \r\n@T.\r\n\r\n";
    scratch_write("small.map", text);

    demo_app *app = test_app_open(demo_find_scene("maze"), (demo_settings){.map = "small.map"});
    demo_app_switch(app, "overlay", true);
    test_app_play(app, 2, 0);
    const picture image = test_app_picture(app);
    assert_not_blank(&image);
    assert_int_equal((int)test_app_figure(app, "open_cells"), 4);

    /* Walking east along the top row ends a body's width from the map's edge. */
    demo_app_switch(app, "flight", false);
    demo_camera_look_at(&app->camera, (vec3){7, 1.7f, 1.5f}, (vec3){9, 1.7f, 1.5f});
    for (int step = 0; step < 3; step++) {
        test_app_play(app, 1, 'W');
    }
    assert_float_equal(app->camera.position[0], 8.55f, 1e-3f);
    test_app_close(app);
}

int run_hidden_scene_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occlusion_changes_no_pixel_of_the_city),
        cmocka_unit_test(grid_changes_no_pixel_of_the_maze),
        cmocka_unit_test(city_has_as_many_objects_as_were_asked_for),
        cmocka_unit_test(city_by_night_is_lit_by_its_lights_and_day_returns_as_it_was),
        cmocka_unit_test(maze_keys_change_what_they_name),
        cmocka_unit_test(map_takes_the_place_of_the_maze),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "demo/test_app.h"

#include <stdlib.h>
#include <string.h>

#include "common/files.h"
#include "scenes/battle/land.h"
#include "scenes/scenes.h"

enum { OBJECTS = 100003, RED = 0, BLUE = 2 };

/* Making the land takes a while, so these tests share one battle, and each places the camera. */
static demo_app *app;

static int open_battle(void **state) {
    allow_left_state(state);
    app = test_app_open(&demo_battle_scene, (demo_settings){.objects = OBJECTS});
    app->lod_scale = 1;
    test_app_play(app, 1, 0);
    demo_app_switch(app, "flight", false);
    return 0;
}

static int close_battle(void **state) {
    (void)state;
    demo_app_destroy(app);
    return 0;
}

static void look(vec3 position, vec3 target, int frames) {
    demo_camera_look_at(&app->camera, position, target);
    test_app_play(app, frames, 0);
}

static uint32_t last_red_pixel(void) {
    picture image = test_app_picture(app);
    uint32_t at = TEST_APP_WIDTH * TEST_APP_HEIGHT - 1;
    while (at > 0 && image.rgb[at / TEST_APP_WIDTH][at % TEST_APP_WIDTH][RED] <=
                         2 * image.rgb[at / TEST_APP_WIDTH][at % TEST_APP_WIDTH][1])
        at--;
    return at;
}

static void both_armies_show_under_the_sky(void **state) {
    (void)state;
    look((vec3){0, 90, 420}, (vec3){0, 20, 0}, 3);
    picture image = test_app_picture(app);
    assert_int_equal(test_app_figure(app, "objects"), OBJECTS);
    assert_int_equal(test_app_figure(app, "units"), OBJECTS / 5);
    assert_true(pixels_mostly(&image, RED) > 20);
    assert_true(image.rgb[0][0][BLUE] > 170 && image.rgb[TEST_APP_HEIGHT - 1][0][BLUE] < 110);
}

/* Otherwise five million trees would each have an animation state, and exceed a storage binding. */
static void the_soldiers_have_the_first_indices(void **state) {
    (void)state;
    wn_pick pick = {.struct_size = sizeof pick};
    look((vec3){-10, 35, 10}, (vec3){-6, 12, 0}, 2);
    uint32_t at = last_red_pixel();
    assert_ok(wn_renderer_pick(app->renderer, at % TEST_APP_WIDTH,
                               TEST_APP_HEIGHT - 1 - at / TEST_APP_WIDTH));
    assert_done(app, demo_app_draw_still(app));
    assert_ok(wn_renderer_read_pick(app->renderer, true, &pick));
    assert_true(pick.object.generation != 0 && pick.object.index < OBJECTS / 4);
}

/* Of whole frames in which units die and are replaced, with the camera high enough for icons. */
static uint64_t bytes_across_the_bus(demo_app *battle) {
    test_app_play(battle, 1, 0);
    demo_app_switch(battle, "flight", false);
    demo_camera_look_at(&battle->camera, (vec3){0, 400, 420}, (vec3){0, 20, 0});
    test_app_play(battle, 6, 0);
    double fallen = test_app_figure(battle, "fallen");
    strict_take_counts(fixture_strict());
    strict_take_host_counts(fixture_strict());
    test_app_play(battle, 2, 0);
    strict_counts library = strict_take_counts(fixture_strict());
    strict_counts host = strict_take_host_counts(fixture_strict());
    assert_true(test_app_figure(battle, "fallen") > fallen);
    return library.bytes_uploaded + library.bytes_read + host.bytes_uploaded + host.bytes_read;
}

static void no_unit_data_crosses_the_bus(void **state) {
    (void)state;
    demo_app *larger =
        test_app_open(&demo_battle_scene, (demo_settings){.objects = OBJECTS, .moving_share = 0.9});
    uint64_t with_90000 = bytes_across_the_bus(larger);
    test_app_close(larger);
    uint64_t with_20000 = bytes_across_the_bus(app);
    /* One bit for each further unit, in each of the two frames, would be 17,500 bytes. */
    assert_in_range(with_90000, with_20000 - 8000, with_20000 + 8000);
}

static void battle_runs_at_up_to_16_times_and_can_pause(void **state) {
    (void)state;
    for (int press = 0; press < 5; press++)
        test_app_play(app, 1, '=');
    double seconds = test_app_figure(app, "battle_seconds");
    test_app_play(app, 1, 0);
    assert_true(fabs(test_app_figure(app, "battle_seconds") - seconds - 16 * 0.25) < 0.01);
    assert_true(test_app_figure(app, "replaced") > 0);

    for (int press = 0; press < 5; press++)
        test_app_play(app, 1, '-');
    seconds = test_app_figure(app, "battle_seconds");
    test_app_play(app, 1, 0);
    assert_true(test_app_figure(app, "battle_seconds") == seconds);
    test_app_play(app, 1, '=');
}

static uint64_t programs_compiled(const demo_app *battle) {
    wn_context_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_context_read_stats(battle->context, &stats));
    return stats.programs_compiled;
}

static void after_compiling_ahead_neither_the_flight_nor_a_budget_compiles(void **state) {
    (void)state;
    demo_app *battle = test_app_open(&demo_battle_scene, (demo_settings){.objects = 20000});
    test_app_play(battle, 1, 0);
    assert_done(battle, demo_app_compile(battle));
    uint64_t compiled = programs_compiled(battle);
    for (int leg = 0; leg < 10; leg++) {
        battle->time += demo_battle_scene.flight_seconds / 10;
        test_app_play(battle, 2, leg == 7 ? 'T' : 0);
    }
    assert_int_equal(programs_compiled(battle), compiled);
    test_app_close(battle);
}

static int pixels_of_icons(vec3 position) {
    test_app_play(app, 1, '-');
    look(position, (vec3){0, 20, 0}, 10);
    picture with = test_app_picture(app);
    test_app_play(app, 1, 'I');
    picture without = test_app_picture(app);
    test_app_play(app, 1, 'I');
    test_app_play(app, 1, '=');
    return pixels_differing(&with, &without);
}

static void icons_appear_as_the_camera_rises(void **state) {
    (void)state;
    assert_true(pixels_of_icons((vec3){0, 120, 150}) < 10);
    assert_true(pixels_of_icons((vec3){0, 500, 150}) > 500);
}

static void events_start_mills_in_view_and_beacons_nearby(void **state) {
    (void)state;
    look((vec3){0, 3000, 0}, (vec3){0, 4000, 1}, 3);
    assert_int_equal(test_app_figure(app, "mills_turning"), 0);
    assert_int_equal(test_app_figure(app, "beacons_burning"), 0);
    look((vec3){0, 3000, 0}, (vec3){0, 0, 1}, 3);
    assert_true(test_app_figure(app, "mills_turning") > 4);
    assert_int_equal(test_app_figure(app, "beacons_burning"), 0);
    look((vec3){0, 100, 600}, (vec3){0, 4000, 600}, 3);
    assert_int_equal(test_app_figure(app, "mills_turning"), 0);
    assert_true(test_app_figure(app, "beacons_burning") > 0);
}

static int pixels_that_move(vec3 position, vec3 target) {
    look(position, target, 5);
    picture before = test_app_picture(app);
    test_app_play(app, 5, 0);
    picture after = test_app_picture(app);
    return pixels_differing(&before, &after);
}

/* Both views are steep, to leave out the mills and the beacons. */
static void the_wind_moves_the_woods_and_a_pause_stops_it_with_the_soldiers(void **state) {
    (void)state;
    vec3 over_woods[] = {{-50, 70, 861}, {-50, 10, 860}};
    vec3 over_front[] = {{0, 35, 10}, {4, 12, 0}};
    app->lod_scale = 3;
    assert_true(pixels_that_move(over_woods[0], over_woods[1]) > 50);
    app->lod_scale = 1;
    test_app_play(app, 1, '-');
    assert_int_equal(pixels_that_move(over_front[0], over_front[1]), 0);
    app->lod_scale = 3;
    assert_int_equal(pixels_that_move(over_woods[0], over_woods[1]), 0);
    app->lod_scale = 1;
    test_app_play(app, 1, '=');
}

static void low_detail_has_shorter_shadows_at_eye_level(void **state) {
    (void)state;
    look((vec3){0, 90, 420}, (vec3){0, 20, 0}, 1);
    float from_above = app->sun.shadow_distance;
    look((vec3){0, 0, 90}, (vec3){20, 0, 70}, 1); /* it is lifted to 2 m above the ground */
    assert_in_range(app->sun.shadow_distance, 20, from_above / 2);
}

static void click(uint32_t x, uint32_t y) {
    demo_input input = {.pressed[DEMO_MOUSE_LEFT] = true, .mouse = {(float)x, (float)y}};
    assert_done(app, demo_app_frame(app, app->time + 0.25, &input));
    strict_end_frame(fixture_strict());
    test_app_stats(app); /* waits, so that the pick is ready */
    test_app_play(app, 2, 0);
}

static void a_click_outlines_a_unit_even_in_a_pause(void **state) {
    (void)state;
    test_app_play(app, 1, '-');
    look((vec3){-10, 35, 10}, (vec3){-6, 12, 0}, 5);
    picture plain = test_app_picture(app);
    uint32_t at = last_red_pixel();
    click(at % TEST_APP_WIDTH, at / TEST_APP_WIDTH);
    picture outlined = test_app_picture(app);
    assert_in_range(pixels_differing(&plain, &outlined), 10, 1500);
    click(TEST_APP_WIDTH, 0);
    picture cleared = test_app_picture(app);
    assert_int_equal(pixels_differing(&plain, &cleared), 0);
    test_app_play(app, 1, '=');
}

/* Three columns by two rows of 16-bit grey: 1000, 1001, 1004 in each. At 8 bits they are
 * one shade. */
static const uint8_t FINE_RAMP[] = {
    0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0x00, 0x00, 0x0d, 0x49, 0x48, 0x44,
    0x52, 0x00, 0x00, 0x00, 0x03, 0x00, 0x00, 0x00, 0x02, 0x10, 0x00, 0x00, 0x00, 0x00, 0xe8,
    0x8f, 0xe5, 0x85, 0x00, 0x00, 0x00, 0x12, 0x49, 0x44, 0x41, 0x54, 0x78, 0x9c, 0x63, 0x60,
    0x7e, 0xc1, 0xfc, 0x92, 0xf9, 0x0d, 0x03, 0x84, 0x02, 0x00, 0x24, 0x1e, 0x05, 0x8d, 0x2d,
    0x05, 0x51, 0x11, 0x00, 0x00, 0x00, 0x00, 0x49, 0x45, 0x4e, 0x44, 0xae, 0x42, 0x60, 0x82};

static void heightmap_keeps_16_bits_and_its_proportions(void **state) {
    (void)state;
    battle_land land = {0};
    assert_done(app, demo_write_file("ramp.png", FINE_RAMP, sizeof FINE_RAMP, &app->error));
    assert_done(app, land_load(&land, "ramp.png", &app->error));
    assert_float_equal(land_height(&land, 0, 0), -10 + 430 * 0.25, 1);
    assert_float_equal(land_height(&land, 2440, 1100), 420, 1);
    assert_float_equal(land_height(&land, 2440, 1500), LAND_LOWEST, 0.1);
    free(land.heights);
}

static void heightmap_has_its_top_to_the_north(void **state) {
    (void)state;
    const uint8_t white_over_black[] = {255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 0, 0};
    battle_land land = {0};
    assert_done(app, demo_write_png("MAP.PNG", white_over_black, 2, 2, &app->error));
    assert_done(app, land_load(&land, "MAP.PNG", &app->error));
    assert_float_equal(land_height(&land, 0, -1220), -10 + 430 * 0.75, 1);
    free(land.heights);

    assert_done(app, demo_write_png("thin.png", white_over_black, 4, 1, &app->error));
    assert_false(land_load(&land, "thin.png", &app->error));
    assert_non_null(strstr(app->error.text, "4x1 pixels"));
    assert_done(app, demo_write_file("cut.png", FINE_RAMP, 50, &app->error));
    assert_false(land_load(&land, "cut.png", &app->error));
    assert_non_null(strstr(app->error.text, "cut.png is damaged"));
}

/* A hill of 2,000 m, in tenths of a metre as Terrain-RGB has it, and in Terrarium's 256ths. */
static void heights_packed_in_colour_give_the_land(void **state) {
    (void)state;
    enum { SIDE = 65 };
    static uint8_t rgb[SIDE * SIDE][3];
    for (int terrarium = 0; terrarium < 2; terrarium++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            double metres = 2000 * (1 - fabs(i % SIDE / 32.0 - 1));
            long packed = lround(terrarium ? (metres + 32768) * 256 : (metres + 10000) * 10);
            memcpy(
                rgb[i],
                (const uint8_t[]){(uint8_t)(packed >> 16), (uint8_t)(packed >> 8), (uint8_t)packed},
                3);
        }
        battle_land land = {0};
        assert_done(app, demo_write_png("tile.png", rgb[0], SIDE, SIDE, &app->error));
        assert_done(app, land_load(&land, "tile.png", &app->error));
        for (int x = 100; x < 2400; x += 130)
            assert_float_equal(land_height(&land, (float)x, 0), (420 - 430 * x / 2440.0), 2);
        free(land.heights);
    }
}

int run_battle_tests(void) {
    const struct CMUnitTest tests[] = {
        shared_app_test(both_armies_show_under_the_sky),
        shared_app_test(no_unit_data_crosses_the_bus),
        shared_app_test(after_compiling_ahead_neither_the_flight_nor_a_budget_compiles),
        shared_app_test(battle_runs_at_up_to_16_times_and_can_pause),
        shared_app_test(icons_appear_as_the_camera_rises),
        shared_app_test(events_start_mills_in_view_and_beacons_nearby),
        shared_app_test(the_wind_moves_the_woods_and_a_pause_stops_it_with_the_soldiers),
        shared_app_test(low_detail_has_shorter_shadows_at_eye_level),
        shared_app_test(the_soldiers_have_the_first_indices),
        shared_app_test(a_click_outlines_a_unit_even_in_a_pause),
        shared_app_test(heightmap_keeps_16_bits_and_its_proportions),
        shared_app_test(heightmap_has_its_top_to_the_north),
        shared_app_test(heights_packed_in_colour_give_the_land),
    };
    return cmocka_run_group_tests(tests, open_battle, close_battle);
}

#include "common/files.h"
#include "demo/test_app.h"
#include "scenes/planet/flight.h"
#include "scenes/planet/landscape.h"
#include "scenes/scenes.h"
#include "voxel/vox_builder.h"
#include "voxel/worlds.h"

#include <unistd.h>

/* One frame of a still camera, with the mouse in the middle of the picture. */
static picture play(demo_app *app, double time, int key) {
    demo_input input = {.mouse = {TEST_APP_WIDTH / 2.0f, TEST_APP_HEIGHT / 2.0f}};
    input.pressed[key] = key != 0;
    assert_done(app, demo_app_frame(app, time, &input));
    return test_app_picture(app);
}

static demo_app *open_scene(const char *voxels) {
    demo_app *app = test_app_open(&demo_planet_scene, (demo_settings){.voxels = voxels});
    demo_app_switch(app, "shadows", false);
    demo_app_switch(app, "occlusion", false);
    return app;
}

static void the_planet_has_oceans_land_caves_and_ores(void **state) {
    (void)state;
    enum { SIDE = 128, HEIGHT = PLANET_EXTENT - PLANET_CRUST };
    static uint16_t cells[SIDE * HEIGHT * SIDE];
    demo_planet planet = {.seed = PLANET_SEED};
    const wn_voxel_world_desc desc = {.struct_size = sizeof desc,
                                      .generator = demo_planet_generator(&planet)};
    wn_voxel_world *world;
    assert_ok(wn_voxel_world_create(&desc, &world));
    assert_ok(wn_voxel_read(world, 0, BOX(-128, PLANET_CRUST, -128, 0, PLANET_EXTENT, 0), cells));
    wn_voxel_world_destroy(world);

    int water = 0, grass = 0, ore = 0, cave = 0;
    for (int i = 0; i < SIDE * HEIGHT * SIDE; i++) {
        water += cells[i] == PLANET_WATER;
        grass += cells[i] == PLANET_GRASS;
        ore += cells[i] >= PLANET_COAL && cells[i] <= PLANET_CRYSTAL;
        cave += cells[i] == PLANET_AIR && i / SIDE % HEIGHT < 20;
    }
    assert_true(water > 1000 && grass > 1000 && ore > 1000 && cave > 1000);
}

static void the_flight_stays_above_the_ground(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed < 9; seed++) {
        for (int step = 0; step < 4 * PLANET_FLIGHT_SECONDS; step++) {
            demo_camera camera = {0};
            demo_planet_fly(&(demo_planet){.seed = seed}, step / 4.0, &camera);
            assert_true(glm_vec3_norm(camera.position) > planet_ground(camera.up, seed) + 5);
        }
    }
}

static void digging_and_building_show_and_outlast_a_save(void **state) {
    (void)state;
    demo_app *app = open_scene(NULL);
    const picture orbit = play(app, 0, 0);
    assert_true(pixels_mostly(&orbit, 2) > 300);
    const picture ground = play(app, 27, 0);
    const picture dug = play(app, 27, DEMO_MOUSE_LEFT);
    assert_in_range(pixels_differing(&ground, &dug), 10, 2000);
    play(app, 27, 'C');
    const picture built = play(app, 27, 'B');
    assert_true(pixels_differing(&built, &dug) > 10 && pixels_differing(&built, &ground) > 10);

    play(app, 27, 'J');
    const picture spoilt = play(app, 27, DEMO_MOUSE_LEFT);
    assert_true(pixels_differing(&built, &spoilt) > 5);
    const picture loaded = play(app, 27, 'R');
    /* Far chunks may differ by a level, since the first stream came from orbit. */
    assert_true(pixels_differing(&built, &loaded) < pixels_differing(&built, &spoilt) / 4);
    test_app_close(app);
    assert_int_equal(access("planet.wnw", F_OK), 0);
}

static void a_vox_file_is_framed_and_saved_beside_an_older_save(void **state) {
    (void)state;
    vox_file file;
    demo_error error;
    vox_begin(&file);
    vox_block(&file, 6, 6, 6, 216);
    vox_transform(&file, 0, "", 1, 0, "_t=5000 -300 70");
    vox_shape(&file, 1, 0, 1);
    assert_true(demo_write_file("Red cube.VOX", file.bytes, file.size, &error));
    assert_true(demo_write_file("Red cube.wnw", "older", 5, &error));

    demo_app *app = open_scene("Red cube.VOX");
    const picture imported = play(app, 0, 'J');
    assert_in_range(pixels_mostly(&imported, 0), 3000, 9000);
    test_app_close(app);

    app = open_scene("Red cube-2.wnw");
    const picture saved = play(app, 0, 0);
    assert_int_equal(pixels_differing(&imported, &saved), 0);
    test_app_close(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_planet_has_oceans_land_caves_and_ores),
        cmocka_unit_test(the_flight_stays_above_the_ground),
        cmocka_unit_test(digging_and_building_show_and_outlast_a_save),
        cmocka_unit_test(a_vox_file_is_framed_and_saved_beside_an_older_save),
    };
    void *folder;
    if (enter_scratch_folder(&folder) != 0) {
        return 1;
    }
    const int failures = cmocka_run_group_tests(tests, fixture_open, fixture_close);
    return leave_scratch_folder(&folder) | failures;
}

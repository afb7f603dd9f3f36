#include "demo/test_app.h"

/* Red cubes of 12 triangles, 5 apart along a line that runs from left to right, 20 ahead of the
 * camera, which sees those within 18.5 of the middle. */
static demo_app *open_row_of_cubes(void) {
    demo_app *app = test_app_open(&empty_scene, (demo_settings){0});
    demo_mesh cube = {0};
    wn_model model;
    demo_mesh_box(&cube, (vec3){-0.5f, 0, -0.5f}, (vec3){0.5f, 1, 0.5f}, DEMO_FACES_ALL, 0xff0000);
    assert_done(app, demo_app_model(app, &cube, (float[]){0}, 1, (wn_material){0}, &model));
    for (int i = -20; i <= 20; i++) {
        mat4 transform;
        glm_translate_make(transform, (vec3){5 * (float)i, 0, -16});
        assert_ok(wn_objects_add(app->scene, model, 1, transform[0], 0, NULL));
    }
    test_app_play(app, 2, 0);
    assert_int_equal(test_app_stats(app).listed, 7);
    return app;
}

static void moving_takes_the_camera_off_its_flight(void **state) {
    (void)state;
    demo_app *app = open_row_of_cubes();
    test_app_play(app, 2, 'W');
    assert_float_equal(app->camera.position[2], 4 - 0.25f * app->camera.speed, 1e-4);
    test_app_play(app, 1, DEMO_KEY_LEFT);
    assert_true(app->camera.forward[0] < -0.3f);
    test_app_play(app, 1, 'P');
    assert_float_equal(app->camera.position[2], 4, 0);
    test_app_close(app);
}

static void debug_camera_freezes_culling_and_pulls_back(void **state) {
    (void)state;
    demo_app *app = open_row_of_cubes();
    picture before = test_app_picture(app);
    test_app_play(app, 1, 'F');
    picture pulled_back = test_app_picture(app);
    test_app_play(app, 1, 'D');
    picture moved = test_app_picture(app);

    assert_true(pixels_mostly(&pulled_back, 0) < pixels_mostly(&before, 0) / 4);
    assert_true(pixels_differing(&pulled_back, &moved) > 20);
    assert_float_equal(app->camera.position[0], 0, 0);
    assert_int_equal(test_app_stats(app).listed, 7);
    test_app_close(app);
}

static void budget_key_halves_the_triangles_and_at_last_lifts_the_budget(void **state) {
    (void)state;
    demo_app *app = open_row_of_cubes();
    test_app_play(app, 1, 'T');
    assert_int_equal(test_app_stats(app).triangles, 3 * 12);
    assert_int_equal(test_app_stats(app).dropped, 4);
    for (int press = 0; press < 4; press++)
        test_app_play(app, 1, 'T');
    assert_int_equal(test_app_stats(app).triangles, 7 * 12);
    test_app_close(app);
}

static void level_colours_and_the_overlay_have_keys(void **state) {
    (void)state;
    demo_app *app = open_row_of_cubes();
    picture plain = test_app_picture(app);
    test_app_play(app, 1, 'L');
    picture coloured = test_app_picture(app);
    assert_int_equal(pixels_mostly(&coloured, 0), 0);
    assert_int_equal(pixels_differing(&plain, &coloured), pixels_mostly(&plain, 0));

    test_app_play(app, 3, 'H');
    picture overlaid = test_app_picture(app);
    assert_true(pixels_differing(&coloured, &overlaid) > 2000);
    test_app_play(app, 1, 'H');
    overlaid = test_app_picture(app);
    assert_int_equal(pixels_differing(&coloured, &overlaid), 0);
    test_app_close(app);
}

static void governor_lowers_the_resolution_of_an_empty_scene_and_gives_it_back(void **state) {
    (void)state;
    demo_app *app =
        test_app_open(&empty_scene, (demo_settings){.size = {640, 360}, .budget_ms = 1e-3});
    demo_draw_args args;
    test_app_play(app, 20, 'G');
    demo_app_draw_args(app, demo_app_picture(app), &args);
    assert_true(args.frame.render_scale > 0 && args.frame.render_scale < 1);
    assert_float_equal(args.prepare.lod_scale, 1, 0);
    test_app_play(app, 1, 'G');
    assert_float_equal(app->render_scale, 1, 0);

    app->render_scale = 0.5f; /* as the benchmark does, with the governor off */
    test_app_play(app, 2, 0);
    assert_float_equal(app->render_scale, 0.5f, 0);
    test_app_close(app);
}

static void flight_passes_its_waypoints_and_loops_smoothly(void **state) {
    (void)state;
    const demo_waypoint path[] = {{0, {0, 0, 0}, {0, 9, 0}},
                                  {2, {10, 0, 0}, {0, 9, 0}},
                                  {7, {10, 0, 10}, {0, 9, 0}},
                                  {10, {0, 0, 0}, {0, 9, 0}}};
    demo_camera early;
    demo_camera late;
    demo_camera_follow(&early, path, 4, 17);
    assert_true(glm_vec3_distance(early.position, (vec3){10, 0, 10}) < 1e-4f);
    demo_camera_follow(&early, path, 4, 9.99);
    demo_camera_follow(&late, path, 4, 10.01);
    assert_true(glm_vec3_distance(early.position, late.position) > 0.02f);
    glm_vec3_add(early.position, late.position, late.position);
    assert_true(glm_vec3_norm(late.position) < 2e-3f);
}

int run_app_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_takes_the_camera_off_its_flight),
        cmocka_unit_test(debug_camera_freezes_culling_and_pulls_back),
        cmocka_unit_test(budget_key_halves_the_triangles_and_at_last_lifts_the_budget),
        cmocka_unit_test(level_colours_and_the_overlay_have_keys),
        cmocka_unit_test(governor_lowers_the_resolution_of_an_empty_scene_and_gives_it_back),
        cmocka_unit_test(flight_passes_its_waypoints_and_loops_smoothly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Paths: recording one, its file, and following it. */
#include "demo/test_app.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/path_file.h"

static const char version_1[] = {
#include "path-v1.json.inc"
    0};
static const demo_path_setting town = {"level", "maps/town.glb", {1000, 0, 0}};

static void assert_near(const vec3 actual, float x, float y, float z) {
    assert_true(glm_vec3_distance((float *)actual, (vec3){x, y, z}) < 1e-4f);
}

static void path_of_version_1_gives_the_poses_between_its_own(void **state) {
    (void)state;
    demo_path path;
    demo_error error;
    demo_camera camera = {.speed = 7};
    assert_true(demo_path_parse(&path, &town, version_1, strlen(version_1), "a.json", &error));
    assert_true(demo_path_seconds(&path) == 2.5);

    demo_path_at(&path, 2.0 / 3, &camera);
    assert_near(camera.position, 4.0f / 3, 2, 10 - 8.0f / 3);
    assert_near(camera.forward, 0.5f, 0, -sqrtf(0.75f)); /* a third of a right angle */
    assert_true(camera.fov == 0.75f && camera.near_plane == 0.125f && camera.far_plane == 500);
    assert_true(camera.speed == 7 && camera.half_height == 0);

    demo_path_at(&path, 2.25, &camera); /* it turns right round, and stays level */
    assert_true(fabsf(camera.forward[2]) > 0.9999f);
    demo_path_at(&path, 2.5, &camera);
    assert_near(camera.position, 4, 3, 2);
    demo_path_at(&path, 3.5, &camera);
    assert_near(camera.position, 2, 2, 6);
    demo_path_free(&path);
}

static void damaged_path_is_refused_by_its_cause(void **state) {
    (void)state;
    static const struct {
        const char *from, *to, *cause;
    } cases[] = {
        {"winnow-path", "other", "is not a path that winnow-demo recorded"},
        {"\t1,", "2,", "of version 2, and this Winnow reads up to 1"},
        {"\"level\",", "\"maze\",", "in the scene 'maze', not in 'level'"},
        {"0.75", "43", "between 0 and pi radians"},
        {"0.125", "\"0.125\"", "\"near\" must be a number"},
        {"500", "0.1", "below \"far\""},
        {"\"vertical_fov\"", "\"fov\"", "it needs a \"vertical_fov\""},
        {"\"poses\"", "\"Poses\"", "has no \"poses\""},
        {"[2, 1004,", "[2,", "pose 2 is not a list of ten numbers"},
        {"[2, 1004,", "[2, 1e39,", "pose 2 has something that is not a number, or is too large"},
        {"[2.5,", "[1.5,", "pose 3 is earlier than the one before it"},
        {"[2.5,", "[250000,", "pose 3 is over a day after the first"},
        {"2, -1,", "2, 0,", "pose 3 has no direction"},
        {"]]", "],]", "its JSON breaks on line 9"},
        {"}", "}{}", "its JSON breaks on line 10"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[sizeof version_1 + 32];
        const char *at = strstr(version_1, cases[i].from);
        assert_non_null(at);
        (void)snprintf(text, sizeof text, "%.*s%s%s", (int)(at - version_1), version_1, cases[i].to,
                       at + strlen(cases[i].from));
        demo_path path;
        demo_error error = {""};
        assert_false(demo_path_parse(&path, &town, text, strlen(text), "a.json", &error));
        if (!strstr(error.text, cases[i].cause) || strncmp(error.text, "a.json", 6) != 0)
            fail_msg("%s", error.text);
        assert_null(path.poses);
    }
}

static void press(demo_app *app, int key) {
    test_app_play(app, 1, key);
}

static void recorded_path_is_followed_pose_for_pose(void **state) {
    (void)state;
    static const int keys[] = {'Y', 'W', DEMO_KEY_LEFT, 'W', DEMO_KEY_UP, 'E'};
    enum { COUNT = sizeof keys / sizeof *keys };
    demo_camera seen[COUNT];
    demo_app *app = test_app_open(&empty_scene, (demo_settings){0});
    scratch_write("winnow-path-1.json", "an older one");
    press(app, 0);
    press(app, 'D'); /* before the recording */
    for (int i = 0; i < COUNT; i++) {
        press(app, keys[i]);
        seen[i] = app->camera;
    }
    press(app, 'Y');
    press(app, 'Y'); /* a second one, which closing saves */
    test_app_close(app);

    char *older = scratch_read("winnow-path-1.json");
    assert_string_equal(older, "an older one");
    free(older);
    free(scratch_read("winnow-path-3.json"));

    app = test_app_open(&empty_scene, (demo_settings){.path = "winnow-path-2.json"});
    assert_true(app->flight.kind == DEMO_FLIGHT_PATH && app->flight.seconds == (COUNT - 1) * 0.25);
    assert_true(glm_vec3_distance(seen[0].position, seen[COUNT - 1].position) > 3);
    for (int i = 0; i < COUNT; i++) {
        assert_done(app, demo_app_frame(app, 0.25 * i, NULL));
        assert_memory_equal(app->camera.position, seen[i].position, sizeof(vec3));
        assert_near(app->camera.forward, seen[i].forward[0], seen[i].forward[1],
                    seen[i].forward[2]);
        assert_true(app->camera.fov == seen[i].fov && app->camera.far_plane == seen[i].far_plane);
    }
    test_app_close(app);
}

int run_path_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(path_of_version_1_gives_the_poses_between_its_own),
        cmocka_unit_test(damaged_path_is_refused_by_its_cause),
        cmocka_unit_test(recorded_path_is_followed_pose_for_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

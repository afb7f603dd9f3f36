/* Every bad argument of view.h, camera.h and draw.h gets its result and a sentence that names it,
 * and leaves the prepared lists as they were. */
#include "view/suites.h"

#include <math.h>

#define assert_bad(call, words) assert_fails(call, WN_ERROR_ARGUMENT, words)

static testbed prepared_testbed(void) {
    testbed s = testbed_create(NULL);
    testbed_add(&s, placed(0, 0, -10));
    testbed_add(&s, placed(0, 0, 10));
    assert_int_equal(testbed_look(&s), 1);
    return s;
}

static void assert_unchanged_then_destroy(testbed *s) {
    judge_check(s->judge);
    testbed_destroy(s);
}

#define assert_view_refused(words, ...)                                                            \
    assert_bad(                                                                                    \
        wn_view_create(s.scene->scene, &(wn_view_desc){sizeof(wn_view_desc), __VA_ARGS__}, &view), \
        words)

static void view_create_names_each_bad_argument(void **state) {
    (void)state;
    testbed s = prepared_testbed();
    wn_view *view = NULL;
    const float rising[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    const uint32_t events = WN_VIEW_EVENTS;
    assert_bad(wn_view_create(NULL, NULL, &view), "scene");
    assert_bad(wn_view_create(s.scene->scene, NULL, NULL), "view");
    assert_bad(wn_view_create(s.scene->scene, &(wn_view_desc){0}, &view), "struct_size");
    assert_view_refused("flags", .flags = 1U << 17U);
    assert_view_refused("order", .order = (wn_order)3);
    assert_view_refused("bands", .flags = events, .band_count = 2);
    assert_view_refused("band_count", .flags = events, .bands = rising, .band_count = 16);
    assert_view_refused("bands[1]", .flags = events, .bands = (float[]){2, 1}, .band_count = 2);
    assert_view_refused("bands[0]", .flags = events, .bands = (float[]){NAN}, .band_count = 1);
    assert_null(view);
    wn_view_destroy(NULL);
    assert_unchanged_then_destroy(&s);
}

#define assert_camera_refused(change, words)                                                       \
    do {                                                                                           \
        test_camera lens = moved_to(s.camera, 0, 0, 0, 180, 0);                                    \
        wn_camera camera = camera_desc(&lens);                                                     \
        (change);                                                                                  \
        assert_bad(wn_view_prepare(s.judge->view, &camera, NULL), words);                          \
    } while (0)

static void camera_names_each_bad_field(void **state) {
    (void)state;
    testbed s = prepared_testbed();
    assert_bad(wn_view_prepare(s.judge->view, NULL, NULL), "camera");
    assert_camera_refused(camera.struct_size = 0, "struct_size");
    assert_camera_refused(camera.view = NULL, "view");
    assert_camera_refused(camera.projection = NULL, "projection");
    assert_camera_refused(camera.width = 0, "width");
    assert_camera_refused(camera.height = 0, "height");
    assert_camera_refused(camera.flags = 1ULL << 40U, "flags");
    assert_camera_refused(lens.view.m[14] = NAN, "view");
    assert_camera_refused(lens.view = lens.projection, "view");
    assert_camera_refused(lens.view = scaled(1, 0, 1), "view");
    assert_camera_refused(lens.projection.m[0] = INFINITY, "projection");
    assert_camera_refused(lens.projection = (matrix){{0}}, "projection");
    assert_unchanged_then_destroy(&s);
}

#define assert_prepare_refused(words, ...)                                                         \
    assert_bad(wn_view_prepare(s.judge->view, &camera,                                             \
                               &(wn_prepare_desc){sizeof(wn_prepare_desc), __VA_ARGS__}),          \
               words)

static void prepare_names_each_bad_option(void **state) {
    (void)state;
    testbed s = prepared_testbed(), other_scene = prepared_testbed();
    judge *unprepared = judge_create(s.scene, NULL);
    const test_camera backwards = moved_to(s.camera, 0, 0, 0, 180, 0);
    const wn_camera camera = camera_desc(&backwards);
    assert_bad(wn_view_prepare(NULL, &camera, NULL), "view");
    assert_bad(wn_view_prepare(s.judge->view, &camera, &(wn_prepare_desc){0}), "struct_size");
    assert_prepare_refused("lod_scale", .lod_scale = -1);
    assert_prepare_refused("lod_scale", .lod_scale = INFINITY);
    assert_prepare_refused("lod_hysteresis", .lod_hysteresis = 0.51F);
    assert_prepare_refused("lod_hysteresis", .lod_hysteresis = -0.1F);
    assert_prepare_refused("lod_hysteresis", .lod_hysteresis = NAN);
    assert_prepare_refused("fade_step", .fade_step = -1);
    assert_prepare_refused("fade_step", .fade_step = NAN);
    assert_prepare_refused("reserved", .reserved = 1);
    assert_prepare_refused("flags", .flags = 1U << 20U);
    assert_prepare_refused("lod_view", .lod_view = s.judge->view);
    assert_prepare_refused("lod_view", .lod_view = unprepared->view);
    assert_prepare_refused("lod_view", .lod_view = other_scene.judge->view);
    judge_destroy(unprepared);
    testbed_destroy(&other_scene);
    assert_unchanged_then_destroy(&s);
}

static void reading_names_each_bad_argument(void **state) {
    (void)state;
    testbed s = prepared_testbed();
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_bad(wn_view_read_stats(NULL, true, &stats), "view");
    assert_bad(wn_view_read_stats(s.judge->view, true, NULL), "stats");
    assert_bad(wn_view_read_stats(s.judge->view, true, &(wn_view_stats){0}), "struct_size");
    assert_unchanged_then_destroy(&s);
}

static void drawing_names_each_bad_argument(void **state) {
    (void)state;
    testbed s = prepared_testbed();
    const wn_view *view = s.judge->view;
    wn_draw_list list = {.struct_size = sizeof list};
    const struct {
        const wn_view *view;
        wn_pass pass;
        uint32_t batch;
        const char *words;
    } calls[] = {{NULL, WN_PASS_MAIN, 0, "view"},
                 {view, (wn_pass)3, 0, "pass"},
                 {view, WN_PASS_MAIN, 65536, "batch"}};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const wn_pass pass = calls[i].pass;
        const uint32_t batch = calls[i].batch;
        assert_bad(wn_view_draw(calls[i].view, pass, batch, GL_TRIANGLES, GL_UNSIGNED_INT),
                   calls[i].words);
        assert_bad(wn_view_draw_list(calls[i].view, pass, batch, &list), calls[i].words);
        assert_bad(wn_view_bind(calls[i].view, pass, batch), calls[i].words);
    }
    assert_bad(wn_view_draw(view, WN_PASS_MAIN, 0, GL_UNSIGNED_INT, GL_UNSIGNED_INT), "mode");
    assert_bad(wn_view_draw(view, WN_PASS_MAIN, 0, GL_TRIANGLES, GL_FLOAT), "index_type");
    assert_bad(wn_view_draw_list(view, WN_PASS_MAIN, 0, NULL), "list");
    assert_bad(wn_view_draw_list(view, WN_PASS_MAIN, 0, &(wn_draw_list){0}), "struct_size");
    assert_null(wn_glsl(NULL, WN_STAGE_VERTEX));
    assert_null(wn_glsl(fixture_context(), (wn_stage)2));
    assert_unchanged_then_destroy(&s);
}

int run_argument_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(view_create_names_each_bad_argument),
        cmocka_unit_test(camera_names_each_bad_field),
        cmocka_unit_test(prepare_names_each_bad_option),
        cmocka_unit_test(reading_names_each_bad_argument),
        cmocka_unit_test(drawing_names_each_bad_argument),
    };
    return cmocka_run_group_tests_name("arguments", tests, NULL, NULL);
}

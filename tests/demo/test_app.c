#include "demo/test_app.h"

#include <stdlib.h>

#include <cJSON.h>

#include "app/report.h"

static bool create_nothing(void *state, demo_app *app) {
    (void)state;
    app->sky = (wn_sky){.struct_size = sizeof app->sky,
                        .ambient_above = {0.6f, 0.6f, 0.6f},
                        .ambient_below = {0.6f, 0.6f, 0.6f}};
    return demo_app_switch(app, "fade", false);
}

static void destroy_nothing(void *state) {
    (void)state;
}

static void stand_still(void *state, double time, demo_camera *camera) {
    (void)state, (void)time;
    demo_camera_look_at(camera, (vec3){0, 1, 4}, (vec3){0, 1, 0});
}

const demo_scene empty_scene = {
    .name = "empty", .create = create_nothing, .destroy = destroy_nothing, .fly = stand_still};

demo_app *test_app_open(const demo_scene *scene, demo_settings settings) {
    demo_app_desc desc = {.scene = scene, .settings = settings, .get_proc = fixture_get_proc};
    desc.settings.size[0] = TEST_APP_WIDTH;
    desc.settings.size[1] = TEST_APP_HEIGHT;
    desc.settings.detail = DEMO_DETAIL_LOW;
    allow_left_state(NULL);
    demo_app *app;
    demo_error error;
    if (!demo_app_create(&desc, &app, &error))
        fail_msg("%s", error.text);
    return app;
}

void test_app_close(demo_app *app) {
    demo_app_destroy(app);
    assert_ok(WN_OK); /* reports the strict layer's faults */
}

int allow_left_state(void **state) {
    (void)state;
    strict_ignore(fixture_strict(), STRICT_STATE);
    return 0;
}

void test_app_play(demo_app *app, int frames, int key) {
    for (int frame = 0; frame < frames; frame++) {
        demo_input input = {0};
        input.pressed[key] = input.held[key] = frame == 0;
        assert_done(app, demo_app_frame(app, app->time + 0.25, &input));
        strict_end_frame(fixture_strict());
    }
}

wn_view_stats test_app_stats(demo_app *app) {
    wn_view_stats stats;
    assert_done(app, demo_app_stats(app, true, &stats));
    return stats;
}

double test_app_figure(demo_app *app, const char *name) {
    assert_done(app, demo_report_write(app, &(demo_timing){0}, "report.json"));
    char *text = scratch_read("report.json");
    cJSON *report = cJSON_Parse(text);
    double figure = cJSON_GetNumberValue(cJSON_GetObjectItem(report, name));
    cJSON_Delete(report);
    free(text);
    assert_false(isnan(figure));
    return figure;
}

picture test_app_picture(const demo_app *app) {
    picture image;
    demo_app_read_pixels(app, (uint8_t *)&image);
    return image;
}

int pixels_mostly(const picture *image, int channel) {
    int count = 0;
    for (int i = 0; i < TEST_APP_WIDTH * TEST_APP_HEIGHT; i++) {
        const uint8_t *rgb = image->rgb[i / TEST_APP_WIDTH][i % TEST_APP_WIDTH];
        count +=
            rgb[channel] > 2 * rgb[(channel + 1) % 3] && rgb[channel] > 2 * rgb[(channel + 2) % 3];
    }
    return count;
}

int pixels_differing(const picture *a, const picture *b) {
    int count = 0;
    for (int i = 0; i < TEST_APP_WIDTH * TEST_APP_HEIGHT; i++) {
        const uint8_t *one = a->rgb[i / TEST_APP_WIDTH][i % TEST_APP_WIDTH];
        const uint8_t *other = b->rgb[i / TEST_APP_WIDTH][i % TEST_APP_WIDTH];
        count += abs(one[0] - other[0]) + abs(one[1] - other[1]) + abs(one[2] - other[2]) > 6;
    }
    return count;
}

/* Tiles that split until they are within an error in pixels. */
#include "streaming/ground.h"

static wn_terrain_stats settle(wn_terrain_update_desc desc) {
    for (int frame = 0;; frame++) {
        const wn_terrain_stats stats = update_terrain(desc);
        if (stats.missing == 0) {
            return stats;
        }
        assert_in_range(frame, 0, 40);
        fixture_end_frame();
    }
}

/* A cone 120 m high, 3.2 km away, through the lens of a picture of 512 rows and 60 degrees. */
static int rows_of_a_far_peak(float error_pixels) {
    wn_terrain_desc desc = small_terrain(
        "float height(vec2 p) { return 120.0 - 1.5 * distance(p, vec2(31.0, -3167.0)); }");
    desc.origin[0] = desc.origin[1] = -4096;
    desc.size = 8192;
    desc.min_height = 0;
    desc.max_height = 120;
    desc.levels = 7;
    desc.tile_cells = 32;
    desc.error_pixels = error_pixels;
    create_terrain(desc);
    look(31, 0, 33, 31, 0, -3167);
    glm_perspective(2 * atanf(MIDDLE / 443.4f), 1, 10, 9000, studio.projection);
    settle((wn_terrain_update_desc){.eye = {31, 0, 33}, .detail = 0.5f, .camera = &studio.camera});
    const picture seen = shoot();
    int rows = 0;
    for (int i = MIDDLE * CANVAS; i < CANVAS * CANVAS; i++) {
        rows = seen.pixels[i / CANVAS][i % CANVAS][0] ? i / CANVAS - MIDDLE + 1 : rows;
    }
    wn_terrain_destroy(terrain);
    terrain = NULL;
    return rows;
}

static void field_far_peak_is_within_the_error_of_its_height(void **state) {
    (void)state;
    /* It is 16.6 pixels high, and too narrow for the last 0.75 to cover a pixel's centre. */
    assert_in_range(rows_of_a_far_peak(0), 0, 8);
    assert_in_range(rows_of_a_far_peak(1), 15, 16);
}

typedef struct height_grid {
    float at[CANVAS][CANVAS];
} height_grid;

/* The heights that are drawn, from z = 120 down to -120 and from x = -120 up to 120. */
static height_grid drawn_heights(void) {
    height_grid grid;
    glm_lookat((vec3){0, 50, 0}, GLM_VEC3_ZERO, (vec3){0, 0, -1}, studio.view);
    glm_ortho(-120, 120, -120, 120, 0, 100, studio.projection);
    draw();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, studio.canvas.framebuffer);
    glReadPixels(0, 0, CANVAS, CANVAS, GL_DEPTH_COMPONENT, GL_FLOAT, grid.at);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (int i = 0; i < CANVAS * CANVAS; i++) {
        grid.at[i / CANVAS][i % CANVAS] = 50 - 100 * grid.at[i / CANVAS][i % CANVAS];
    }
    return grid;
}

/* As angles from the eye, or as lengths without one. */
static float worst_error(const height_grid *truth, const float *eye) {
    const height_grid drawn = drawn_heights();
    float worst = 0;
    for (int row = 0; row < CANVAS; row++) {
        for (int column = 0; column < CANVAS; column++) {
            const float y = truth->at[row][column];
            vec3 point = {2.5f * ((float)column + 0.5f) - 120, y, 120 - 2.5f * ((float)row + 0.5f)};
            const float distance = eye ? glm_vec3_distance(point, (float *)eye) : 1;
            worst = fmaxf(worst, fabsf(drawn.at[row][column] - y) / distance);
        }
    }
    return worst;
}

/* Smooth land with a few steep patches, whose neighbours need no splitting of their own. */
static const char patchy[] =
    "float height(vec2 p) {\n"
    "    float patches = smoothstep(0.7, 1.0, sin(0.031 * p.x + 1.0) * sin(0.043 * p.y));\n"
    "    return sin(0.02 * p.x) + 4.0 * patches * sin(0.3 * p.x) * cos(0.23 * p.y);\n"
    "}";

/* At a right angle, `height` pixels high. */
static wn_camera lens_of(mat4 projection, uint32_t height) {
    static const mat4 view = GLM_MAT4_IDENTITY_INIT;
    glm_perspective(GLM_PI_2f, 1, 1, 1000, projection);
    return (wn_camera){sizeof(wn_camera), view[0], projection[0], height, .height = height};
}

static void ground_stays_within_the_error_all_through_a_flight(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(patchy);
    desc.cache_tiles = 1365; /* all that there are */
    desc.error_pixels = 2;
    create_terrain(desc);
    mat4 projection;
    const wn_camera lens = lens_of(projection, 400);
    settle((wn_terrain_update_desc){.detail = 99, .camera = &lens});
    const height_grid truth = drawn_heights();

    /* One update a frame, so no tile changes by more than the error when it splits or merges. */
    uint64_t seed = 1;
    for (int frame = 0; frame < 24; frame++) {
        const float x = 30 * (float)frame - 400, z = (float)(seed = seed * 37 % 101);
        const wn_terrain_update_desc here = {.eye = {x, 40, z}, .detail = 0.1f, .camera = &lens};
        assert_in_range(update_terrain(here).shown, 1, 1024 / 2);
        assert_true(200 * worst_error(&truth, here.eye) <= desc.error_pixels);
    }

    /* Without perspective, a pixel is 0.25 long at any distance. */
    glm_ortho(-50, 50, -50, 50, 1, 9999, projection);
    update_terrain((wn_terrain_update_desc){.eye = {0, 9000, 0}, .camera = &lens});
    const float pixels = 4 * worst_error(&truth, NULL);
    assert_true(pixels <= desc.error_pixels && pixels > desc.error_pixels / 4);
}

static void splitting_by_error_opens_no_crack_and_rests_in_a_full_cache(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(patchy);
    desc.cache_tiles = 150;
    desc.error_pixels = 0.5f;
    create_terrain(desc);
    strict_set_latency(fixture_strict(), 1);
    mat4 projection;
    const wn_camera lens = lens_of(projection, 2000);
    wn_terrain_update_desc here = {.detail = 0.3f, .max_tiles = 24, .camera = &lens};
    for (int frame = 0; frame < 16; frame++) {
        glm_vec3_copy((vec3){8 * (float)frame - 60, 20, 30}, here.eye);
        update_terrain(here);
        assert_watertight(here.eye[0], here.eye[2]);
    }
    const wn_terrain_stats rested = settle(here);
    assert_int_equal(rested.cached, desc.cache_tiles);
    for (int frame = 0; frame < 4; frame++) {
        const wn_terrain_stats stats = update_terrain(here);
        assert_int_equal(stats.made + stats.missing, 0);
        assert_int_equal(stats.shown, rested.shown);
        fixture_end_frame();
    }

    here.struct_size = sizeof here;
    here.camera = NULL;
    assert_fails(wn_terrain_update(terrain, &here), WN_ERROR_ARGUMENT, "desc->camera");
}

int run_terrain_error_tests(void) {
    const struct CMUnitTest tests[] = {
        terrain_test(field_far_peak_is_within_the_error_of_its_height),
        terrain_test(ground_stays_within_the_error_all_through_a_flight),
        terrain_test(splitting_by_error_opens_no_crack_and_rests_in_a_full_cache),
    };
    return cmocka_run_group_tests_name("terrain error", tests, NULL, NULL);
}

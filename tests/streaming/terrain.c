#include "render/sabotage.h"
#include "render/studio.h"

#include <winnow/terrain.h>

#include <stdio.h>
#include <string.h>

/* Rough at every scale, so that levels disagree widely and any crack would gape. */
static const char rough[] =
    "float height(vec2 p) {\n"
    "    return 3.0 * sin(0.11 * p.x) * cos(0.13 * p.y) +\n"
    "           1.5 * sin(0.9 * p.x + 1.3 * p.y) + sin(3.1 * p.y - 2.3 * p.x);\n"
    "}";
static const char slope[] = "float height(vec2 p) { return 0.02 * p.x - 0.01 * p.y; }";

static wn_terrain *terrain;

static wn_terrain_desc small_terrain(const char *height_glsl) {
    return (wn_terrain_desc){.struct_size = sizeof(wn_terrain_desc),
                             .height_glsl = height_glsl,
                             .origin = {-128.3f, -127.9f},
                             .size = 256.7f,
                             .min_height = -6,
                             .max_height = 6,
                             .material = flat_color(1, 1, 1),
                             .levels = 6,
                             .tile_cells = 4,
                             .cache_tiles = 300};
}

static void create(wn_terrain_desc desc) {
    assert_ok(wn_terrain_create(studio.renderer, &desc, &terrain));
}

static int end_terrain_test(void **state) {
    wn_terrain_destroy(terrain);
    terrain = NULL;
    return studio_end(state);
}

static wn_terrain_stats update(wn_terrain_update_desc desc) {
    wn_terrain_stats stats = {.struct_size = sizeof stats};
    desc.struct_size = sizeof desc;
    assert_ok(wn_terrain_update(terrain, &desc));
    assert_ok(wn_terrain_read_stats(terrain, &stats));
    return stats;
}

static void look_down_on(float x, float z, float half_width) {
    look(x, 50, z, x, 0, z);
    glm_ortho(-half_width, half_width, -half_width, half_width, 1, 100, studio.projection);
}

static wn_pick pick_middle(void) {
    wn_pick pick = {.struct_size = sizeof pick};
    assert_ok(wn_renderer_pick(studio.renderer, MIDDLE, MIDDLE));
    draw();
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    return pick;
}

/* How many levels coarser than the finest the tile at a point is. */
static int coarseness_at(float x, float z) {
    static const double reds[] = {0.1, 0.9, 0.9, 0.8, 0.4, 0.05},
                        greens[] = {0.7, 0.8, 0.3, 0.03, 0.05, 0.15};
    look_down_on(x, z, 0.1f);
    studio.frame.show = WN_SHOW_LEVELS;
    const picture seen = shoot();
    const uint8_t *pixel = seen.pixels[MIDDLE][MIDDLE];
    for (int i = 0; i < 6; i++) {
        if (fabs(pixel[0] - srgb_of(reds[i])) < 2 && fabs(pixel[1] - srgb_of(greens[i])) < 2) {
            return i;
        }
    }
    fail_msg("no tile shows at (%g, %g)", x, z);
    return -1;
}

/* Seen from the side a crack shows the sky; seen from above a hole does, and an overlap counts
 * twice. */
static void assert_watertight(float x, float z) {
    for (int side = 0; side < 4; side++) {
        const float angle = 0.4f + GLM_PI_2f * (float)side;
        look(x + 25 * cosf(angle), 30, z + 25 * sinf(angle), x, 0, z);
        glm_perspective(0.7f, 1, 1, 500, studio.projection);
        const picture seen = shoot();
        assert_int_equal(count_color(&seen, 255, 255, 255), CANVAS * CANVAS);
    }
    look_down_on(0, 0, 127);
    studio.frame.show = WN_SHOW_OVERDRAW;
    const picture counted = shoot();
    const uint8_t *once = counted.pixels[0][0];
    assert_pixel(counted, 0, 0, 0, 0.02, 0.5);
    assert_int_equal(count_color(&counted, once[0], once[1], once[2]), CANVAS * CANVAS);
    studio.frame.show = 0;
}

static void no_crack_or_hole_shows_while_tiles_stream(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(rough);
    desc.cache_tiles = 190;
    create(desc);
    wn_terrain_stats stats = {0};
    for (int frame = 0; frame < 60; frame++) {
        /* A flight, a jump, and all the while fewer tiles than are wanted. */
        const float x = frame < 40 ? 1.5f * (float)frame - 50 : -45, z = frame < 40 ? 20.0f : -37;
        stats = update((wn_terrain_update_desc){
            .eye = {x, 7, z}, .detail = frame < 20 ? 0.4f : 1, .max_tiles = frame ? 9 : 1});
        assert_watertight(x, z);
    }
    assert_true(stats.total_made > desc.cache_tiles);
    assert_int_equal(coarseness_at(-45, -37), 0);
}

/* A binding holds 7 of these tiles, and three workgroups make each. */
static void cache_may_be_longer_than_a_binding(void **state) {
    const test_studio usual = studio;
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 256 << 10;
    fixture_push(&(fixture_desc){.limits = &limits});
    studio.renderer = NULL;
    studio_begin(state);

    wn_terrain_desc desc = small_terrain(rough);
    desc.tile_cells = 32;
    desc.levels = 3;
    desc.cache_tiles = 21;
    create(desc);
    assert_int_equal(update((wn_terrain_update_desc){.eye = {60, 7, 60}, .detail = 0.4f}).made, 9);
    assert_watertight(0, 0);
    assert_int_equal(update((wn_terrain_update_desc){.detail = 9}).made, 12);
    assert_watertight(0, 0);

    terrain = NULL;
    wn_renderer_destroy(studio.renderer);
    canvas_destroy(studio.canvas);
    studio = usual;
}

static void update_takes_one_launch_and_compiles_nothing(void **state) {
    (void)state;
    create(small_terrain(rough));
    update((wn_terrain_update_desc){.max_tiles = 1});
    draw();
    fixture_end_frame();
    wn_context_stats before = {.struct_size = sizeof before}, after = before;
    assert_ok(wn_context_read_stats(fixture_context(), &before));
    strict_take_counts(fixture_strict());
    assert_int_equal(update((wn_terrain_update_desc){.max_tiles = 32}).made, 32);
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_int_equal(counts.dispatches, 1);
    assert_int_equal(counts.barriers, 2);
    assert_ok(wn_context_read_stats(fixture_context(), &after));
    assert_int_equal(after.programs_compiled, before.programs_compiled);
}

static void tiles_come_coarsest_first_and_then_nearest(void **state) {
    (void)state;
    create(small_terrain(slope));
    const wn_terrain_update_desc one = {.eye = {-100, 0, -100}, .max_tiles = 1};
    assert_int_equal(update(one).shown, 1);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(update(one).shown, 1);
    }
    assert_int_equal(update(one).shown, 4);
    for (int i = 0; i < 4; i++) {
        update(one);
    }
    assert_int_equal(coarseness_at(-100, -100), 3);
    assert_int_equal(coarseness_at(100, -100), 4);
    for (int i = 0; i < 12; i++) {
        update(one);
    }
    assert_int_equal(coarseness_at(-100, -100), 3);
    assert_int_equal(coarseness_at(100, 100), 3);

    assert_int_equal(update((wn_terrain_update_desc){.eye = {-100, 0, -100}}).missing, 0);
    assert_int_equal(coarseness_at(-100, -100), 0);
    assert_int_equal(coarseness_at(100, 100), 3);
}

static void time_slice_limits_the_tiles_of_a_frame(void **state) {
    (void)state;
    create(small_terrain(rough));
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    wn_terrain_stats stats = {0};
    for (int frame = 0; frame < 12; frame++) {
        stats = update((wn_terrain_update_desc){.slice_ms = 1e-9f});
        assert_int_equal(stats.made, 1);
        fixture_end_frame();
    }
    assert_true(stats.tile_ms > 0);
    for (int frame = 0; frame < 8; frame++) {
        const float slice_ms = 6.5f * stats.tile_ms;
        stats = update((wn_terrain_update_desc){.slice_ms = slice_ms});
        assert_int_equal(stats.made, (uint32_t)fmaxf(slice_ms / stats.tile_ms, 1));
        assert_true(stats.missing > 0);
        fixture_end_frame();
    }
}

static void cache_is_fixed_and_keeps_tiles_for_a_return(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.cache_tiles = 200;
    create(desc);
    wn_context_stats held[2] = {{.struct_size = sizeof held[0]}, {.struct_size = sizeof held[0]}};
    wn_terrain_stats stats;
    for (int lap = 0; lap < 2; lap++) {
        for (int step = 0; step < 20; step++) {
            const float angle = 0.1f * GLM_PIf * (float)step;
            stats = update((wn_terrain_update_desc){.eye = {90 * cosf(angle), 0, 90 * sinf(angle)},
                                                    .detail = 3});
            assert_int_equal(stats.missing, 0);
            assert_in_range(stats.cached, stats.shown, desc.cache_tiles);
            draw();
        }
        assert_ok(wn_context_read_stats(fixture_context(), &held[lap]));
    }
    assert_true(stats.total_made > (uint64_t)3 * desc.cache_tiles);
    assert_int_equal(held[0].gpu_bytes, held[1].gpu_bytes);
    assert_int_equal(held[0].host_bytes, held[1].host_bytes);

    assert_true(update((wn_terrain_update_desc){.eye = {-90, 0, 0}, .detail = 0.5f}).made > 0);
    assert_true(update((wn_terrain_update_desc){.eye = {90, 0, 90}, .detail = 0.5f}).made > 0);
    assert_int_equal(update((wn_terrain_update_desc){.eye = {-90, 0, 0}, .detail = 0.5f}).made, 0);
}

static void still_or_trembling_eye_changes_nothing(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.levels = 2;
    create(desc);
    /* The root splits within 256.7 of its edge, which is at 128.4. */
    assert_int_equal(update((wn_terrain_update_desc){.eye = {386, 0, 0}, .detail = 1}).shown, 1);
    for (int frame = 0; frame < 10; frame++) {
        strict_take_counts(fixture_strict());
        const wn_terrain_stats stats = update(
            (wn_terrain_update_desc){.eye = {frame % 2 ? 386.0f : 384.0f, 0, 0}, .detail = 1});
        assert_int_equal(stats.shown, 4);
        assert_true(frame == 0 || strict_take_counts(fixture_strict()).dispatches == 0);
        draw();
    }
}

static void measured_bounds_cull_more_and_change_no_pixel(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(rough);
    desc.min_height = -400;
    desc.max_height = 900;
    create(desc);
    studio.frame.show = WN_SHOW_LEVELS;
    look(0, 9, 0, 20, 0, 9);
    const wn_terrain_update_desc here = {.eye = {0, 0, 0}, .detail = 1};
    update(here);
    const picture loose = shoot();
    const uint32_t all = listed();
    update(here);
    const picture tight = shoot();
    assert_true(listed() < all / 2);
    assert_int_equal(count_differences(&loose, &tight, 0), 0);
}

/* The tiles that a camera just above the ground lists, after they were made so many at a time. */
static uint32_t listed_after_making(uint32_t max_tiles, uint32_t latency) {
    wn_terrain_desc desc = small_terrain(rough);
    desc.min_height = -400;
    desc.max_height = 900;
    desc.tile_cells = 16;
    desc.levels = 4;
    create(desc);
    const wn_terrain_update_desc here = {.detail = 99, .max_tiles = max_tiles};
    strict_set_latency(fixture_strict(), latency);
    while (update(here).missing > 0) {
    }
    for (uint32_t frame = 0; frame <= latency; frame++) {
        fixture_end_frame();
    }
    strict_set_latency(fixture_strict(), 0);
    update(here);
    look(0, 9, 0, 20, 0, 9);
    draw();
    const uint32_t count = listed();
    wn_terrain_destroy(terrain);
    terrain = NULL;
    return count;
}

static void bounds_of_every_tile_arrive_however_far_the_gpu_lags(void **state) {
    (void)state;
    const uint32_t at_once = listed_after_making(0, 0);
    assert_in_range(at_once, 1, 64 / 2);
    assert_int_equal(listed_after_making(2, 2), at_once);
}

/* A level view just above the ground is well within the tile's sphere. */
static void flat_tiles_are_culled_by_their_boxes(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain("float height(vec2 p) { return 0.0; }");
    desc.levels = 1;
    create(desc);
    for (int i = 0; i < 2; i++) {
        update((wn_terrain_update_desc){0});
        draw();
    }
    glm_ortho(-1, 1, -1, 1, 1, 500, studio.projection);
    for (int above = 0; above < 2; above++) {
        const float y = above ? 1.01f : 0.99f;
        look(0, y, 200, 0, y, 0);
        draw();
        assert_int_equal(listed(), !above);
    }
}

static wn_terrain_stats settle(wn_terrain_update_desc desc) {
    for (int frame = 0;; frame++) {
        const wn_terrain_stats stats = update(desc);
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
    create(desc);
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
    create(desc);
    mat4 projection;
    const wn_camera lens = lens_of(projection, 400);
    settle((wn_terrain_update_desc){.detail = 99, .camera = &lens});
    const height_grid truth = drawn_heights();

    /* One update a frame, so no tile changes by more than the error when it splits or merges. */
    uint64_t seed = 1;
    for (int frame = 0; frame < 24; frame++) {
        const float x = 30 * (float)frame - 400, z = (float)(seed = seed * 37 % 101);
        const wn_terrain_update_desc here = {.eye = {x, 40, z}, .detail = 0.1f, .camera = &lens};
        assert_in_range(update(here).shown, 1, 1024 / 2);
        assert_true(200 * worst_error(&truth, here.eye) <= desc.error_pixels);
    }

    /* Without perspective, a pixel is 0.25 long at any distance. */
    glm_ortho(-50, 50, -50, 50, 1, 9999, projection);
    update((wn_terrain_update_desc){.eye = {0, 9000, 0}, .camera = &lens});
    const float pixels = 4 * worst_error(&truth, NULL);
    assert_true(pixels <= desc.error_pixels && pixels > desc.error_pixels / 4);
}

static void splitting_by_error_opens_no_crack_and_rests_in_a_full_cache(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(patchy);
    desc.cache_tiles = 150;
    desc.error_pixels = 0.5f;
    create(desc);
    strict_set_latency(fixture_strict(), 1);
    mat4 projection;
    const wn_camera lens = lens_of(projection, 2000);
    wn_terrain_update_desc here = {.detail = 0.3f, .max_tiles = 24, .camera = &lens};
    for (int frame = 0; frame < 16; frame++) {
        glm_vec3_copy((vec3){8 * (float)frame - 60, 20, 30}, here.eye);
        update(here);
        assert_watertight(here.eye[0], here.eye[2]);
    }
    const wn_terrain_stats rested = settle(here);
    assert_int_equal(rested.cached, desc.cache_tiles);
    for (int frame = 0; frame < 4; frame++) {
        const wn_terrain_stats stats = update(here);
        assert_int_equal(stats.made + stats.missing, 0);
        assert_int_equal(stats.shown, rested.shown);
        fixture_end_frame();
    }

    here.struct_size = sizeof here;
    here.camera = NULL;
    assert_fails(wn_terrain_update(terrain, &here), WN_ERROR_ARGUMENT, "desc->camera");
}

static float height_in_a_kernel(float x, float z) {
    const GLuint kernel = compute_program_create(
        (const char *const[]){"#version 450 core\n", wn_terrain_glsl(terrain),
                              "layout(local_size_x = 1) in;\n"
                              "layout(std430, binding = 0) buffer Point { vec3 point; };\n"
                              "void main() { point.y = wn_terrain_height(point.xz); }\n",
                              NULL});
    float point[4] = {x, 0, z};
    const GLuint buffer = buffer_create(point, sizeof point);
    strict_ignore(fixture_strict(), STRICT_STATE); /* it is meant to leave a texture bound */
    assert_ok(wn_terrain_bind(terrain));
    glUseProgram(kernel);
    strict_ignore(fixture_strict(), 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(buffer, 0, sizeof point, point);
    buffer_destroy(buffer);
    glUseProgram(0);
    glDeleteProgram(kernel);
    return point[1];
}

static void hosts_blocks_and_macros_may_have_any_name_but_ours(void **state) {
    (void)state;
    char glsl[2048] = "layout(std430, binding = 5) readonly buffer heights { float base; };\n"
                      "layout(std140, binding = 1) uniform terrain { float lift; };\n"
                      "float height(vec2 p) { return base + lift; }\n";
    static const char *const macros[] = {
        "tile",   "tiles",  "rows",   "row",    "band",     "bands", "group",   "span",
        "cells",  "side",   "vertex", "normal", "position", "index", "highest", "extremes",
        "origin", "corner", "uv",     "at",     "fraction", "i",     "lattice", "max_height"};
    for (size_t i = 0; i < sizeof macros / sizeof *macros; i++) {
        const size_t used = strlen(glsl);
        (void)snprintf(glsl + used, sizeof glsl - used, "#define %s 2.0\n", macros[i]);
    }
    const GLuint base = buffer_create((const float[4]){3}, 16);
    const GLuint lift = buffer_create((const float[4]){1.5f}, 16);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 5, base);
    glBindBufferBase(GL_UNIFORM_BUFFER, 1, lift);
    create(small_terrain(glsl));
    update((wn_terrain_update_desc){0});
    look_down_on(1, 2, 0.01f);
    assert_float_equal(pick_middle().position[1], 4.5f, 2e-3f);
    buffer_destroy(base);
    buffer_destroy(lift);
}

static void assert_height(float x, float z, float expected) {
    update((wn_terrain_update_desc){.eye = {x, expected, z}});
    look_down_on(x, z, 0.01f);
    assert_float_equal(pick_middle().position[1], expected, 2e-3f);
    assert_float_equal(height_in_a_kernel(x, z), expected, 2e-3f);
}

static void surface_and_hosts_kernel_agree_with_the_height_function(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.max_height = 2;
    create(desc);
    assert_height(-50, 31, -1.31f);
    assert_height(120, -100, 2);
}

static void heightmap_spans_the_terrain_and_is_bilinear(void **state) {
    (void)state;
    static const uint16_t samples[2][3] = {{0, 65535, 13107}, {32768, 0, 65535}};
    wn_terrain_desc desc = small_terrain(NULL);
    desc.heightmap = samples[0];
    desc.heightmap_width = 3;
    desc.heightmap_depth = 2;
    desc.origin[0] = desc.origin[1] = 0;
    desc.size = 256;
    desc.min_height = 10;
    desc.max_height = 20;
    desc.texture_unit = 5;
    create(desc);
    assert_height(64, 64, 10 + 10 * (0.75f * 0.5f + 0.25f * 0.25f));
    assert_height(224, 128, 10 + 10 * (0.5f * 0.4f + 0.5f * 0.75f));
}

static void vertices_get_the_hosts_colour_and_the_slopes_normal(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain("float rise() { return 0.75; }\n"
                                         "float height(vec2 p) { return rise() * p.x; }");
    desc.color_glsl = "vec3 color(vec3 p, vec3 n) { return vec3(-n.x, n.y, rise() * p.z / 30.0); }";
    create(desc);
    update((wn_terrain_update_desc){.eye = {0, 0, 20}});
    look_down_on(0, 20, 0.1f);
    const picture seen = shoot();
    assert_pixel(seen, MIDDLE, MIDDLE, 0.6, 0.8, 0.5);
}

static void bad_terrain_is_refused_by_name(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(NULL);
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_ARGUMENT,
                 "give one");
    desc = small_terrain(slope);
    desc.tile_cells = 12;
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_ARGUMENT,
                 "tile_cells");
    desc = small_terrain(slope);
    desc.max_height = -7;
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_ARGUMENT,
                 "the first lower");
    desc = small_terrain(slope);
    desc.error_pixels = NAN;
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_ARGUMENT,
                 "error_pixels");
    desc = small_terrain(slope);
    desc.material.generation += 9;
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_STALE_HANDLE,
                 "material");
    desc = small_terrain("float height(vec2 p) { return altitude; }");
    strict_ignore(fixture_strict(), STRICT_DEBUG); /* the compiler's complaint */
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_DEVICE, "altitude");
    desc = small_terrain("float height(vec2 p) {\n return altitude; }");
    assert_fails(wn_terrain_create(studio.renderer, &desc, &terrain), WN_ERROR_DEVICE,
                 "height_glsl:2");

    create(small_terrain(slope));
    const wn_terrain_update_desc lost = {sizeof lost, .eye = {NAN}};
    assert_fails(wn_terrain_update(terrain, &lost), WN_ERROR_ARGUMENT, "eye");
}

static wn_renderer *owner;

static void owner_holds_no_geometry(void) {
    wn_renderer_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_renderer_read_stats(owner, &stats));
    assert_int_equal(stats.geometry_bytes, 0);
}

static wn_terrain_desc tiny_heightmap(void) {
    static const uint16_t heights[4] = {0, 9000, 30000, 65535};
    wn_terrain_desc desc = small_terrain(NULL);
    desc.heightmap = heights;
    desc.heightmap_width = desc.heightmap_depth = desc.levels = 2;
    desc.material = (wn_material){0};
    desc.cache_tiles = 5;
    return desc;
}

static const wn_terrain_update_desc from_the_middle = {.struct_size = sizeof from_the_middle};

static void every_allocation_can_fail_and_the_renderer_owns_what_is_left(void **state) {
    (void)state;
    const wn_terrain_desc desc = tiny_heightmap();
    look_down_on(0, 0, 100);
    glm_vec3_one(studio.sky.ambient_above);
    for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
        sabotage plan = {.on_gpu = on_gpu, .after_refusal = owner_holds_no_geometry};
        wn_terrain *owned = NULL;
        assert_ok(wn_renderer_create(fixture_context(), NULL, &owner));
        assert_survives(&plan, wn_terrain_create(owner, &desc, &owned));
        assert_true(plan.refusals > 6);
        plan.after_refusal = NULL;
        assert_survives(&plan, wn_terrain_update(owned, &from_the_middle));

        assert_ok(wn_renderer_draw(owner, &studio.camera, &studio.frame));
        const picture seen = canvas_read(studio.canvas);
        assert_int_equal(count_color(&seen, 0, 0, 0), 0);
        wn_renderer_destroy(owner); /* the fixture's end finds any leak */
    }
}

static void lost_context_and_hung_gpu_are_errors_of_the_device(void **state) {
    (void)state;
    const wn_terrain_desc desc = tiny_heightmap();
    wn_renderer *renderer = doomed_renderer();
    wn_terrain *doomed = NULL, *other = NULL;
    assert_ok(wn_terrain_create(renderer, &desc, &doomed));
    strict_hang(fixture_strict());
    wn_result result = WN_OK;
    for (int frame = 0; frame < 9 && result == WN_OK; frame++) {
        assert_ok(wn_terrain_update(doomed, &from_the_middle)); /* it never waits */
        result = wn_frame_end(fixture_context());
    }
    assert_fails(result, WN_ERROR_DEVICE, "fence");

    strict_lose_context(fixture_strict());
    assert_fails(wn_terrain_update(doomed, &from_the_middle), WN_ERROR_DEVICE, "lost");
    assert_fails(wn_terrain_create(renderer, &desc, &other), WN_ERROR_DEVICE, "lost");
}

#define terrain_test(test) cmocka_unit_test_setup_teardown(test, studio_begin, end_terrain_test)

static int run_terrain_tests(void) {
    const struct CMUnitTest tests[] = {
        terrain_test(no_crack_or_hole_shows_while_tiles_stream),
        terrain_test(cache_may_be_longer_than_a_binding),
        terrain_test(update_takes_one_launch_and_compiles_nothing),
        terrain_test(tiles_come_coarsest_first_and_then_nearest),
        terrain_test(time_slice_limits_the_tiles_of_a_frame),
        terrain_test(cache_is_fixed_and_keeps_tiles_for_a_return),
        terrain_test(still_or_trembling_eye_changes_nothing),
        terrain_test(measured_bounds_cull_more_and_change_no_pixel),
        terrain_test(bounds_of_every_tile_arrive_however_far_the_gpu_lags),
        terrain_test(flat_tiles_are_culled_by_their_boxes),
        terrain_test(field_far_peak_is_within_the_error_of_its_height),
        terrain_test(ground_stays_within_the_error_all_through_a_flight),
        terrain_test(splitting_by_error_opens_no_crack_and_rests_in_a_full_cache),
        terrain_test(surface_and_hosts_kernel_agree_with_the_height_function),
        terrain_test(hosts_blocks_and_macros_may_have_any_name_but_ours),
        terrain_test(heightmap_spans_the_terrain_and_is_bilinear),
        terrain_test(vertices_get_the_hosts_colour_and_the_slopes_normal),
        terrain_test(bad_terrain_is_refused_by_name),
        terrain_test(every_allocation_can_fail_and_the_renderer_owns_what_is_left),
        terrain_test(lost_context_and_hung_gpu_are_errors_of_the_device),
    };
    return cmocka_run_group_tests_name("terrain", tests, NULL, NULL);
}

int main(int argc, char **argv) {
    return fixture_run(argc, argv, (const test_suite[]){run_terrain_tests, NULL});
}

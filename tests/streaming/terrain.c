#include "render/sabotage.h"
#include "streaming/ground.h"

#include <stdio.h>
#include <string.h>

static const char slope[] = "float height(vec2 p) { return 0.02 * p.x - 0.01 * p.y; }";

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

static void no_crack_or_hole_shows_while_tiles_stream(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(rough);
    desc.cache_tiles = 190;
    create_terrain(desc);
    wn_terrain_stats stats = {0};
    for (int frame = 0; frame < 60; frame++) {
        /* A flight, a jump, and all the while fewer tiles than are wanted. */
        const float x = frame < 40 ? 1.5f * (float)frame - 50 : -45, z = frame < 40 ? 20.0f : -37;
        stats = update_terrain((wn_terrain_update_desc){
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
    create_terrain(desc);
    assert_int_equal(
        update_terrain((wn_terrain_update_desc){.eye = {60, 7, 60}, .detail = 0.4f}).made, 9);
    assert_watertight(0, 0);
    assert_int_equal(update_terrain((wn_terrain_update_desc){.detail = 9}).made, 12);
    assert_watertight(0, 0);

    terrain = NULL;
    wn_renderer_destroy(studio.renderer);
    canvas_destroy(studio.canvas);
    studio = usual;
}

static void update_takes_one_launch_and_compiles_nothing(void **state) {
    (void)state;
    create_terrain(small_terrain(rough));
    update_terrain((wn_terrain_update_desc){.max_tiles = 1});
    draw();
    fixture_end_frame();
    wn_context_stats before = {.struct_size = sizeof before}, after = before;
    assert_ok(wn_context_read_stats(fixture_context(), &before));
    strict_take_counts(fixture_strict());
    assert_int_equal(update_terrain((wn_terrain_update_desc){.max_tiles = 32}).made, 32);
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_int_equal(counts.dispatches, 1);
    assert_int_equal(counts.barriers, 2);
    assert_ok(wn_context_read_stats(fixture_context(), &after));
    assert_int_equal(after.programs_compiled, before.programs_compiled);
}

static void tiles_come_coarsest_first_and_then_nearest(void **state) {
    (void)state;
    create_terrain(small_terrain(slope));
    const wn_terrain_update_desc one = {.eye = {-100, 0, -100}, .max_tiles = 1};
    assert_int_equal(update_terrain(one).shown, 1);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(update_terrain(one).shown, 1);
    }
    assert_int_equal(update_terrain(one).shown, 4);
    for (int i = 0; i < 4; i++) {
        update_terrain(one);
    }
    assert_int_equal(coarseness_at(-100, -100), 3);
    assert_int_equal(coarseness_at(100, -100), 4);
    for (int i = 0; i < 12; i++) {
        update_terrain(one);
    }
    assert_int_equal(coarseness_at(-100, -100), 3);
    assert_int_equal(coarseness_at(100, 100), 3);

    assert_int_equal(update_terrain((wn_terrain_update_desc){.eye = {-100, 0, -100}}).missing, 0);
    assert_int_equal(coarseness_at(-100, -100), 0);
    assert_int_equal(coarseness_at(100, 100), 3);
}

static void time_slice_limits_the_tiles_of_a_frame(void **state) {
    (void)state;
    create_terrain(small_terrain(rough));
    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    wn_terrain_stats stats = {0};
    for (int frame = 0; frame < 12; frame++) {
        stats = update_terrain((wn_terrain_update_desc){.slice_ms = 1e-9f});
        assert_int_equal(stats.made, 1);
        fixture_end_frame();
    }
    assert_true(stats.tile_ms > 0);
    for (int frame = 0; frame < 8; frame++) {
        const float slice_ms = 6.5f * stats.tile_ms;
        stats = update_terrain((wn_terrain_update_desc){.slice_ms = slice_ms});
        assert_int_equal(stats.made, (uint32_t)fmaxf(slice_ms / stats.tile_ms, 1));
        assert_true(stats.missing > 0);
        fixture_end_frame();
    }
}

static void cache_is_fixed_and_keeps_tiles_for_a_return(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.cache_tiles = 200;
    create_terrain(desc);
    wn_context_stats held[2] = {{.struct_size = sizeof held[0]}, {.struct_size = sizeof held[0]}};
    wn_terrain_stats stats;
    for (int lap = 0; lap < 2; lap++) {
        for (int step = 0; step < 20; step++) {
            const float angle = 0.1f * GLM_PIf * (float)step;
            stats = update_terrain((wn_terrain_update_desc){
                .eye = {90 * cosf(angle), 0, 90 * sinf(angle)}, .detail = 3});
            assert_int_equal(stats.missing, 0);
            assert_in_range(stats.cached, stats.shown, desc.cache_tiles);
            draw();
        }
        assert_ok(wn_context_read_stats(fixture_context(), &held[lap]));
    }
    assert_true(stats.total_made > (uint64_t)3 * desc.cache_tiles);
    assert_int_equal(held[0].gpu_bytes, held[1].gpu_bytes);
    assert_int_equal(held[0].host_bytes, held[1].host_bytes);

    assert_true(update_terrain((wn_terrain_update_desc){.eye = {-90, 0, 0}, .detail = 0.5f}).made >
                0);
    assert_true(update_terrain((wn_terrain_update_desc){.eye = {90, 0, 90}, .detail = 0.5f}).made >
                0);
    assert_int_equal(
        update_terrain((wn_terrain_update_desc){.eye = {-90, 0, 0}, .detail = 0.5f}).made, 0);
}

static void still_or_trembling_eye_changes_nothing(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.levels = 2;
    create_terrain(desc);
    /* The root splits within 256.7 of its edge, which is at 128.4. */
    assert_int_equal(
        update_terrain((wn_terrain_update_desc){.eye = {386, 0, 0}, .detail = 1}).shown, 1);
    for (int frame = 0; frame < 10; frame++) {
        strict_take_counts(fixture_strict());
        const wn_terrain_stats stats = update_terrain(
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
    create_terrain(desc);
    studio.frame.show = WN_SHOW_LEVELS;
    look(0, 9, 0, 20, 0, 9);
    const wn_terrain_update_desc here = {.eye = {0, 0, 0}, .detail = 1};
    update_terrain(here);
    const picture loose = shoot();
    const uint32_t all = listed();
    update_terrain(here);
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
    create_terrain(desc);
    const wn_terrain_update_desc here = {.detail = 99, .max_tiles = max_tiles};
    strict_set_latency(fixture_strict(), latency);
    while (update_terrain(here).missing > 0) {
    }
    for (uint32_t frame = 0; frame <= latency; frame++) {
        fixture_end_frame();
    }
    strict_set_latency(fixture_strict(), 0);
    update_terrain(here);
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
    create_terrain(desc);
    for (int i = 0; i < 2; i++) {
        update_terrain((wn_terrain_update_desc){0});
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
    create_terrain(small_terrain(glsl));
    update_terrain((wn_terrain_update_desc){0});
    look_down_on(1, 2, 0.01f);
    assert_float_equal(pick_middle().position[1], 4.5f, 2e-3f);
    buffer_destroy(base);
    buffer_destroy(lift);
}

static void assert_height(float x, float z, float expected) {
    update_terrain((wn_terrain_update_desc){.eye = {x, expected, z}});
    look_down_on(x, z, 0.01f);
    assert_float_equal(pick_middle().position[1], expected, 2e-3f);
    assert_float_equal(height_in_a_kernel(x, z), expected, 2e-3f);
}

static void surface_and_hosts_kernel_agree_with_the_height_function(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain(slope);
    desc.max_height = 2;
    create_terrain(desc);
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
    create_terrain(desc);
    assert_height(64, 64, 10 + 10 * (0.75f * 0.5f + 0.25f * 0.25f));
    assert_height(224, 128, 10 + 10 * (0.5f * 0.4f + 0.5f * 0.75f));
}

static void vertices_get_the_hosts_colour_and_the_slopes_normal(void **state) {
    (void)state;
    wn_terrain_desc desc = small_terrain("float rise() { return 0.75; }\n"
                                         "float height(vec2 p) { return rise() * p.x; }");
    desc.color_glsl = "vec3 color(vec3 p, vec3 n) { return vec3(-n.x, n.y, rise() * p.z / 30.0); }";
    create_terrain(desc);
    update_terrain((wn_terrain_update_desc){.eye = {0, 0, 20}});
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

    create_terrain(small_terrain(slope));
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
    return fixture_run(argc, argv,
                       (const test_suite[]){run_terrain_tests, run_terrain_error_tests, NULL});
}

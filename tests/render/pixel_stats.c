/* Pixels and fragments by model. At a distance of 48, a unit of the studio's world is a pixel. */
#include "render/suites.h"

#include <stdlib.h>

static wn_pixel_stats measure(void) {
    wn_pixel_stats stats = {.struct_size = sizeof stats};
    studio.frame.flags |= WN_FRAME_PIXEL_STATS;
    draw();
    assert_ok(wn_renderer_read_pixel_stats(studio.renderer, true, &stats));
    for (size_t i = 1; i < stats.count; i++) {
        assert_true(stats.models[i - 1].model.index < stats.models[i].model.index);
    }
    return stats;
}

static wn_model_pixels row_of(wn_pixel_stats stats, wn_model model) {
    for (size_t i = 0; i < stats.count; i++) {
        if (stats.models[i].model.index == model.index) {
            assert_int_equal(stats.models[i].model.generation, model.generation);
            assert_true(stats.models[i].fragments > 0);
            return stats.models[i];
        }
    }
    return (wn_model_pixels){model, 0, 0};
}

#define assert_row(stats, model, expected_pixels, expected_fragments)                              \
    do {                                                                                           \
        assert_int_equal(row_of(stats, model).pixels, expected_pixels);                            \
        assert_int_equal(row_of(stats, model).fragments, expected_fragments);                      \
    } while (0)

/* In pixels of the canvas. A negative width mirrors it, and a `facing` of -1 turns it away. */
typedef struct rectangle {
    int x, y, width, height;
    float distance, facing;
} rectangle;

static void place_rectangle(wn_model model, rectangle at) {
    const float unit = at.distance / (2 * MIDDLE), facing = at.facing < 0 ? -1.0f : 1.0f;
    place(model, (mat4){{facing * unit * (float)at.width},
                        {0, unit * (float)at.height},
                        {0, 0, facing},
                        {unit * (float)(2 * at.x + abs(at.width) - CANVAS),
                         unit * (float)(2 * at.y + at.height - CANVAS), -at.distance, 1}});
}

static wn_model put_rectangle(wn_material look, rectangle at) {
    const wn_model model = model_of(studio.square, look);
    place_rectangle(model, at);
    return model;
}

static void pixel_stats_of_worked_rectangles(void **state) {
    (void)state;
    const wn_texture half =
        texture((const uint8_t[]){0, 0, 0, 0, 0, 0, 0, 255}, 2, 1, WN_TEXTURE_NEAREST);
    const wn_material plain = flat_color(1, 1, 1);
    const wn_material leaf =
        material((wn_material_desc){.texture = half, .flags = WN_MATERIAL_ALPHA_TEST});
    const wn_material glass =
        material((wn_material_desc){.color = {1, 1, 1, 0.2f}, .flags = WN_MATERIAL_BLENDED});
    const wn_material sheet = material((wn_material_desc){.flags = WN_MATERIAL_DOUBLE_SIDED});

    const wn_model wall = put_rectangle(plain, (rectangle){0, 0, 96, 80, 10, 1});
    const wn_model hidden = put_rectangle(plain, (rectangle){40, 40, 10, 10, 20, 1});
    const wn_model cut_out = put_rectangle(leaf, (rectangle){0, 0, 64, 32, 5, 1});
    const wn_model pane = put_rectangle(glass, (rectangle){70, 70, 20, 20, 5, 1});
    const wn_model mirrored = put_rectangle(plain, (rectangle){2, 50, -6, 4, 5, 1});
    const wn_model back = put_rectangle(sheet, (rectangle){10, 50, 8, 4, 5, -1});
    put_rectangle(plain, (rectangle){20, 50, 8, 4, 5, -1});
    put_rectangle(glass, (rectangle){30, 50, 8, 4, 5, -1});
    place_rectangle(back, (rectangle){90, 0, 12, 2, 5, 1}); /* half of it is off the screen */

    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH_COMPONENT32F, 4);
    for (int i = 0; i < 2; i++) {
        use_depth_convention(i ? WN_DEPTH_REVERSED | WN_DEPTH_ZERO_TO_ONE : 0);
        studio.frame.framebuffer = i ? multisampled.framebuffer : studio.canvas.framebuffer;
        studio.frame.x = 5 * i;
        const wn_pixel_stats stats = measure();
        assert_int_equal(stats.count, 6);
        assert_row(stats, wall, 7680 - 1024 - 200 - 24 - 44, 7680);
        assert_row(stats, hidden, 0, 100);
        assert_row(stats, cut_out, 1024, 2048);
        assert_row(stats, pane, 400, 400);
        assert_row(stats, mirrored, 24, 24);
        assert_row(stats, back, 44, 44);
    }
    canvas_destroy(multisampled);

    studio.frame.framebuffer = studio.canvas.framebuffer;
    studio.frame.render_scale = 0.5f;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    draw();
    draw();
    const wn_pixel_stats stats = measure();
    assert_true(stats.width == CANVAS / 2 && stats.height == CANVAS / 2);
    assert_row(stats, cut_out, 256, 512);
    assert_row(stats, pane, 100, 100);
    assert_row(stats, hidden, 0, 0); /* occlusion does not list it */
}

enum { MODELS = 12, LAYERS = 60 };

static int random_below(uint32_t *seed, int limit) {
    *seed = *seed * 1664525u + 1013904223u;
    return (int)((*seed >> 8) % (uint32_t)limit);
}

static void pixel_stats_match_a_painter_on_the_cpu(void **state) {
    (void)state;
    const wn_material glass =
        material((wn_material_desc){.color = {1, 1, 1, 0.2f}, .flags = WN_MATERIAL_BLENDED});
    wn_model models[MODELS];
    for (int i = 0; i < MODELS; i++) {
        models[i] = model_of(studio.square, i % 4 ? (wn_material){0} : glass);
    }
    uint8_t painted[CANVAS][CANVAS] = {{0}}; /* the model's number, plus one */
    uint64_t pixels[1 + MODELS] = {0}, fragments[MODELS] = {0};
    uint32_t seed = 7;
    for (int layer = 0; layer < LAYERS; layer++) {
        const int model = random_below(&seed, MODELS), width = 1 + random_below(&seed, 50);
        rectangle at = {.width = layer % 3 ? width : -width, .distance = (float)(70 - layer)};
        at.height = 1 + random_below(&seed, 50);
        at.x = random_below(&seed, 110) - 20;
        at.y = random_below(&seed, 110) - 20;
        place_rectangle(models[model], at);
        for (int i = 0; i < CANVAS * CANVAS; i++) {
            const int x = i % CANVAS, y = i / CANVAS;
            if (x >= at.x && x < at.x + width && y >= at.y && y < at.y + at.height) {
                pixels[painted[y][x]]--;
                painted[y][x] = (uint8_t)(model + 1);
                pixels[model + 1]++;
                fragments[model]++;
            }
        }
        /* With occlusion, the new rectangle is in the late pass. */
        studio.frame.flags = layer % 2 ? WN_FRAME_OCCLUSION : 0;
        const wn_pixel_stats stats = measure();
        for (int i = 0; i < MODELS; i++) {
            const wn_model_pixels row = row_of(stats, models[i]);
            assert_int_equal(row.pixels, pixels[i + 1]);
            assert_in_range(row.fragments, layer % 2 ? row.pixels : fragments[i], fragments[i]);
        }
    }
}

static void pixel_stats_count_both_levels_of_a_fade_and_change_no_picture(void **state) {
    (void)state;
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(1, 0, 0), &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(0, 1, 0), &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 50}, {&meshes[1], 1, .min_pixels = 1}};
    const wn_model model = model_with_levels(levels, 2, 1.5f);
    place_rectangle(model, (rectangle){24, 24, 48, 48, 2, 1});
    wn_prepare_desc prepare = {.struct_size = sizeof prepare, .fade_step = 0.25f};
    const wn_view_desc occluding = {sizeof occluding, .flags = WN_VIEW_OCCLUSION};
    wn_view *views[2];
    assert_ok(wn_view_create(studio.scene, &occluding, &views[0]));
    assert_ok(wn_view_create(studio.scene, &occluding, &views[1]));
    studio.frame.prepare = &prepare;
    studio.frame.render_scale = 0.5f;
    uint64_t most_fragments = 0;
    for (int frame = 0; frame < 10; frame++) {
        prepare.lod_scale = frame < 5 ? 1 : 0.5f;
        studio.frame.flags = WN_FRAME_OCCLUSION;
        studio.frame.view = views[0];
        const picture plain = shoot();
        studio.frame.view = views[1];
        const wn_model_pixels row = row_of(measure(), model);
        const picture measured = canvas_read(studio.canvas);
        assert_memory_equal(&plain, &measured, sizeof plain);
        assert_int_equal(row.pixels, 576);
        most_fragments = row.fragments > most_fragments ? row.fragments : most_fragments;
    }
    assert_int_equal(most_fragments, 2 * 576);
    wn_view_destroy(views[0]);
    wn_view_destroy(views[1]);
}

static void pixel_stats_arrive_without_a_stall_and_outlast_their_model(void **state) {
    (void)state;
    wn_pixel_stats stats = {.struct_size = sizeof stats};
    draw();
    assert_int_equal(wn_renderer_read_pixel_stats(studio.renderer, false, &stats), WN_NOT_READY);
    assert_fails(wn_renderer_read_pixel_stats(studio.renderer, true, &stats), WN_ERROR_ARGUMENT,
                 "WN_FRAME_PIXEL_STATS");
    wn_model model, successor;
    wn_object object;
    mat4 transform = {{1}, {0, 1}, {0, 0, 1}, {0, 0, -2, 1}};
    assert_ok(wn_renderer_create_model(studio.renderer, studio.square, (wn_material){0}, &model));
    assert_ok(wn_objects_add(studio.scene, model, 1, transform[0], 0, &object));
    draw();

    strict_set_latency(fixture_strict(), 2);
    strict_forbid_waits(fixture_strict(), true);
    studio.frame.flags = WN_FRAME_PIXEL_STATS;
    draw();
    assert_int_equal(wn_renderer_read_pixel_stats(studio.renderer, false, &stats), WN_NOT_READY);
    assert_ok(wn_objects_remove(studio.scene, 1, &object));
    assert_ok(wn_model_destroy(studio.scene, model));
    assert_ok(
        wn_renderer_create_model(studio.renderer, studio.square, (wn_material){0}, &successor));
    assert_int_equal(successor.index, model.index);
    studio.frame.flags = 0;
    draw();
    draw();
    for (int read = 0; read < 2; read++) {
        assert_ok(wn_renderer_read_pixel_stats(studio.renderer, false, &stats));
        assert_row(stats, model, 2304, 2304);
        assert_int_equal(stats.prepare, 3);
    }
    strict_forbid_waits(fixture_strict(), false);
    assert_ok(wn_renderer_trim(studio.renderer));
    assert_int_equal(measure().count, 0);
}

static void pixel_stats_follow_many_models_and_quads_at_any_first_binding(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.first_binding = 1});
    studio_move_to(fixture_context());
    assert_int_equal(measure().count, 0);
    wn_geometry quads;
    assert_ok(wn_geometry_create_quads(studio.renderer, (const uint32_t[2]){5 << 15}, 1, &quads));
    const wn_model block = model_of(quads, (wn_material){0});
    place(block, (mat4){{10}, {0, 10}, {0, 0, 1}, {0, 0, -49, 1}});
    assert_row(measure(), block, 100, 100);

    for (int i = 0; i < 20000; i++) {
        wn_model unused;
        assert_ok(
            wn_renderer_create_model(studio.renderer, studio.square, (wn_material){0}, &unused));
    }
    const wn_model last = put_rectangle((wn_material){0}, (rectangle){40, 40, 10, 11, 5, 1});
    const wn_pixel_stats stats = measure();
    assert_int_equal(stats.count, 2);
    assert_row(stats, block, 100 - 6, 100);
    assert_row(stats, last, 110, 110);
}

int run_pixel_stats_tests(void) {
    const struct CMUnitTest tests[] = {
        fresh_studio_test(pixel_stats_of_worked_rectangles),
        fresh_studio_test(pixel_stats_match_a_painter_on_the_cpu),
        fresh_studio_test(pixel_stats_count_both_levels_of_a_fade_and_change_no_picture),
        fresh_studio_test(pixel_stats_arrive_without_a_stall_and_outlast_their_model),
        studio_test(pixel_stats_follow_many_models_and_quads_at_any_first_binding),
    };
    return cmocka_run_group_tests_name("pixel stats", tests, NULL, NULL);
}

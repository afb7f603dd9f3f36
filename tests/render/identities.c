/* Object identities as an output of the frame, and the outlines that are found in them. */
#include "render/suites.h"

#include <stdlib.h>
#include <string.h>

enum { CHOSEN = 2, ALSO_CHOSEN = 4, UNTOUCHED = 0xABCD };

typedef struct identities {
    wn_object at[CANVAS][CANVAS];
} identities;

static GLuint texture_of(GLenum format, GLsizei width, GLsizei height) {
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, 1, format, width, height);
    return name;
}

static const identities *draw_identities(void) {
    static identities seen;
    const GLuint name = texture_of(GL_RG32UI, CANVAS, CANVAS);
    glClearTexImage(name, 0, GL_RG_INTEGER, GL_UNSIGNED_INT, &(wn_object){UNTOUCHED, UNTOUCHED});
    studio.frame.identity_texture = name;
    draw();
    studio.frame.identity_texture = 0;
    glGetTextureImage(name, 0, GL_RG_INTEGER, GL_UNSIGNED_INT, sizeof seen, &seen);
    glDeleteTextures(1, &name);
    return &seen;
}

static bool same(wn_object a, wn_object b) {
    return a.index == b.index && a.generation == b.generation;
}

static int count_of(const identities *seen, wn_object object) {
    int count = 0;
    for (int i = 0; i < CANVAS * CANVAS; i++) {
        count += same(seen->at[i / CANVAS][i % CANVAS], object);
    }
    return count;
}

static wn_object choose(wn_object object, uint32_t layers) {
    assert_ok(wn_objects_set_layers(studio.scene, 1, &object, 1 | layers));
    return object;
}

/* At this distance a unit is a pixel. */
static wn_object put_rectangle(float left, float bottom, float right, float top) {
    mat4 transform = {{(right - left) / 2},
                      {0, (top - bottom) / 2},
                      {0, 0, 1},
                      {(left + right) / 2 - MIDDLE, (bottom + top) / 2 - MIDDLE, -MIDDLE, 1}};
    return place(model_of(studio.square, flat_color(0, 0, 1)), transform);
}

static void use_outlines(const wn_outline *outlines, uint32_t count) {
    studio.frame.outlines = outlines;
    studio.frame.outline_count = count;
}

/* ---- Identities ----------------------------------------------------------------------------- */

static void identities_agree_with_picks_through_holes_glass_and_fades(void **state) {
    (void)state;
    const wn_texture half =
        texture((const uint8_t[]){0, 0, 0, 0, 0, 0, 0, 255}, 2, 1, WN_TEXTURE_NEAREST);
    const wn_material leaf =
        material((wn_material_desc){.texture = half, .flags = WN_MATERIAL_ALPHA_TEST});
    const wn_material glass =
        material((wn_material_desc){.color = {1, 1, 1, 0.2f}, .flags = WN_MATERIAL_BLENDED});
    wn_mesh mesh;
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(1, 0, 0), &mesh));
    const wn_model fading = model_with_levels(&(wn_lod){&mesh, 1, .min_pixels = 10}, 1, 1.5f);
    const wn_object objects[] = {
        {0},
        put(studio.square, flat_color(1, 1, 1), 0, 0, -9, 7),
        choose(put(studio.square, leaf, -1, 0, -2, 0.5f), CHOSEN),
        put(studio.square, glass, -1, 0, -4, 1.5f),
        place(fading, (mat4){{1}, {0, 1}, {0, 0, 1}, {1.5f, 0, -3, 1}}),
    };
    wn_prepare_desc prepare = {.struct_size = sizeof prepare, .fade_step = 1.0f / 64};
    studio.frame.prepare = &prepare;
    use_outlines(&(wn_outline){CHOSEN, 1, .color = {1, 1, 1, 1}}, 1);
    draw();
    prepare.lod_scale = 0.01f;

    glEnable(GL_BLEND); /* the host's, of every draw buffer */
    glBlendFunc(GL_ONE, GL_ONE);
    uint32_t met = 0, through_fade = 0;
    for (uint32_t x = 1; x < CANVAS; x += 2) {
        const uint32_t y = 44 + x % 7;
        wn_pick pick = {.struct_size = sizeof pick};
        assert_ok(wn_renderer_pick(studio.renderer, x, y));
        const wn_object seen = draw_identities()->at[y][x];
        assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
        assert_memory_equal(&seen, &pick.object, sizeof seen);
        for (uint32_t i = 0; i < 5; i++) {
            met |= (uint32_t)same(seen, objects[i]) << i;
        }
        through_fade += x > 56 && x < 84 && same(seen, objects[1]);
    }
    glDisable(GL_BLEND);
    assert_int_equal(met, 31);
    assert_true(through_fade > 0);
}

static void every_bit_of_a_generation_arrives(void **state) {
    (void)state;
    enum { SIDE = 32, COUNT = SIDE * SIDE };
    const wn_model model = model_of(studio.square, flat_color(1, 1, 1));
    static struct {
        float transform[8];
        uint32_t model, generation;
    } records[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        const float x = 3 * (float)column - 46.5f, y = 3 * (float)row - 46.5f;
        memcpy(records[i].transform, (float[8]){x, y, -MIDDLE, 1.5f, 0, 0, 0, 1}, sizeof(float[8]));
        records[i].model = model.index;
        records[i].generation = ~(i * 0x9E3779B1u);
    }
    const GLuint buffer = buffer_create(records, sizeof records);
    wn_gpu_update_desc update = {sizeof update,
                                 .transforms = {buffer, sizeof *records, 0},
                                 .models = {buffer, sizeof *records, 32},
                                 .generations = {buffer, sizeof *records, 36},
                                 .count = COUNT,
                                 .format = WN_TRANSFORM_COMPACT};
    assert_ok(wn_objects_reserve(studio.scene, COUNT, &update.first_index));
    assert_ok(wn_objects_update_gpu(studio.scene, &update));

    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    for (int round = 0; round < 2; round++) {
        const identities *seen = draw_identities();
        for (uint32_t i = 0; i < CANVAS * CANVAS; i++) {
            const uint32_t x = i % CANVAS, y = i / CANVAS, record = y / 3 * SIDE + x / 3;
            assert_int_equal(seen->at[y][x].index, update.first_index + record);
            assert_int_equal(seen->at[y][x].generation, records[record].generation);
        }
        studio.frame.framebuffer = multisampled.framebuffer;
    }
    assert_ok(wn_objects_release(studio.scene, update.first_index));
    canvas_destroy(multisampled);
    buffer_destroy(buffer);
}

static void identities_fill_the_viewport_at_any_scale_and_nothing_else(void **state) {
    (void)state;
    const wn_object right_half = put(studio.square, flat_color(1, 0, 0), 4, 0, -2, 4);
    studio.camera.width = 40;
    studio.camera.height = 28;
    studio.frame.x = 30;
    studio.frame.y = 50;
    for (int halved = 0; halved < 2; halved++) {
        studio.frame.render_scale = halved ? 0.5f : 0;
        const identities *seen = draw_identities();
        assert_int_equal(count_of(seen, right_half), 20 * 28);
        assert_int_equal(count_of(seen, (wn_object){0}), 20 * 28);
        assert_true(same(seen->at[50][50], right_half) && same(seen->at[77][69], right_half));
        assert_int_equal(seen->at[50][29].index, UNTOUCHED);
    }
}

static void identities_are_of_what_shows_in_every_kind_of_frame(void **state) {
    (void)state;
    const wn_object object = put_rectangle(20, 30, 60, 50);
    const wn_material glass =
        material((wn_material_desc){.color = {1, 1, 1, 0.2f}, .flags = WN_MATERIAL_BLENDED});
    const wn_object pane = put(studio.square, glass, 24, 24, -MIDDLE, 5);
    const identities plain = *draw_identities();
    assert_int_equal(count_of(&plain, object), 40 * 20);
    assert_int_equal(count_of(&plain, pane), 10 * 10);
    assert_int_equal(count_of(&plain, (wn_object){0}), CANVAS * CANVAS - 900);

    static const uint32_t kinds[][2] = {{WN_FRAME_OCCLUSION, WN_SHOW_BOUNDS | WN_SHOW_LEVELS},
                                        {WN_FRAME_DEPTH_PREPASS, 0},
                                        {0, WN_SHOW_OVERDRAW}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        studio.frame.flags = kinds[i][0];
        studio.frame.show = kinds[i][1];
        assert_memory_equal(draw_identities(), &plain, sizeof plain);
    }
    studio.frame.show = 0;

    mat4 aside;
    glm_translate_make(aside, (vec3){7, 0, 0});
    wn_camera observer = studio.camera;
    observer.view = aside[0];
    studio.frame.observer = &observer;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    assert_memory_equal(&draw_identities()->at[40][7], plain.at[40], 80 * sizeof(wn_object));

    studio.frame.observer = NULL;
    studio.frame.flags = WN_FRAME_KEEP;
    glClearNamedFramebufferfv(studio.canvas.framebuffer, GL_DEPTH, 0, &(float){0.5f});
    assert_int_equal(count_of(draw_identities(), (wn_object){0}), CANVAS * CANVAS);
}

/* ---- Outlines ------------------------------------------------------------------------------- */

static void outline_has_its_width_and_colour_whatever_the_exposure(void **state) {
    (void)state;
    choose(put_rectangle(20, 30, 60, 50), CHOSEN);
    put_rectangle(20, 70, 60, 80);
    choose(put_rectangle(80, -5, 100, 10), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 2.5f, .color = {1, 0.25, 0, 1}}, 1);
    studio.frame.exposure = 0.5f;
    const picture seen = shoot();
    static const double ink[] = {0, 1, 1, 0.5, 0};
    for (int i = 0; i < 5; i++) {
        assert_pixel(seen, 59 + i, 40, ink[i], 0.25 * ink[i], i ? 0 : 0.5);
        assert_pixel(seen, 40, 30 - i, ink[i], 0.25 * ink[i], i ? 0 : 0.5);
    }
    assert_pixel(seen, 60, 75, 0, 0, 0);
    assert_pixel(seen, CANVAS - 1, 0, 0, 0, 0.5); /* the viewport's border is no edge */
}

static void zeros_in_an_outline_select_its_defaults(void **state) {
    (void)state;
    choose(put_rectangle(20, 30, 60, 50), CHOSEN);
    put_rectangle(20, 70, 60, 80);
    use_outlines((const wn_outline[]){{CHOSEN, .color = {1, 1, 0}}, {0}}, 2);
    const picture seen = shoot();
    for (int x = 60; x < 63; x++) {
        const double ink = x < 62;
        assert_pixel(seen, x, 40, ink, ink, 0);
        assert_pixel(seen, x, 75, ink, ink, ink);
    }
}

/* The distance from a pixel to the nearest that the object covers, by trying them all. */
static double distance_to(const identities *seen, wn_object object, int x, int y) {
    double least = CANVAS;
    for (int row = y < 8 ? 0 : y - 8; row <= y + 8 && row < CANVAS; row++) {
        for (int column = x < 8 ? 0 : x - 8; column <= x + 8 && column < CANVAS; column++) {
            if (same(seen->at[row][column], object)) {
                least = fmin(least, hypot(column - x, row - y));
            }
        }
    }
    return least;
}

static void random_outlines_match_a_search_of_every_pixel(void **state) {
    (void)state;
    uint32_t seed = 7;
    wn_object objects[4];
    for (int i = 0; i < 4; i++) {
        objects[i] = choose(put(studio.cube, flat_color(0, 0, 0), 0, 0, -5, 1), 0x1Eu << i);
    }
    for (int round = 0; round < 6; round++) {
        wn_outline outlines[4];
        for (int i = 0; i < 4; i++) {
            float r[9];
            for (int k = 0; k < 9; k++) {
                seed = seed * 1664525u + 1013904223u;
                r[k] = (float)(seed >> 8) / (1 << 24);
            }
            mat4 transform;
            glm_translate_make(transform, (vec3){7 * r[0] - 3.5f, 7 * r[1] - 3.5f, -5});
            glm_rotate(transform, 6 * r[2], (vec3){r[3], r[4], 0.5f});
            assert_ok(wn_objects_move(studio.scene, 1, &objects[i], transform[0], 0));
            outlines[i] =
                (wn_outline){2u << i, 7 * r[5], .color = {r[6], r[7], r[8], 0.5f + r[3] / 2}};
        }
        use_outlines(outlines, 4);
        const identities *seen = draw_identities();
        const picture drawn = canvas_read(studio.canvas);
        for (int pixel = 0; pixel < CANVAS * CANVAS; pixel++) {
            const int x = pixel % CANVAS, y = pixel / CANVAS;
            double color[3] = {0};
            for (int i = 3; i >= 0; i--) {
                const double distance = distance_to(seen, objects[i], x, y);
                const double ink =
                    fmin(fmax(outlines[i].width + 1 - distance, 0), 1) * outlines[i].color[3];
                for (int k = 0; k < 3; k++) {
                    color[k] =
                        distance > 0 ? color[k] + ink * (outlines[i].color[k] - color[k]) : 0;
                }
            }
            assert_pixel(drawn, x, y, color[0], color[1], color[2]);
        }
    }
}

static void touching_objects_have_one_line_between_them(void **state) {
    (void)state;
    choose(put_rectangle(10, 10, 40, 40), CHOSEN);
    choose(put_rectangle(40, 10, 70, 40), CHOSEN);
    choose(put_rectangle(10, 40, 40, 70), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 4, .color = {1, 0, 0, 1}}, 1);
    const picture seen = shoot();
    for (int i = 35; i < 45; i++) {
        const double ink = i >= 38 && i < 42;
        assert_pixel(seen, i, 25, ink, 0, 1 - ink);
        assert_pixel(seen, 25, i, ink, 0, 1 - ink);
    }
}

static void samples_place_an_outline_within_a_pixel(void **state) {
    (void)state;
    const canvas target = canvas_create(GL_RGBA8, GL_DEPTH24_STENCIL8, 4);
    studio.frame.framebuffer = target.framebuffer;
    choose(put_rectangle(20.25f, 30.75f, 40.25f, 50), CHOSEN);
    choose(put_rectangle(40.25f, 30.75f, 60, 50), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 2, .color = {1, 0, 0, 1}}, 1);
    const picture seen = shoot();
    assert_pixel(seen, 17, 40, 0, 0, 0);
    assert_pixel(seen, 18, 40, 0.75, 0, 0);
    assert_pixel(seen, 19, 40, 1, 0, 0);
    assert_pixel(seen, 20, 40, 0.25, 0, 0.75);
    assert_pixel(seen, 30, 28, 0.25, 0, 0);
    assert_pixel(seen, 30, 29, 1, 0, 0);
    assert_pixel(seen, 39, 40, 0.75, 0, 0.25);
    assert_pixel(seen, 40, 40, 1, 0, 0);
    assert_pixel(seen, 41, 40, 0.25, 0, 0.75);
    canvas_destroy(target);
}

static void outline_keeps_its_width_in_a_scaled_viewport(void **state) {
    (void)state;
    choose(put(studio.square, flat_color(0, 0, 0), 4, 0, -2, 4), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 6, .color = {1, 1, 1, 1}}, 1);
    studio.camera.width = studio.camera.height = 40;
    studio.frame.x = studio.frame.y = 30;
    for (int halved = 0; halved < 2; halved++) {
        studio.frame.render_scale = halved ? 0.5f : 0;
        const picture seen = shoot();
        for (int x = 30; x < 70; x++) {
            assert_int_equal(seen.pixels[50][x][0] > 127, x >= 44 && x < 50);
        }
    }
}

static void outline_is_blended_over_a_kept_linear_picture(void **state) {
    (void)state;
    const canvas target = canvas_create(GL_RGBA16F, 0, 0);
    glClearNamedFramebufferfv(target.framebuffer, GL_COLOR, 0, (const float[]){0, 2, 0, 1});
    studio.frame.framebuffer = target.framebuffer;
    studio.frame.flags = WN_FRAME_KEEP | WN_FRAME_LINEAR;
    choose(put_rectangle(20, 30, 60, 50), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 1, .color = {8, 0, 0, 0.25f}}, 1);
    draw();
    float pixels[3][3];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target.framebuffer);
    glReadPixels(59, 40, 3, 1, GL_RGB, GL_FLOAT, pixels);
    static const float expected[3][3] = {{0, 0, 1}, {2, 1.5f, 0}, {0, 2, 0}};
    for (int i = 0; i < 9; i++) {
        assert_float_equal(pixels[i / 3][i % 3], expected[i / 3][i % 3], 1e-2f);
    }
    canvas_destroy(target);
}

/* ---- Costs and refusals --------------------------------------------------------------------- */

static strict_counts counts_of_a_frame(void) {
    strict_take_counts(fixture_strict());
    draw();
    return strict_take_counts(fixture_strict());
}

static void outlines_cost_two_draws_and_memory_only_while_in_use(void **state) {
    (void)state;
    choose(put_rectangle(20, 30, 60, 50), CHOSEN);
    assert_ok(wn_renderer_trim(studio.renderer));
    for (int frame = 0; frame < 4; frame++) {
        draw();
    }
    const strict_counts without = counts_of_a_frame();
    const uint64_t bytes = renderer_stats().target_bytes;

    const wn_outline outline = {CHOSEN, 2, .color = {1, 0, 0, 1}};
    use_outlines(&outline, 1);
    const strict_counts with = counts_of_a_frame();
    assert_int_equal(with.draws, without.draws + 2);
    assert_int_equal(with.dispatches, without.dispatches);
    assert_int_equal(with.barriers, without.barriers);
    assert_int_equal(renderer_stats().target_bytes, bytes + (uint64_t)16 * CANVAS * CANVAS);

    for (uint32_t frame = 0; frame < 4; frame++) {
        use_outlines(&outline, frame % 2);
        assert_int_equal(counts_of_a_frame().allocations, 0);
    }
    use_outlines(NULL, 0);
    for (int frame = 0; frame < 200 && renderer_stats().target_bytes > bytes; frame++) {
        draw();
    }
    assert_int_equal(renderer_stats().target_bytes, bytes);
}

static void assert_refused(const char *words) {
    const uint64_t bytes = renderer_stats().target_bytes;
    assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, words);
    assert_int_equal(renderer_stats().target_bytes, bytes);
}

static void bad_textures_and_outlines_are_refused(void **state) {
    (void)state;
    GLuint names[] = {texture_of(GL_RG32F, CANVAS, CANVAS),
                      texture_of(GL_RG32UI, CANVAS, CANVAS - 1), 0, 54321};
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 1, &names[2]);
    static const char *const causes[] = {"not GL_RG32UI", "96 x 95, and the viewport needs 96 x 96",
                                         "GL_TEXTURE_2D", "(54321) is not a texture"};
    for (int i = 0; i < 4; i++) {
        studio.frame.identity_texture = names[i];
        assert_refused(causes[i]);
    }
    glDeleteTextures(3, names);
    studio.frame.identity_texture = 0;

    wn_outline outlines[5] = {[1].width = 31};
    use_outlines(outlines, 2);
    assert_refused("outlines[1].width (31) must be from 0 to 30");
    outlines[1] = (wn_outline){.color = {0, NAN}};
    assert_refused("outlines[1].color");
    outlines[1] = (wn_outline){.color[3] = 2};
    assert_refused("alpha (2)");
    outlines[1] = (wn_outline){.reserved[1] = 1};
    assert_refused("outlines[1].reserved");
    use_outlines(outlines, 5);
    assert_refused("outline_count");
    use_outlines(NULL, 1);
    assert_refused("outlines is NULL");
}

static void outlined_frame_that_lacks_memory_leaves_nothing_behind(void **state) {
    (void)state;
    choose(put_rectangle(20, 30, 60, 50), CHOSEN);
    use_outlines(&(wn_outline){CHOSEN, 2, .color = {1, 0, 0, 1}}, 1);
    const picture expected = shoot();
    for (uint32_t image = 1; image <= 5; image++) {
        assert_ok(wn_renderer_trim(studio.renderer));
        strict_fail_allocation(fixture_strict(), image);
        assert_fails(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame),
                     WN_ERROR_MEMORY, "winnow");
        assert_int_equal(renderer_stats().target_bytes, 0);
        const picture seen = shoot();
        assert_int_equal(count_differences(&seen, &expected, 0), 0);
    }
}

int run_identity_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(every_bit_of_a_generation_arrives),
        studio_test(identities_fill_the_viewport_at_any_scale_and_nothing_else),
        studio_test(outline_has_its_width_and_colour_whatever_the_exposure),
        studio_test(zeros_in_an_outline_select_its_defaults),
        studio_test(random_outlines_match_a_search_of_every_pixel),
        studio_test(touching_objects_have_one_line_between_them),
        studio_test(samples_place_an_outline_within_a_pixel),
        studio_test(outline_keeps_its_width_in_a_scaled_viewport),
        studio_test(outline_is_blended_over_a_kept_linear_picture),
        studio_test(outlines_cost_two_draws_and_memory_only_while_in_use),
        studio_test(outlined_frame_that_lacks_memory_leaves_nothing_behind),
        studio_test(bad_textures_and_outlines_are_refused),
        studio_test(identities_are_of_what_shows_in_every_kind_of_frame),
        studio_test(identities_agree_with_picks_through_holes_glass_and_fades),
    };
    return cmocka_run_group_tests_name("identities", tests, NULL, NULL);
}

/* Culling never changes the picture: each technique against the same frame without it. */
#include "render/suites.h"

enum { BLOCKS = 12, CELLS = 24 };

/* Streets of tall blocks, with small things and glass between them. No two faces share a plane. */
static wn_object put_town(void) {
    const wn_material glass =
        material((wn_material_desc){.color = {0, 1, 1, 0.5f}, .flags = WN_MATERIAL_BLENDED});
    const wn_model block = model_of(studio.cube, (wn_material){0}),
                   pane = model_of(studio.cube, glass);
    for (int i = 0; i < BLOCKS * BLOCKS; i++) {
        const int column = i % BLOCKS, row = i / BLOCKS;
        const float x = (float)(10 * column - 55), z = (float)(10 * row - 55);
        const wn_object objects[] = {
            place(block, (mat4){{3.5f}, {0, 9}, {0, 0, 3.5f}, {x, 5, z, 1}}),
            place(block, (mat4){{-0.4f}, {0, 0.4f}, {0, 0, 0.4f}, {x + 4.2f, 1, z, 1}}),
            place(pane, (mat4){{0.4f}, {0, 0.4f}, {0, 0, 0.4f}, {x, 2, z + 4.2f, 1}}),
        };
        const uint32_t tints[2][4] = {{0xff404040u | (uint32_t)i * 2654435761u}, {0xff0000ffu}};
        assert_ok(wn_objects_set_data(studio.scene, 2, objects, tints, 0));
    }
    glm_vec3_one(studio.sky.ambient_above);
    glm_vec3_copy((vec3){1, 4, 2}, studio.sky.up);
    return place(block, (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 2, 0, 1}});
}

/* The frame without occlusion has a view of its own, so that it leaves the other's
 * history alone. */
static void walk_with_and_without_occlusion(wn_object mover, wn_view *plain_view) {
    uint32_t kept = 0, all = 0;
    for (int step = 0; step < 8; step++) {
        const float along = 0.7f * (float)step, cut = step < 4 ? 1.0f : -1.0f;
        look(0.3f, 2, cut * (21 - along), 3 + along, 2, 0);
        mat4 transform = {{1.3f}, {0, 2}, {0, 0, 0.2f}, {along - 2, 2, cut * 14.1f, 1}};
        assert_ok(wn_objects_move(studio.scene, 1, &mover, transform[0], 0));
        studio.camera.width = step < 6 ? CANVAS : 77;
        studio.camera.height = step < 6 ? CANVAS : 51;

        studio.frame.view = NULL;
        studio.frame.flags = WN_FRAME_OCCLUSION;
        const picture culled = shoot();
        kept += listed();
        studio.frame.view = plain_view;
        studio.frame.flags = 0;
        const picture whole = shoot();
        all += listed();
        assert_int_equal(count_differences(&culled, &whole, 0), 0);
    }
    assert_true(kept < all * 3 / 4);
}

static void occlusion_changes_no_pixel(void **state) {
    (void)state;
    const wn_object mover = put_town();
    wn_view *plain_view = NULL;
    assert_ok(wn_view_create(studio.scene, NULL, &plain_view));
    for (uint64_t convention = 0; convention < 4; convention++) {
        use_depth_convention(convention);
        walk_with_and_without_occlusion(mover, plain_view);
    }
    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH_COMPONENT32F, 4);
    studio.frame.framebuffer = multisampled.framebuffer;
    walk_with_and_without_occlusion(mover, plain_view);
    canvas_destroy(multisampled);
    wn_view_destroy(plain_view);
}

static void occlusion_changes_no_pixel_at_any_render_scale(void **state) {
    (void)state;
    const wn_object mover = put_town();
    wn_view *plain_view = NULL;
    assert_ok(wn_view_create(studio.scene, NULL, &plain_view));
    const canvas multisampled = canvas_create(GL_RGBA8, GL_DEPTH_COMPONENT32F, 4);
    for (int i = 0; i < 4; i++) {
        use_depth_convention(i % 2 ? WN_DEPTH_REVERSED | WN_DEPTH_ZERO_TO_ONE : 0);
        studio.frame.framebuffer = i < 2 ? studio.canvas.framebuffer : multisampled.framebuffer;
        studio.frame.render_scale = (const float[]){0.83f, 0.17f, 0.31f, 0.62f}[i];
        walk_with_and_without_occlusion(mover, plain_view);
    }
    canvas_destroy(multisampled);
    wn_view_destroy(plain_view);
}

static void occlusion_can_be_switched_each_frame_and_spares_hidden_casters(void **state) {
    (void)state;
    put_town();
    put_box((wn_material){0}, (vec3){0, -1, 0}, (vec3){99, 1, 99});
    const wn_sun sun = {sizeof sun, {1, 3, -2}, .shadow_distance = 60, .shadow_size = 256};
    studio.frame.sun = &sun;
    look(0.3f, 2, 21, 5, 0, 0);
    const picture whole = shoot();
    const uint32_t all = listed();
    for (int frame = 0; frame < 8; frame++) {
        studio.frame.flags = frame % 4 == 3 ? 0 : WN_FRAME_OCCLUSION;
        const picture seen = shoot();
        assert_int_equal(count_differences(&seen, &whole, 0), 0);
        assert_true(frame % 4 != 2 || listed() < all);
        assert_true(frame % 4 != 3 || listed() == all);
    }
}

static wn_model red_then_green(float limit, float last_limit) {
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(1, 0, 0), &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(0, 1, 0), &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = limit},
                             {&meshes[1], 1, .min_pixels = last_limit}};
    return model_with_levels(levels, 2, 1.5f);
}

static void cross_fade_leaves_no_gap_and_draws_no_pixel_twice(void **state) {
    (void)state;
    const size_t area = (size_t)48 * 48;
    place(red_then_green(50, 10), (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 0, -2, 1}});
    wn_prepare_desc prepare = {.struct_size = sizeof prepare, .fade_step = 0.125f};
    studio.frame.prepare = &prepare;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    for (int frame = 0; frame < 10; frame++) {
        draw();
    }
    prepare.lod_scale = 0.5f;
    size_t red = area, mixed_frames = 0;
    for (int frame = 0; frame < 10; frame++) {
        studio.frame.show = frame % 2 ? 0 : WN_SHOW_OVERDRAW;
        const picture seen = shoot();
        if (studio.frame.show) {
            const uint8_t *once = seen.pixels[MIDDLE][MIDDLE];
            assert_pixel(seen, MIDDLE, MIDDLE, 0, 0.02, 0.5);
            assert_int_equal(count_color(&seen, once[0], once[1], once[2]), area);
            continue;
        }
        assert_in_range(count_color(&seen, 255, 0, 0), red > area / 3 ? red - area / 3 : 0, red);
        red = count_color(&seen, 255, 0, 0);
        assert_int_equal(red + count_color(&seen, 0, 255, 0), area);
        mixed_frames += red > 0 && red < area;
    }
    assert_int_equal(red, 0);
    assert_true(mixed_frames >= 3);
}

static void object_fades_out_with_its_shadow(void **state) {
    (void)state;
    place(red_then_green(1000, 20), (mat4){{1}, {0, 1}, {0, 0, 1}, {-2, 0, -4, 1}});
    put(studio.square, (wn_material){0}, 0, 0, -8, 20);
    const wn_sun sun = {
        sizeof sun, {-1, 0, 1}, .shadow_distance = 20, .cascades = 1, .shadow_size = 512};
    wn_prepare_desc prepare = {.struct_size = sizeof prepare, .fade_step = 0.25f};
    studio.frame.prepare = &prepare;
    studio.frame.sun = &sun;
    int green[8], shadow[8];
    for (int frame = -6; frame < 8; frame++) {
        prepare.lod_scale = frame > 0 ? 0.25f : 1;
        const picture seen = shoot();
        int light = 0;
        for (int i = 0; i < 64; i++) {
            light += seen.pixels[MIDDLE - 4 + i / 8][56 + i % 8][0];
        }
        green[frame < 0 ? 0 : frame] = (int)count_color(&seen, 0, 255, 0);
        shadow[frame < 0 ? 0 : frame] = light;
    }
    assert_int_equal(green[0], 24 * 24);
    assert_in_range(green[2], green[0] / 8, green[0] * 7 / 8);
    assert_int_equal(green[7], 0);
    assert_int_equal(shadow[0], 0);
    assert_in_range(shadow[2], shadow[7] / 8, shadow[7] * 15 / 16);
}

static void grid_changes_no_pixel_under_a_lamp(void **state) {
    (void)state;
    static uint8_t cells[CELLS][CELLS];
    const wn_model cube = model_of(studio.cube, (wn_material){0});
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int x = i % CELLS, z = i / CELLS;
        const bool solid =
            (x % 4 == 0 && z % 4 != 2) || (z % 4 == 0 && x % 8 != 1) || x == 0 || z == 0;
        const float half = solid ? 0.5f : 0.1f;
        cells[z][x] = solid ? WN_CELL_SOLID : 0;
        place(cube, (mat4){{half},
                           {0, half},
                           {0, 0, half},
                           {(float)x + 0.5f, solid ? 0.5f : 0.15f, (float)z + 0.5f, 1}});
    }
    put_box((wn_material){0}, (vec3){12, -1, 12}, (vec3){12, 1, 12});
    const wn_grid_desc desc = {
        .struct_size = sizeof desc, .cells = cells[0], .width = CELLS, .depth = CELLS};
    wn_grid *grid = NULL;
    assert_ok(wn_grid_create(&desc, &grid));

    wn_prepare_desc prepare = {.struct_size = sizeof prepare};
    /* The lamp is round a corner, so some of its casters are out of sight. */
    const wn_lamp lamp = {sizeof lamp, {13.5f, 0.6f, 9.3f}, {3, 3, 3}, 3, .shadow_size = 64};
    studio.frame.prepare = &prepare;
    studio.frame.lamp = &lamp;
    for (int step = 0; step < 5; step++) {
        look(9.4f + (float)step, 0.5f, 10.4f, 20, 0.3f, 9.0f + (float)step);
        assert_ok(wn_grid_look(grid, &studio.camera, 3));
        prepare.grid = grid;
        const picture culled = shoot();
        const uint32_t kept = listed();
        prepare.grid = NULL;
        const picture whole = shoot();
        assert_true(kept < listed());
        assert_true(count_color(&whole, 0, 0, 0) < CANVAS * CANVAS - 50);
        assert_int_equal(count_differences(&culled, &whole, 0), 0);
    }
    wn_grid_destroy(grid);
}

int run_culling_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(occlusion_changes_no_pixel),
        studio_test(occlusion_changes_no_pixel_at_any_render_scale),
        studio_test(occlusion_can_be_switched_each_frame_and_spares_hidden_casters),
        studio_test(cross_fade_leaves_no_gap_and_draws_no_pixel_twice),
        studio_test(object_fades_out_with_its_shadow),
        studio_test(grid_changes_no_pixel_under_a_lamp),
    };
    return cmocka_run_group_tests_name("culling", tests, NULL, NULL);
}

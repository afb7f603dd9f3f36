/* A scene in double precision looks the same wherever it is. */
#include "render/suites.h"

#include <string.h>

static const double sites[][3] = {
    {1e7, 0, 0},
    {0, -1e7, 0},
    {0, 0, 1e7},
    {-9876543.21, 7654321.987, 8388607.77}, /* across a power of two */
    {4e9 + 0.3, -123456.789, -2.5e9},
};
enum { SITES = sizeof sites / sizeof sites[0], MOST_THINGS = 320 };

/* All is given from the site, and passed on in floats if `in_floats`. */
static struct {
    bool in_floats;
    double site[3], view[16], observer_view[16], lamp_position[3];
    mat4 placed[MOST_THINGS];
    wn_object objects[MOST_THINGS];
    size_t count;
    wn_sun sun;
    wn_lamp lamp;
    wn_prepare_desc prepare;
} world;

static void begin_world(bool in_floats) {
    memset(&world, 0, sizeof world);
    world.in_floats = in_floats;
    studio_replace_renderer(in_floats ? 0 : WN_SCENE_DOUBLE_PRECISION);
    world.sun =
        (wn_sun){sizeof(wn_sun), {0.5f, 0.8f, 0.3f}, {0.5f, 0.5f, 0.4f}, .shadow_distance = 12,
                 .cascades = 2,  .shadow_size = 64}; /* coarse, so that a shifted texel shows */
    world.lamp =
        (wn_lamp){sizeof(wn_lamp), {0.3f, -0.2f, -1.7f}, {0.5f, 0.2f, 0}, 5, .shadow_size = 64};
    world.prepare = (wn_prepare_desc){sizeof(wn_prepare_desc), .fade_step = 1};
    studio.frame.sun = &world.sun;
    studio.frame.lamp = &world.lamp;
    studio.frame.prepare = &world.prepare;
}

static void widen(mat4 matrix, double wide[16]) {
    for (int i = 0; i < 16; i++) {
        wide[i] = matrix[i / 4][i % 4];
    }
}

static wn_object add(wn_model model, vec3 at, float angle, vec3 scale) {
    assert_true(world.count < MOST_THINGS);
    vec4 *transform = world.placed[world.count];
    glm_translate_make(transform, at);
    glm_rotate_y(transform, angle, transform);
    glm_scale(transform, scale);
    return world.objects[world.count++] = place(model, transform);
}

static void move_to(const double site[3]) {
    memcpy(world.site, site, sizeof world.site);
    for (size_t i = 0; i < world.count; i++) {
        double transform[16];
        widen(world.placed[i], transform);
        for (int axis = 0; axis < 3; axis++) {
            transform[12 + axis] += site[axis];
        }
        assert_ok(wn_objects_move_double(studio.scene, 1, &world.objects[i], transform, 0));
    }
    for (int axis = 0; axis < 3; axis++) {
        world.lamp_position[axis] = site[axis] + world.lamp.position[axis];
    }
    world.lamp.position_double = world.lamp_position;
}

static void aim(wn_camera *camera, double view[16], vec3 eye, vec3 at) {
    static mat4 narrow[2];
    vec4 *in_floats = narrow[view == world.view];
    glm_lookat(eye, at, GLM_YUP, in_floats);
    widen(in_floats, view);
    for (int i = 0; i < 9; i++) {
        view[12 + i % 3] -= view[i / 3 * 4 + i % 3] * world.site[i / 3];
    }
    camera->view = world.in_floats ? in_floats[0] : NULL;
    camera->view_double = world.in_floats ? NULL : view;
}

static wn_model unit_block(void) {
    static const uint32_t faces[6][2] = {{0 << 15}, {1 << 15}, {2 << 15},
                                         {3 << 15}, {4 << 15}, {5 << 15}};
    wn_geometry quads;
    assert_ok(wn_geometry_create_quads(studio.renderer, faces, 6, &quads));
    return model_of(quads, material((wn_material_desc){.color = {0.3f, 0.8f, 0.2f, 1},
                                                       .flags = WN_MATERIAL_GRAIN}));
}

/* Nothing in it is as large as the step between floats, but for the ground. */
static void put_garden(void) {
    const wn_model stone = model_of(studio.cube, (wn_material){0}), block = unit_block();
    add(stone, (vec3){0, -2, 0}, 0, (vec3){30, 1, 30});
    for (int i = 0; i < 40; i++) {
        const float angle = 2.4f * (float)i, radius = 0.4f * sqrtf((float)i + 1);
        add(i % 3 ? stone : block, (vec3){radius * cosf(angle), -0.9f, radius * sinf(angle) - 2.6f},
            angle, i % 3 ? (vec3){0.04f, 0.35f, 0.17f} : (vec3){0.3f, 0.3f, 0.3f});
    }
    for (int i = 0; i < 3; i++) { /* centimetres apart, and not in order */
        wn_material_desc glass = {.color[3] = 0.5f, .flags = WN_MATERIAL_BLENDED};
        glass.color[i] = 1;
        add(model_of(studio.square, material(glass)),
            (vec3){-0.3f, -0.2f, -1 - 0.03f * (float)(2 * i % 3)}, 0, (vec3){0.2f, 0.2f, 1});
    }
    for (int i = 0; i < 6; i++) { /* a wall, and crumbs that it hides */
        add(stone, (vec3){-0.8f + 0.02f * (float)i, 0.3f, i ? -1.4f : -1.3f}, 0,
            i ? (vec3){0.02f, 0.02f, 0.02f} : (vec3){0.3f, 0.25f, 0.01f});
    }
    wn_mesh levels[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, (wn_material){0}, &levels[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, (wn_material){0}, &levels[1]));
    add(model_with_levels(
            (const wn_lod[]){{&levels[0], 1, .min_pixels = 15}, {&levels[1], 1, .min_pixels = 0}},
            2, 1.8f),
        (vec3){0.5f, 0.2f, -1.1f}, 0.3f, (vec3){0.15f, 0.15f, 0.15f});
    studio.sky = (wn_sky){sizeof(wn_sky),     {0.1f, 0.2f, 0.6f},   {0.5f, 0.6f, 0.8f},
                          {0.2f, 0.2f, 0.3f}, .fog_density = 0.15f, .fog_start = 1};
}

enum { SHOTS = 6 };

/* It starts at the site itself, where the cascades' texels then lie as in a scene of floats. Then a
 * level fades as the camera walks, and at last an observer looks on. */
static void film_garden(picture shots[SHOTS], uint32_t counts[SHOTS]) {
    wn_camera observer = studio.camera;
    aim(&observer, world.observer_view, (vec3){2.1f, 1.3f, 0.7f}, (vec3){0, -1, -2});
    assert_ok(wn_view_create(studio.scene,
                             &(wn_view_desc){sizeof(wn_view_desc), .flags = WN_VIEW_OCCLUSION},
                             &studio.frame.view));
    studio.frame.flags = WN_FRAME_OCCLUSION;
    for (int i = 0; i < SHOTS; i++) {
        const float walked = (float)i;
        aim(&studio.camera, world.view, (vec3){0.043f * walked, -0.11f * walked, 0.03f * walked},
            (vec3){0, -0.8f, -3});
        world.prepare.fade_step = i == 0 ? 1 : 0.3f;
        world.prepare.lod_scale = i == 0 ? 1 : 0.3f;
        studio.frame.observer = i >= SHOTS - 2 ? &observer : NULL;
        studio.frame.show = i == SHOTS - 1 ? WN_SHOW_BOUNDS | WN_SHOW_FRUSTUM | WN_SHOW_LEVELS : 0;
        shots[i] = shoot();
        counts[i] = listed();
        if (i == 1 && !world.in_floats) { /* it keeps the fade, and the texels' places */
            assert_ok(wn_renderer_trim(studio.renderer));
        }
    }
    wn_view_destroy(studio.frame.view);
}

static void picture_is_that_of_floats_at_the_origin_wherever_the_scene_is(void **state) {
    (void)state;
    static picture expected[SHOTS], seen[SHOTS];
    uint32_t expected_counts[SHOTS], counts[SHOTS];
    begin_world(true);
    put_garden();
    film_garden(expected, expected_counts);
    assert_true(expected_counts[2] + 4 <= expected_counts[0]);

    begin_world(false);
    put_garden();
    for (int site = 0; site < SITES; site++) {
        move_to(sites[site]);
        film_garden(seen, counts);
        for (int i = 0; i < SHOTS; i++) {
            assert_in_range(count_differences(&expected[i], &seen[i], 2), 0, 8);
            assert_in_range(counts[i], expected_counts[i] - 1, expected_counts[i] + 1);
        }
    }
}

/* A still observer looks at a coarse shadow, while the camera circles it. */
static void shadows_hold_still_as_the_camera_moves_and_are_the_same_after_a_jump(void **state) {
    (void)state;
    begin_world(false);
    const wn_model stone = model_of(studio.cube, (wn_material){0});
    add(stone, (vec3){0, -1, 0}, 0, (vec3){30, 1, 30});
    add(stone, (vec3){1.2f, 2, 0.7f}, 0.4f, (vec3){0.3f, 0.01f, 0.4f});
    world.lamp.color[0] = world.lamp.color[1] = 0;
    world.sun.shadow_distance = 80; /* all in the first cascade */
    world.sun.shadow_size = 512;
    wn_camera observer = studio.camera;
    studio.frame.observer = &observer;
    picture first;
    for (int site = 0; site < SITES; site++) {
        move_to(sites[site]);
        aim(&observer, world.observer_view, (vec3){0, 1, 0.1f}, GLM_VEC3_ZERO);
        for (int i = 0; i < 4; i++) {
            const float angle = 1.53f * (float)i;
            aim(&studio.camera, world.view, (vec3){12 * sinf(angle), 2 + angle, 12 * cosf(angle)},
                GLM_VEC3_ZERO);
            const picture seen = shoot();
            first = site == 0 && i == 0 ? seen : first;
            assert_int_equal(count_differences(&first, &seen, 6), 0);
        }
    }
    assert_in_range(count_color(&first, 0, 0, 0), 300, 2000);
}

static void pick_is_exact_though_the_camera_has_left(void **state) {
    (void)state;
    begin_world(false);
    glm_ortho(-0.048f, 0.048f, -0.048f, 0.048f, 0.1f, 10, studio.projection); /* 1 mm a pixel */
    const wn_object coin = add(model_of(studio.square, (wn_material){0}), (vec3){0.01f, 0, -0.75f},
                               0, (vec3){0.005f, 0.005f, 1});
    wn_pick pick = {.struct_size = sizeof pick};
    for (int site = 0; site < SITES; site++) {
        move_to(sites[site]);
        aim(&studio.camera, world.view, GLM_VEC3_ZERO, (vec3){0, 0, -1});
        assert_ok(wn_renderer_pick(studio.renderer, MIDDLE + 12, MIDDLE - 3));
        draw();
        aim(&studio.camera, world.view, (vec3){500, 500, 500}, GLM_VEC3_ZERO);
        draw();
        assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
        assert_memory_equal(&pick.object, &coin, sizeof coin);
        for (int i = 0; i < 3; i++) {
            const double expected = sites[site][i] + (const double[]){0.0125, -0.0025, -0.75}[i];
            assert_true(fabs(pick.position_double[i] - expected) < 2e-5);
            assert_true(pick.position[i] == (float)pick.position_double[i]);
        }
    }
    assert_ok(wn_renderer_pick(studio.renderer, 0, 0));
    draw();
    assert_ok(wn_renderer_read_pick(studio.renderer, true, &pick));
    assert_true(pick.object.generation == 0 && pick.position_double[0] == 0);
}

/* Each tile's own origin is far from its square, which makes any rounding of it show. */
static void tiles_at_round_positions_leave_no_crack(void **state) {
    (void)state;
    begin_world(false);
    studio.frame.sun = NULL;
    studio.frame.lamp = NULL;
    glm_vec3_one(studio.sky.ambient_above);
    glm_vec3_one(studio.sky.ambient_below);
    for (int i = 0; i < 64; i++) {
        const float x = (float)(i % 8 - 4), y = (float)((i >> 3) - 4), away = (float)(i * i * 37);
        const float corners[4][3] = {{x - away, y - away},
                                     {x + 1 - away, y - away},
                                     {x - away, y + 1 - away},
                                     {x + 1 - away, y + 1 - away}};
        const wn_geometry_desc desc = {sizeof desc, corners[0],
                                       .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
                                       .vertex_count = 4, .index_count = 6};
        wn_geometry tile;
        assert_ok(wn_geometry_create(studio.renderer, &desc, &tile));
        add(model_of(tile, (wn_material){0}), (vec3){away, away, 0}, 0, GLM_VEC3_ONE);
    }
    move_to((const double[3]){1e7, -1e7, 1e7});
    for (int i = 0; i < 8; i++) {
        aim(&studio.camera, world.view, (vec3){0.031f * (float)i, 0.217f, 2.3f}, GLM_VEC3_ZERO);
        const picture seen = shoot();
        assert_int_equal(count_color(&seen, 0, 0, 0), 0);
    }
}

/* All the clusters have one box, whose near face is 40 units wide, and seen from 40 away. */
static void clusters_boxes_are_drawn_where_their_objects_are(void **state) {
    (void)state;
    begin_world(false);
    studio.frame =
        (wn_frame_desc){sizeof(wn_frame_desc), .sky = &studio.sky,
                        .framebuffer = studio.frame.framebuffer, .show = WN_SHOW_CLUSTERS};
    const wn_model unseen = model_with_levels(NULL, 0, 20);
    for (int i = 0; i < MOST_THINGS; i++) {
        add(unseen, (vec3){0, 0, -60}, 0, GLM_VEC3_ONE);
    }
    move_to(sites[3]);
    aim(&studio.camera, world.view, GLM_VEC3_ZERO, (vec3){0, 0, -1});
    for (int frame = 0; frame < 8; frame++) {
        draw();
    }
    const picture seen = shoot();
    int left = 0;
    while (left < MIDDLE && memcmp(seen.pixels[MIDDLE][left], (uint8_t[3]){0}, 3) == 0) {
        left++;
    }
    assert_in_range(left, CANVAS / 4 - 10, CANVAS / 4); /* rounded outward, by a few floats */
}

int run_large_world_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(picture_is_that_of_floats_at_the_origin_wherever_the_scene_is),
        studio_test(shadows_hold_still_as_the_camera_moves_and_are_the_same_after_a_jump),
        studio_test(pick_is_exact_though_the_camera_has_left),
        studio_test(tiles_at_round_positions_leave_no_crack),
        studio_test(clusters_boxes_are_drawn_where_their_objects_are),
    };
    return cmocka_run_group_tests_name("large world", tests, NULL, NULL);
}

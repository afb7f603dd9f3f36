#include "render/suites.h"

enum { CASTERS = 40 };

static const wn_material white = {0};

static wn_sun shadowing_sun(float x, float y, float z) {
    return (wn_sun){
        sizeof(wn_sun), {x, y, z}, {1, 1, 1}, .shadow_distance = 80, .shadow_size = 512};
}

static void put_ground(void) {
    put_box(white, (vec3){0, -1, 0}, (vec3){300, 1, 300});
}

static bool is_lit(const picture *in, int x, int y) {
    return in->pixels[y][x][1] > 30;
}

/* Judged at the pixel that shows it. */
static bool point_is_lit(const picture *in, float x, float y, float z) {
    mat4 to_clip;
    vec3 window;
    glm_mat4_mul(studio.projection, studio.view, to_clip);
    glm_project((vec3){x, y, z}, to_clip, (vec4){0, 0, CANVAS, CANVAS}, window);
    assert_in_range((int)window[0], 0, CANVAS - 1);
    assert_in_range((int)window[1], 0, CANVAS - 1);
    return is_lit(in, (int)window[0], (int)window[1]);
}

static void sun_shadows_fall_in_every_cascade_from_casters_behind_the_camera(void **state) {
    (void)state;
    put_ground();
    /* The sun is behind the camera, and each caster is 400 units toward it from its shadow. */
    const float distances[] = {3, 12, 45};
    for (int i = 0; i < 3; i++) {
        const float d = distances[i];
        put_box(white, (vec3){-0.4f * d, 400, 400 - d}, (vec3){0.2f * d, 0.01f, 0.4f * d});
    }
    look(0, 3, 0, 0, 0, -8);
    wn_sun sun = shadowing_sun(0, 1, 1);
    studio.frame.sun = &sun;
    for (sun.cascades = 1; sun.cascades <= 4; sun.cascades++) {
        studio.frame.flags = sun.cascades == 4 ? WN_FRAME_SOFT_SHADOWS : 0;
        const picture seen = shoot();
        assert_int_equal(listed(), 1);
        for (int i = 0; i < 3; i++) {
            assert_false(point_is_lit(&seen, -0.4f * distances[i], 0, -distances[i]));
            assert_true(point_is_lit(&seen, 0.4f * distances[i], 0, -distances[i]));
        }
    }
}

static void surfaces_do_not_shadow_themselves(void **state) {
    (void)state;
    put_ground();
    look(0, 3, 0, 0, 0, -8);
    for (int i = 0; i < 8; i++) {
        wn_sun sun = shadowing_sun(1, 0.05f * powf(2, (float)i), 0.3f);
        studio.frame.sun = &sun;
        studio.frame.flags = i % 2 ? WN_FRAME_SOFT_SHADOWS : 0;
        const picture shadowed = shoot();
        sun.shadow_distance = 0;
        const picture plain = shoot();
        assert_true(is_lit(&plain, MIDDLE, 20));
        assert_int_equal(count_differences(&shadowed, &plain, 1), 0);
    }
}

/* A still observer looks at a coarse shadow, whose steps would crawl if the cascade slid
 * or grew. */
static void sun_shadows_hold_still_as_the_camera_moves_and_turns(void **state) {
    (void)state;
    put_ground();
    put_box(white, (vec3){2, 6, 1}, (vec3){2, 0.1f, 3});
    mat4 view, projection;
    glm_lookat((vec3){0, 3, 0}, GLM_VEC3_ZERO, (vec3){0, 0, -1}, view);
    glm_ortho(-6, 6, -6, 6, 0.1f, 10, projection);
    const wn_camera observer = {sizeof observer, view[0], projection[0], .width = CANVAS,
                                .height = CANVAS};
    wn_sun sun = shadowing_sun(0.3f, 1, 0.2f);
    sun.cascades = 1;
    studio.frame.sun = &sun;
    studio.frame.observer = &observer;

    look(0, 2, 12, 0, 0, 0);
    const picture first = shoot();
    assert_in_range(count_color(&first, 0, 0, 0), 800, 2000);
    for (int i = 1; i < 12; i++) {
        const float angle = 0.53f * (float)i;
        look(12 * sinf(angle), 2 + 0.37f * (float)i, 12 * cosf(angle), 0, 0, 0);
        const picture later = shoot();
        assert_int_equal(count_differences(&first, &later, 6), 0);
    }
}

/* An isometric camera stands at its focus, so half of what it sees lies behind its eye. */
static void field_orthographic_shadows_reach_both_ways_along_the_view(void **state) {
    (void)state;
    put_ground();
    vec3 spots[45];
    for (int i = 0; i < 45; i++) {
        const int column = i % 5 - 2, row = i / 5 - 4;
        const float right = 16.0f * (float)column, ahead = 15.0f * (float)row;
        glm_vec3_copy((vec3){GLM_SQRT1_2f * (right - ahead), 0, -GLM_SQRT1_2f * (right + ahead)},
                      spots[i]);
        put_box(white, (vec3){spots[i][0], 500, spots[i][2]}, (vec3){3, 0.1f, 3});
    }
    look(0, 0, 0, -1, -1, -1);
    glm_ortho(-40, 40, -40, 40, -100, 100, studio.projection);
    wn_sun sun = shadowing_sun(0, 1, 0);
    sun.shadow_distance = 150;
    studio.frame.sun = &sun;
    for (sun.cascades = 1; sun.cascades <= 4; sun.cascades++) {
        const picture seen = shoot();
        for (int i = 0; i < 45; i++) {
            assert_false(point_is_lit(&seen, spots[i][0], 0, spots[i][2]));
            assert_true(point_is_lit(&seen, spots[i][0] + 5.5f, 0, spots[i][2] - 5.5f));
        }
    }
    /* Rows lie 12.25 apart along the view, and the last fifth of the distance fades. */
    sun.cascades = 3;
    sun.shadow_distance = 35;
    const picture seen = shoot();
    for (int i = 0; i < 45; i++) {
        assert_int_equal(point_is_lit(&seen, spots[i][0], 0, spots[i][2]), i < 10 || i >= 35);
    }
}

/* A roof shades all the ground, which runs from the near plane to the far one. */
static void orthographic_cascades_leave_no_gap(void **state) {
    (void)state;
    put_ground();
    put_box(white, (vec3){0, 500, 0}, (vec3){900, 1, 900});
    glm_ortho(-2, 2, -2, 2, -40, 40, studio.projection);
    look(0, 0, 0, 0, -0.05f, -1);
    wn_sun sun = shadowing_sun(0, 1, 0);
    studio.frame.sun = &sun;
    for (uint32_t i = 0; i < 8; i++) {
        sun.cascades = 1 + i % 4;
        sun.shadow_size = i < 4 ? 16 : 256;
        const picture seen = shoot();
        assert_int_equal(count_color(&seen, 0, 0, 0), CANVAS * CANVAS);
    }
}

static void shadows_follow_holes_layers_and_materials(void **state) {
    (void)state;
    const wn_texture half =
        texture((const uint8_t[]){0, 0, 0, 0, 0, 0, 0, 255}, 2, 1, WN_TEXTURE_NEAREST);
    put(studio.square, white, 0, 0, -10, 12);
    put(studio.square,
        material((wn_material_desc){.texture = half, .flags = WN_MATERIAL_ALPHA_TEST}), -5, 5, 5,
        2);
    put(studio.square, material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW}), 5, 5, 5, 2);
    put(studio.square, material((wn_material_desc){.flags = WN_MATERIAL_BLENDED}), -5, -5, 5, 2);
    const wn_object apart = put(studio.square, white, 5, -5, 5, 2);
    assert_ok(wn_objects_set_layers(studio.scene, 1, &apart, 2));
    wn_sun sun = shadowing_sun(0, 0, 1);
    studio.frame.sun = &sun;

    picture seen = shoot();
    assert_true(point_is_lit(&seen, -6, 5, -10));
    assert_false(point_is_lit(&seen, -4, 5, -10));
    assert_true(point_is_lit(&seen, 5, 5, -10));
    assert_true(point_is_lit(&seen, -5, -5, -10));
    assert_false(point_is_lit(&seen, 5, -5, -10));
    sun.shadow_layers = 1;
    seen = shoot();
    assert_true(point_is_lit(&seen, 5, -5, -10));
}

static void caster_has_the_level_that_the_camera_gives_it(void **state) {
    (void)state;
    /* The fine level casts, and the coarse one does not. */
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, white, &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square,
                               material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW}),
                               &meshes[1]));
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 10}, {&meshes[1], 1, .min_pixels = 0}};
    const wn_model model = model_with_levels(levels, 2, 1.5f);
    place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {-3, 0, 10, 1}});
    place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {3, 0, 20, 1}});
    put(studio.square, white, 0, 0, -10, 12);
    const wn_sun sun = shadowing_sun(0, 0, 1);
    studio.frame.sun = &sun;
    const picture seen = shoot();
    assert_false(point_is_lit(&seen, -3, 0, -10));
    assert_true(point_is_lit(&seen, 3, 0, -10));
}

/* Bounds so large that no view culls the object. */
static wn_model never_culled(wn_geometry geometry) {
    wn_mesh mesh;
    assert_ok(wn_renderer_mesh(studio.renderer, geometry, white, &mesh));
    return model_with_levels(&(wn_lod){.meshes = &mesh, .mesh_count = 1}, 1, 1e4f);
}

static void culling_of_casters_changes_no_pixel(void **state) {
    (void)state;
    put_ground();
    const wn_model models[2] = {model_of(studio.cube, white), never_culled(studio.cube)};
    wn_object objects[CASTERS];
    for (int i = 0; i < CASTERS; i++) {
        const float radius = 3 + 1.5f * (float)i, angle = 2.4f * (float)i;
        objects[i] = place(
            models[0],
            (mat4){{1}, {0, 4}, {0, 0, 1}, {radius * cosf(angle), 4, radius * sinf(angle), 1}});
    }
    wn_sun sun = shadowing_sun(1, 0.3f, 0.4f);
    sun.shadow_distance = 30;
    const wn_lamp lamp = {sizeof lamp, {0.5f, 3, 0.2f}, {30, 0, 0}, 20, .shadow_size = 128};
    studio.frame.sun = &sun;
    studio.frame.lamp = &lamp;
    for (int turn = 0; turn < 6; turn++) {
        look(0, 5, 0, 9 * cosf((float)turn), 0, 9 * sinf((float)turn));
        picture seen[2];
        uint32_t casters[2];
        for (int i = 0; i < 2; i++) {
            assert_ok(wn_objects_set_model(studio.scene, CASTERS, objects, models[i]));
            seen[i] = shoot();
            casters[i] = shadow_stats().listed;
        }
        assert_true(casters[0] < casters[1] / 2);
        assert_int_equal(count_differences(&seen[0], &seen[1], 0), 0);
    }
}

static void lamp_fades_with_the_square_of_distance_and_ends_at_its_range(void **state) {
    (void)state;
    glm_ortho(-12, 12, -12, 12, 1, 100, studio.projection);
    put(studio.square, white, 0, 0, -10, 20);
    const wn_lamp lamp = {sizeof lamp, {0.125f, 0.125f, -8}, {2, 1, 0}, .range = 8};
    studio.frame.lamp = &lamp;
    const picture seen = shoot();
    const double share = (0.96 + 0.04 / 4) * pow(1 - pow(2.0 / 8, 4), 2) / 4;
    assert_pixel(seen, MIDDLE, MIDDLE, 2 * share, share, 0);
    assert_true(seen.pixels[MIDDLE][MIDDLE + 22][0] > 0);
    assert_pixel(seen, MIDDLE + 32, MIDDLE, 0, 0, 0);
}

static void lamp_casts_shadows_in_all_six_directions(void **state) {
    (void)state;
    const wn_lamp lamp = {sizeof lamp, {100, 50, -30}, {100, 100, 100}, 40, .shadow_size = 128};
    studio.frame.lamp = &lamp;
    for (int side = 0; side < 6; side++) {
        /* Of each wall, only the quarter behind an off-centre block is dark. */
        const int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        const float sign = side % 2 ? -1.0f : 1.0f;
        vec3 wall = {100, 50, -30}, wall_size = {10, 10, 10}, block = {100, 50, -30},
             eye = {100, 50, -30};
        wall[axis] += 11 * sign;
        wall_size[axis] = 1;
        block[axis] += 2 * sign;
        block[u] += 0.6f;
        block[v] -= 0.6f;
        eye[axis] += 3 * sign;
        put_box(white, wall, wall_size);
        put_box(white, block, (vec3){0.3f, 0.3f, 0.3f});
        look(eye[0], eye[1], eye[2], wall[0], wall[1], wall[2]);
        studio.frame.flags = side % 2 ? WN_FRAME_SOFT_SHADOWS : 0;
        const picture seen = shoot();
        for (int quarter = 0; quarter < 4; quarter++) {
            vec3 point = {100, 50, -30};
            point[axis] += 10 * sign;
            point[u] += quarter & 1 ? 3.0f : -3.0f;
            point[v] += quarter & 2 ? 3.0f : -3.0f;
            assert_int_equal(point_is_lit(&seen, point[0], point[1], point[2]), quarter != 1);
        }
    }
}

static void shadow_stats_are_the_sum_over_the_last_frames_views(void **state) {
    (void)state;
    fixture_push(NULL);
    studio_move_to(fixture_context());
    /* Each of these is in every view, so each view tests the scene's one cluster. */
    const wn_model model = never_culled(studio.cube);
    for (int i = 0; i < 5; i++) {
        place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {(float)i, 0, -9, 1}});
    }
    wn_sun sun = {sizeof sun, .shadow_distance = 20, .shadow_size = 16};
    const wn_lamp lamp = {sizeof lamp, .range = 20, .shadow_size = 16};
    studio.frame.sun = &sun;
    for (sun.cascades = 4; sun.cascades > 0; sun.cascades--) {
        studio.frame.lamp = sun.cascades % 2 ? NULL : &lamp;
        draw();
        const uint32_t views = sun.cascades + (studio.frame.lamp ? 6 : 0);
        const wn_view_stats sum = shadow_stats();
        assert_int_equal(sum.listed, views * 5);
        assert_int_equal(sum.triangles, views * 5 * 12);
        assert_int_equal(sum.tested, views * 64);
    }
    studio.frame.sun = NULL;
    draw();
    assert_int_equal(shadow_stats().tested, 0);
}

static wn_model_stats shadow_model_stats(void) {
    wn_model_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_renderer_read_shadow_model_stats(studio.renderer, true, &stats));
    return stats;
}

static void shadow_model_stats_count_a_caster_in_each_view_that_lists_it(void **state) {
    (void)state;
    const wn_model hall = model_of(studio.cube, white), tile = model_of(studio.square, white);
    place(hall, (mat4){{5}, {0, 5}, {0, 0, 5}, {0, 0, 0, 1}});          /* in all six faces */
    place(tile, (mat4){{0.1f}, {0, 0.1f}, {0, 0, 0.1f}, {3, 0, 0, 1}}); /* in one */
    place(tile, (mat4){{0.1f}, {0, 0.1f}, {0, 0, 0.1f}, {0, 2, 2, 1}}); /* in two */
    const wn_lamp lamp = {sizeof lamp, .color = {1, 1, 1}, .range = 20, .shadow_size = 64};
    const wn_prepare_desc prepare = {sizeof prepare, .flags = WN_PREPARE_MODEL_STATS};
    studio.frame.lamp = &lamp;
    studio.frame.prepare = &prepare;
    draw();

    const wn_model_stats stats = shadow_model_stats();
    const wn_level_stats of_hall = {hall, 0, 6, 72}, of_tile = {tile, 0, 3, 6};
    assert_int_equal(stats.count, 2);
    assert_memory_equal(&stats.levels[hall.index > tile.index], &of_hall, sizeof of_hall);
    assert_memory_equal(&stats.levels[tile.index > hall.index], &of_tile, sizeof of_tile);
    assert_int_equal(shadow_stats().triangles, 78);

    studio.frame.lamp = NULL;
    draw();
    assert_int_equal(shadow_model_stats().count, 0);
}

/* A cube around the camera is in every cascade, and the cascades begin at different frames. */
static void shadow_model_stats_describe_one_frame_by_the_cameras_number(void **state) {
    (void)state;
    wn_model_stats stats = {.struct_size = sizeof stats};
    wn_prepare_desc prepare = {.struct_size = sizeof prepare};
    wn_sun sun = {sizeof sun, {1, 3, 2}, .shadow_distance = 20, .shadow_size = 32, .cascades = 2};
    put(studio.cube, (wn_material){0}, 0, 0, 0, 30);
    studio.frame.prepare = &prepare;
    draw();
    assert_int_equal(wn_renderer_read_shadow_model_stats(studio.renderer, false, &stats),
                     WN_NOT_READY);
    assert_fails(wn_renderer_read_shadow_model_stats(studio.renderer, true, &stats),
                 WN_ERROR_ARGUMENT, "no frame has been drawn with WN_PREPARE_MODEL_STATS");

    studio.frame.sun = &sun;
    prepare.flags = WN_PREPARE_MODEL_STATS;
    draw();
    prepare.flags = 0;
    sun.cascades = 3;
    draw();
    stats = shadow_model_stats();
    assert_int_equal(stats.prepare, 2);
    assert_int_equal(stats.levels[0].instances, 2);

    prepare.flags = WN_PREPARE_MODEL_STATS;
    strict_set_latency(fixture_strict(), 2);
    for (uint32_t frame = 4; frame < 12; frame++) {
        sun.cascades = 2 + frame % 3;
        draw();
        strict_forbid_waits(fixture_strict(), true);
        assert_ok(wn_renderer_read_shadow_model_stats(studio.renderer, false, &stats));
        strict_forbid_waits(fixture_strict(), false);
        assert_in_range(stats.prepare, frame - 3, frame - 1);
        assert_int_equal(stats.levels[0].instances, stats.prepare == 2 ? 2 : 2 + stats.prepare % 3);
    }
    strict_set_latency(fixture_strict(), 0);

    prepare.flags = 0;
    studio.frame.sun = NULL;
    draw();
    stats = shadow_model_stats();
    assert_int_equal(stats.prepare, 11);
    assert_int_equal(stats.levels[0].instances, 4);
}

int run_shadow_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(sun_shadows_fall_in_every_cascade_from_casters_behind_the_camera),
        studio_test(surfaces_do_not_shadow_themselves),
        studio_test(sun_shadows_hold_still_as_the_camera_moves_and_turns),
        studio_test(field_orthographic_shadows_reach_both_ways_along_the_view),
        studio_test(orthographic_cascades_leave_no_gap),
        studio_test(shadows_follow_holes_layers_and_materials),
        studio_test(caster_has_the_level_that_the_camera_gives_it),
        studio_test(culling_of_casters_changes_no_pixel),
        studio_test(lamp_fades_with_the_square_of_distance_and_ends_at_its_range),
        studio_test(lamp_casts_shadows_in_all_six_directions),
        studio_test(shadow_stats_are_the_sum_over_the_last_frames_views),
        studio_test(shadow_model_stats_count_a_caster_in_each_view_that_lists_it),
        fresh_studio_test(shadow_model_stats_describe_one_frame_by_the_cameras_number),
    };
    return cmocka_run_group_tests_name("shadows", tests, NULL, NULL);
}

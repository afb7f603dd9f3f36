/* Several cameras in one frame of the host's. */
#include "render/suites.h"

enum { STALE_FRAMES = 18 }; /* after so many, what no frame used has been given back */

static void start_afresh(void) {
    fixture_push(NULL);
    studio_move_to(fixture_context());
    put_box((wn_material){0}, (vec3){0, -1, 0}, (vec3){300, 1, 300});
}

static void draw_camera(void) {
    assert_ok(wn_renderer_draw(studio.renderer, &studio.camera, &studio.frame));
}

static wn_view *new_view(void) {
    wn_view *view = NULL;
    assert_ok(wn_view_create(studio.scene, NULL, &view));
    return view;
}

static void cameras_of_different_sizes_and_shadows_allocate_nothing_in_steady_frames(void **state) {
    (void)state;
    enum { CAMERAS = 6 };
    start_afresh();
    wn_view *views[CAMERAS] = {NULL, new_view(), new_view()}; /* the others share the main one */
    uint64_t requests = 0;
    for (int frame = 0; frame < 2 * STALE_FRAMES; frame++) {
        if (frame == 3) {
            strict_take_counts(fixture_strict());
            requests = fixture_heap()->requests;
        }
        for (uint32_t i = 0; i < CAMERAS; i++) {
            const wn_sun sun = {sizeof sun, .shadow_distance = 20, .cascades = 1 + i % 3,
                                .shadow_size = 16 + 8 * i};
            const wn_lamp lamp = {sizeof lamp, .range = 9, .shadow_size = i < 2 ? 16 << i : 0};
            studio.frame.sun = &sun;
            studio.frame.lamp = &lamp;
            studio.frame.view = views[i];
            studio.camera.width = 16 + i;
            draw_camera();
        }
        fixture_end_frame();
    }
    const strict_counts counts = strict_take_counts(fixture_strict());
    assert_int_equal(counts.allocations, 0);
    assert_int_equal(counts.creations, counts.fences);
    assert_int_equal(fixture_heap()->requests, requests);
}

static void unused_shadow_maps_and_views_are_given_back(void **state) {
    (void)state;
    start_afresh();
    draw();
    const uint64_t picture_bytes = renderer_stats().target_bytes;
    const wn_sun sun = {sizeof sun, .shadow_distance = 20, .cascades = 2, .shadow_size = 64};
    uint64_t objects[2];
    for (int round = 0; round < 2; round++) {
        studio.frame.sun = &sun;
        draw();
        assert_int_equal(renderer_stats().target_bytes, picture_bytes + 2 * 64 * 64 * 2);
        const uint64_t with_shadows = context_stats().gpu_bytes;
        studio.frame.sun = NULL;
        for (int frame = 0; frame < STALE_FRAMES; frame++) {
            draw();
        }
        assert_int_equal(renderer_stats().target_bytes, picture_bytes);
        assert_true(context_stats().gpu_bytes < with_shadows - 2 * 64 * 64 * 2);
        objects[round] = strict_object_count(fixture_strict());
    }
    assert_int_equal(objects[0], objects[1]);
}

static void resizing_holds_few_targets_even_if_no_frame_is_ended(void **state) {
    (void)state;
    start_afresh();
    for (uint32_t ended = 0; ended < 2; ended++) {
        const uint64_t most = (uint64_t)12 * CANVAS * CANVAS * (ended ? 4 : 16);
        for (uint32_t i = 0; i < 60; i++) {
            studio.camera.width = CANVAS - i % 30;
            studio.camera.height = CANVAS - i / 30 - 2 * ended;
            ended ? draw() : draw_camera();
            assert_true(renderer_stats().target_bytes <= most);
        }
        fixture_end_frame();
    }
}

static void twenty_cameras_of_different_sizes_keep_their_pictures(void **state) {
    (void)state;
    start_afresh();
    for (int frame = 0; frame < 5; frame++) {
        strict_take_counts(fixture_strict());
        for (uint32_t i = 0; i < 20; i++) {
            studio.camera.width = 20 + i;
            draw_camera();
        }
        fixture_end_frame();
    }
    assert_int_equal(strict_take_counts(fixture_strict()).allocations, 0);
}

static void old_shadow_maps_give_way_to_new_ones_and_to_a_lack_of_memory(void **state) {
    (void)state;
    start_afresh();
    draw();
    const uint64_t picture_bytes = renderer_stats().target_bytes;
    wn_sun sun = {sizeof sun, .shadow_distance = 20, .cascades = 1};
    studio.frame.sun = &sun;
    for (sun.shadow_size = 64; sun.shadow_size >= 60; sun.shadow_size--) {
        draw();
    }
    assert_int_equal(renderer_stats().target_bytes - picture_bytes, 2 * (61 * 61 + 60 * 60));

    sun.shadow_size = 32;
    strict_ignore(fixture_strict(), STRICT_DEBUG);
    strict_fail_allocation(fixture_strict(), 1);
    draw();
    assert_int_equal(renderer_stats().target_bytes - picture_bytes, 2 * 32 * 32);
    assert_int_equal(shadow_stats().prepare, 6);
}

static void pick_and_stats_are_there_after_the_hosts_finish(void **state) {
    (void)state;
    start_afresh();
    put(studio.square, flat_color(1, 0, 0), 0, 0, -0.5f, 1);
    strict_set_latency(fixture_strict(), 1);
    draw();
    draw();
    assert_ok(wn_renderer_pick(studio.renderer, MIDDLE, MIDDLE + 4));
    draw_camera();
    glFinish();
    wn_pick pick = {.struct_size = sizeof pick};
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_renderer_read_pick(studio.renderer, false, &pick));
    assert_float_equal(pick.position[2], -0.5f, 1e-4f);
    assert_ok(wn_view_read_stats(wn_renderer_view(studio.renderer), false, &stats));
    assert_int_equal(stats.prepare, 3);
}

static void shadow_views_go_with_their_cameras_view(void **state) {
    (void)state;
    start_afresh();
    const wn_sun sun = {sizeof sun, .shadow_distance = 20, .shadow_size = 16};
    studio.frame.sun = &sun;
    uint64_t objects[2];
    for (int round = 0; round < 2; round++) {
        studio.frame.view = new_view();
        draw();
        assert_int_equal(shadow_stats().listed, 3);
        wn_view_destroy(studio.frame.view);
        assert_int_equal(shadow_stats().listed, 0);
        objects[round] = strict_object_count(fixture_strict());
    }
    assert_int_equal(objects[0], objects[1]);
    studio.frame.view = new_view(); /* this one is left for the renderer to destroy */
    draw();
}

/* Behind the first camera, where only its shadow views know it. Only its fine level casts. */
static void put_caster_with_two_levels(void) {
    const wn_material no_shadow = material((wn_material_desc){.flags = WN_MATERIAL_NO_SHADOW});
    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, (wn_material){0}, &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.cube, no_shadow, &meshes[1]));
    /* It looks 19.2 pixels large from 10 away. */
    const wn_lod levels[] = {{&meshes[0], 1, .min_pixels = 19.2f},
                             {&meshes[1], 1, .min_pixels = 0}};
    place(model_with_levels(levels, 2, 2), (mat4){{1}, {0, 1}, {0, 0, 1}, {0, 4, 10, 1}});
}

/* The camera backs into the band in which hysteresis holds the caster's fine level. */
static picture walk_away_from_the_caster(wn_view *other_camera) {
    wn_view *own = new_view();
    picture seen;
    for (int step = 0; step < 4; step++) {
        if (other_camera) {
            studio.frame.view = other_camera;
            look(0, 4, 25, 0, 0, 0);
            draw_camera();
        }
        studio.frame.view = own;
        look(0, 4, 2 - (float)step, 0, 0, -9);
        seen = shoot();
    }
    return seen;
}

static void each_camera_of_a_split_screen_is_drawn_as_if_alone(void **state) {
    (void)state;
    start_afresh();
    put_caster_with_two_levels();
    const wn_sun sun = {sizeof sun, {0, 1, 4}, .shadow_distance = 30, .shadow_size = 256};
    wn_prepare_desc prepare = {.struct_size = sizeof prepare};
    studio.frame.sun = &sun;
    studio.frame.prepare = &prepare;
    const picture without_hysteresis = walk_away_from_the_caster(NULL);
    prepare.lod_hysteresis = 0.25f;
    const picture alone = walk_away_from_the_caster(NULL);
    const picture split = walk_away_from_the_caster(new_view());
    assert_true(count_differences(&alone, &without_hysteresis, 0) > 50);
    assert_int_equal(count_differences(&alone, &split, 0), 0);
}

int run_camera_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(cameras_of_different_sizes_and_shadows_allocate_nothing_in_steady_frames),
        studio_test(unused_shadow_maps_and_views_are_given_back),
        studio_test(resizing_holds_few_targets_even_if_no_frame_is_ended),
        studio_test(twenty_cameras_of_different_sizes_keep_their_pictures),
        studio_test(old_shadow_maps_give_way_to_new_ones_and_to_a_lack_of_memory),
        studio_test(pick_and_stats_are_there_after_the_hosts_finish),
        studio_test(shadow_views_go_with_their_cameras_view),
        studio_test(each_camera_of_a_split_screen_is_drawn_as_if_alone),
    };
    return cmocka_run_group_tests_name("cameras", tests, NULL, NULL);
}

/* Occlusion culling never changes the picture. Each frame is drawn with it and without. */
#include "draw/town.h"

#include <math.h>

static void compare_frame(town *t, test_camera camera) {
    judge *culling = t->testbed.judge;
    canvas with = canvas_create(&camera, t->samples), without = canvas_create(&camera, t->samples);
    if (t->tamper) {
        t->tamper(with.depth);
    }
    judge_prepare(culling, &camera);
    canvas_begin(&with, &camera);
    paint(t->painter, BY_VIEW_DRAW, culling, WN_PASS_MAIN, &camera);
    judge_prepare_late(culling, with.depth, -INFINITY);
    paint(t->painter, BY_VIEW_DRAW, culling, WN_PASS_LATE, &camera);
    judge_check(culling);

    judge_frame(t->plain, &camera);
    canvas_begin(&without, &camera);
    paint(t->painter, BY_VIEW_DRAW, t->plain, WN_PASS_MAIN, &camera);
    assert_same_picture(&with, &without, 0);

    t->listed += culling->listing.listed;
    t->listed_plainly += t->plain->listing.listed;
    canvas_destroy(&with);
    canvas_destroy(&without);
    fixture_end_frame();
}

/* The first frame has no history, and the second draws all that the first let through. */
static void walk_down_the_street(town *t, test_camera lens, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        if (frame == 2) {
            t->listed = t->listed_plainly = 0;
        }
        compare_frame(t, moved_to(lens, 0.5, 1, 45 - 2 * frame, 25 + 4 * frame, 0));
    }
    assert_in_range(t->listed, 1, t->listed_plainly / 2);
}

static void field_first_frame_and_cuts_equal_the_picture_without_occlusion(void **state) {
    town t = town_create(*state);
    const test_camera lens = perspective(70, 160, 120, 0.1, 300, 0);
    walk_down_the_street(&t, lens, 6);
    dice d = {2};
    for (int cut = 0; cut < 6; cut++) {
        const double along = between(&d, -50, 50), yaw = between(&d, -180, 180);
        compare_frame(&t, moved_to(lens, 0, cut % 2 ? 30 : 1, along, yaw, cut % 2 ? -40 : 5));
    }
    town_destroy(&t);
}

static void field_resize_to_any_odd_size_equals_the_picture_without_occlusion(void **state) {
    const uint32_t sizes[][2] = {{128, 128}, {129, 65}, {257, 3}, {1, 1}, {2, 255}, {333, 187}};
    town t = town_create(*state);
    for (size_t i = 0; i < 2 * (sizeof sizes / sizeof *sizes); i++) {
        const uint32_t *size = sizes[i / 2];
        test_camera camera = perspective(70, 100, 100, 0.1, 300, 0);
        camera.width = size[0];
        camera.height = size[1];
        compare_frame(&t, moved_to(camera, 0.5, 1, 45 - (double)i, 30, 0));
    }
    town_destroy(&t);
}

static void field_multisampling_equals_the_picture_without_occlusion(void **state) {
    town t = town_create(*state);
    t.samples = 4;
    walk_down_the_street(&t, perspective(70, 131, 97, 0.1, 300, 0), 5);
    walk_down_the_street(&t, perspective(70, 131, 97, 0.1, 300, WN_DEPTH_REVERSED), 4);
    town_destroy(&t);
}

static void all_four_depth_conventions_cull_and_keep_the_picture(void **state) {
    town t = town_create(*state);
    for (uint64_t convention = 0; convention < 4; convention++) {
        const double far_distance = convention % 3 ? 300 : INFINITY;
        walk_down_the_street(&t, perspective(70, 160, 120, 0.1, far_distance, convention), 4);
        walk_down_the_street(&t, orthographic(8, 160, 60, 0.1, 300, convention), 4);
    }
    town_destroy(&t);
}

static void moving_and_vanishing_occluders_leave_no_hole(void **state) {
    town t = town_create(*state);
    const test_camera camera = moved_to(perspective(70, 160, 120, 0.1, 300, 0), 0, 1, 60, 10, 0);
    dice d = {3};
    for (uint32_t frame = 0; frame < 10; frame++) {
        compare_frame(&t, camera);
        for (uint32_t i = BUILDINGS - 2 * BLOCKS; i < BUILDINGS; i++) {
            mirror_move(t.testbed.scene, i,
                        times(placed(5 * sin(frame + i), 0, 0), building(&d, i)));
            mirror_set_layers(t.testbed.scene, 1, &i, !one_in(&d, 3));
        }
        mirror_remove(t.testbed.scene, 1, &(uint32_t){BUILDINGS + frame});
        mirror_add(t.testbed.scene, 1, random_transform(&d, 56));
    }
    town_destroy(&t);
}

static void make_hostile(GLuint depth_texture) {
    glTextureParameteri(depth_texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(depth_texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void depth_texture_may_have_compare_mode_and_a_mipmap_filter(void **state) {
    town t = town_create(*state);
    t.tamper = make_hostile;
    walk_down_the_street(&t, perspective(70, 160, 120, 0.1, 300, 0), 4);
    town_destroy(&t);
}

static void field_eye_inside_the_bounds_is_never_occluded(void **state) {
    town t = empty_town(*state);
    testbed_add(&t.testbed, times(placed(0, 0, -3), scaled(50, 50, 1)));
    const uint32_t around = mirror_add(t.testbed.scene, 1, sphere_at(0, 0, 0, 100));
    const uint32_t hidden = mirror_add(t.testbed.scene, 1, placed(0, 0, -30));
    for (int frame = 0; frame < 3; frame++) {
        compare_frame(&t, perspective(90, 64, 64, 0.1, 1000, 0));
        assert_int_equal(judge_level(t.testbed.judge, around), 0);
    }
    assert_int_equal(judge_level(t.testbed.judge, hidden), NOT_LISTED);
    town_destroy(&t);
}

/* A wall at depth 0.5, but for one column or row of texels, or none. */
static unsigned passes_behind_wall(testbed *s, const canvas *c, const GLint gap[4]) {
    glClearTexImage(c->depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){0.5F});
    glClearTexSubImage(c->depth, 0, gap[0], gap[1], 0, gap[2], gap[3], 1, GL_DEPTH_COMPONENT,
                       GL_FLOAT, &(float){1});
    judge_prepare(s->judge, &s->camera);
    judge_prepare_late(s->judge, c->depth, 50);
    judge_check(s->judge);
    return s->judge->listing.objects[0].passes;
}

static void field_odd_sized_depth_sees_through_its_last_column_and_row(void **state) {
    (void)state;
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    s.camera = orthographic(563, 1001, 563, 0, 2000, 0); /* a unit is a pixel */
    canvas c = canvas_create(&s.camera, 0);
    const GLint closed[4] = {0}, gaps[][4] = {{1000, 0, 1, 563}, {0, 562, 1001, 1}};
    testbed_add(&s, placed(0, 0, 0));
    for (int i = 0; i < 6; i++) {
        const double radius = i < 2 ? 2 : i < 4 ? 30 : 200;
        mirror_move(s.scene, 0, sphere_at(500.5 - radius, 281.5 - radius, -1500, radius));
        passes_behind_wall(&s, &c, closed);
        assert_int_equal(passes_behind_wall(&s, &c, closed), 0);
        assert_int_equal(passes_behind_wall(&s, &c, gaps[i % 2]), 1U << WN_PASS_LATE);
        assert_int_equal(passes_behind_wall(&s, &c, gaps[i % 2]), 1U << WN_PASS_MAIN);
    }
    canvas_destroy(&c);
    testbed_destroy(&s);
}

static void late_prepare_names_each_bad_argument_and_call_order(void **state) {
    (void)state;
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    judge *plain = judge_create(s.scene, NULL);
    s.camera = perspective(90, 32, 32, 0.1, 100, 0);
    canvas c = canvas_create(&s.camera, 0);
    canvas smaller = canvas_create(&(test_camera){.width = 32, .height = 31}, 0);
    canvas_begin(&c, &s.camera);
    wn_view *view = s.judge->view;
    const uint32_t object = testbed_add(&s, placed(0, 0, -10));
    const wn_result bad = WN_ERROR_ARGUMENT;
    assert_fails(wn_view_prepare_late(NULL, c.depth), bad, "view");
    assert_fails(wn_view_prepare_late(view, c.depth), bad, "wn_view_prepare");
    judge_prepare(plain, &s.camera);
    assert_fails(wn_view_prepare_late(plain->view, c.depth), bad, "WN_VIEW_OCCLUSION");

    judge_prepare(s.judge, &s.camera);
    const GLuint textures[] = {0, 987654, c.color, smaller.depth};
    for (size_t i = 0; i < sizeof textures / sizeof *textures; i++) {
        assert_fails(wn_view_prepare_late(view, textures[i]), bad, "depth_texture");
    }
    judge_prepare_late(s.judge, c.depth, INFINITY);
    assert_fails(wn_view_prepare_late(view, c.depth), bad, "wn_view_prepare");
    judge_check(s.judge);

    judge_prepare(s.judge, &s.camera);
    mirror_move(s.scene, object, placed(0, 0, -11));
    assert_fails(wn_view_prepare_late(view, c.depth), bad, "changed");
    canvas_destroy(&c);
    canvas_destroy(&smaller);
    judge_destroy(plain);
    testbed_destroy(&s);
}

static void prepare_without_occlusion_lists_all_in_the_main_pass(void **state) {
    town t = town_create(*state);
    const test_camera lens = perspective(70, 160, 120, 0.1, 300, 0);
    walk_down_the_street(&t, lens, 3);
    judge *culling = t.testbed.judge;
    culling->options.flags = WN_PREPARE_NO_OCCLUSION;
    judge_frame(culling, &lens);
    for (uint32_t i = 0; i < culling->listing.object_count; i++) {
        assert_in_range(culling->listing.objects[i].passes, 0, 1U << WN_PASS_MAIN);
    }
    culling->options.flags = 0;
    walk_down_the_street(&t, lens, 4);
    town_destroy(&t);
}

int run_occlusion_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_first_frame_and_cuts_equal_the_picture_without_occlusion),
        cmocka_unit_test(field_resize_to_any_odd_size_equals_the_picture_without_occlusion),
        cmocka_unit_test(field_multisampling_equals_the_picture_without_occlusion),
        cmocka_unit_test(all_four_depth_conventions_cull_and_keep_the_picture),
        cmocka_unit_test(moving_and_vanishing_occluders_leave_no_hole),
        cmocka_unit_test(depth_texture_may_have_compare_mode_and_a_mipmap_filter),
        cmocka_unit_test(field_eye_inside_the_bounds_is_never_occluded),
        cmocka_unit_test(field_odd_sized_depth_sees_through_its_last_column_and_row),
        cmocka_unit_test(late_prepare_names_each_bad_argument_and_call_order),
        cmocka_unit_test(prepare_without_occlusion_lists_all_in_the_main_pass),
    };
    return cmocka_run_group_tests_name("occlusion", tests, painter_open, painter_close);
}

/* Each way of drawing a view gives the same pixels as one plain draw for each object. */
#include "draw/suites.h"

#include <string.h>

/* Two levels in two batches. Each mesh has a material of its own. */
static test_model two_level_model(uint32_t number, uint32_t flags) {
    test_model model = {.center[1] = 0.03F * (float)number, .radius = 1.125F};
    model.levels[0].min_pixels = 12;
    model.levels[0].meshes[0] = mesh_of(CUBE);
    model.levels[0].meshes[1] = mesh_of(OCTAHEDRON);
    model.levels[0].meshes[1].batch = 1;
    model.levels[1].meshes[0] = mesh_of(number % 2 ? TETRAHEDRON : PANE);
    model.levels[1].meshes[0].batch = number % 2;
    for (uint32_t i = 0; i < 3; i++) {
        model.levels[i / 2].meshes[i % 2].material = 0xFFFF0000U + 10 * number + i;
        model.levels[i / 2].meshes[i % 2].flags = flags;
    }
    return model;
}

/* Stretched, sheared and mirrored objects, with data, and with indices used a second time. */
static testbed crowded_testbed(wn_order order) {
    dice d = {1};
    const test_model first = two_level_model(0, 0);
    testbed s = testbed_create_with(&first, (wn_view_desc){.order = order});
    for (uint32_t number = 1; number < 4; number++) {
        const test_model model = two_level_model(number, 0);
        mirror_add_model(s.scene, &model);
    }
    scatter(s.scene, &d, 300, 30);
    for (uint32_t i = 0; i < 300; i += 3) {
        mirror_set_data(s.scene, 2, (const uint32_t[]){i, i + 1},
                        (const uint32_t[]){i, 1, 2, 3, 4, ~i, 6, i << 20U});
        mirror_remove(s.scene, 1, &i);
    }
    scatter(s.scene, &d, 100, 30);
    s.camera = moved_to(perspective(60, 192, 160, 0.5, 200, 0), 0, 15, 30, 10, -35);
    assert_in_range(testbed_look(&s), 100, 290);
    return s;
}

static void compare_with_plain_draws(painter *p, way how, const testbed *s) {
    canvas pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = canvas_create(&s->camera, 0);
        canvas_begin(&pictures[i], &s->camera);
        paint(p, i ? BY_PLAIN_DRAWS : how, s->judge, WN_PASS_MAIN, &s->camera);
    }
    assert_same_picture(&pictures[0], &pictures[1], p->show == SHOW_NORMAL);
    canvas_destroy(&pictures[0]);
    canvas_destroy(&pictures[1]);
}

static void compare_every_function(painter *p, way how, const testbed *s) {
    for (p->show = SHOW_INDEX; p->show <= SHOW_NORMAL; p->show++) {
        compare_with_plain_draws(p, how, s);
    }
}

static void view_draw_matches_plain_draws_in_every_glsl_function(void **state) {
    testbed s = crowded_testbed(WN_ORDER_ANY);
    painter *p = *state;
    compare_every_function(p, BY_VIEW_DRAW, &s);
    testbed_destroy(&s);
}

static void single_page_glsl_of_large_bindings_matches_plain_draws(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 1U << 31U;
    fixture_push(&(fixture_desc){.limits = &limits});
    assert_non_null(strstr(wn_glsl(fixture_context(), WN_STAGE_VERTEX), "#define WN_ONE_PAGE"));
    testbed s = crowded_testbed(WN_ORDER_ANY);
    painter *p = painter_create();
    compare_every_function(p, BY_VIEW_DRAW, &s);
    painter_destroy(p);
    testbed_destroy(&s);
}

static void parameter_buffer_that_was_left_bound_cuts_no_list_short(void **state) {
    testbed s = crowded_testbed(WN_ORDER_ANY);
    const GLuint one = buffer_create(&(uint32_t){1}, sizeof(uint32_t));
    glBindBuffer(GL_PARAMETER_BUFFER, one);
    compare_with_plain_draws(*state, BY_VIEW_DRAW, &s);
    buffer_destroy(one);
    testbed_destroy(&s);
}

static void hosts_multi_draw_matches_plain_draws_in_every_glsl_function(void **state) {
    testbed s = crowded_testbed(WN_ORDER_ANY);
    compare_every_function(*state, BY_OWN_MULTI_DRAW, &s);
    testbed_destroy(&s);
}

static void bare_list_serves_a_driver_with_no_storage_in_the_vertex_stage(void **state) {
    (void)state;
    const strict_limits least = strict_least_limits();
    fixture_push(&(fixture_desc){.limits = &least});
    testbed s = crowded_testbed(WN_ORDER_ANY);
    painter *p = painter_create();
    compare_with_plain_draws(p, BY_BARE_LIST, &s);
    assert_fails(wn_view_draw(s.judge->view, WN_PASS_MAIN, 0, GL_TRIANGLES, GL_UNSIGNED_INT),
                 WN_ERROR_UNSUPPORTED, "vertex");
    painter_destroy(p);
    testbed_destroy(&s);
}

static void glsl_uses_the_bindings_that_the_host_chose(void **state) {
    (void)state;
    fixture_push(&(fixture_desc){.context.first_binding = 1});
    testbed s = crowded_testbed(WN_ORDER_ANY);
    painter *p = painter_create();
    compare_with_plain_draws(p, BY_OWN_MULTI_DRAW, &s);
    for (GLuint binding = 0; binding < 8; binding++) {
        GLint buffer = 0;
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, binding, &buffer);
        assert_int_equal(buffer != 0, binding >= 1 && binding <= 4);
    }
    painter_destroy(p);
    testbed_destroy(&s);
}

static void field_base_instance_gives_each_mesh_its_own_objects(void **state) {
    painter *p = *state;
    p->show = SHOW_INDEX;
    const test_model models[] = {model_of(CUBE), model_of(OCTAHEDRON), model_of(TETRAHEDRON)};
    testbed s = testbed_create(&models[0]);
    mirror_add_model(s.scene, &models[1]);
    mirror_add_model(s.scene, &models[2]);
    for (int i = 0; i < 12; i++) {
        mirror_add(s.scene, i % 2 && i < 10 ? 0 : 2, placed(2 * i - 11, i % 3, -14));
    }
    s.camera = perspective(90, 128, 128, 0.1, 1000, 0);
    assert_int_equal(testbed_look(&s), 12);
    for (int how = 0; how < BY_PLAIN_DRAWS; how++) {
        compare_with_plain_draws(p, (way)how, &s);
    }
    testbed_destroy(&s);
}

static void field_mirror_object_is_drawn_with_its_outside_showing(void **state) {
    painter *p = *state;
    p->show = SHOW_NORMAL;
    const test_model model = model_of(OCTAHEDRON);
    testbed s = testbed_create(&model);
    s.camera = perspective(90, 128, 128, 0.1, 1000, 0);
    const uint32_t object = testbed_add(&s, placed(0, 0, 0));
    /* The solid is symmetric, so its mirror image has the same nearest surface. */
    float depths[2] = {0};
    canvas c = canvas_create(&s.camera, 0);
    for (int i = 0; i < 2; i++) {
        mirror_move(s.scene, object, times(placed(11, 0, -10), scaled(i ? -2 : 2, 1, 1)));
        testbed_look(&s);
        canvas_begin(&c, &s.camera);
        paint(p, BY_VIEW_DRAW, s.judge, WN_PASS_MAIN, &s.camera);
        glReadPixels(126, 64, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depths[i]);
    }
    assert_true(depths[0] < 1);
    assert_float_equal(depths[0], depths[1], 1e-6);

    /* The host's own front face is flipped for mirrored objects, whichever it is. */
    canvas_begin(&c, &s.camera);
    glFrontFace(GL_CW);
    paint(p, BY_VIEW_DRAW, s.judge, WN_PASS_MAIN, &s.camera);
    glReadPixels(126, 64, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depths[1]);
    assert_true(depths[1] > depths[0] + 1e-5F);
    canvas_destroy(&c);
    testbed_destroy(&s);
}

static void lists_can_be_drawn_after_the_scene_has_grown_and_changed(void **state) {
    painter *p = *state;
    p->show = SHOW_MATERIAL;
    testbed s = crowded_testbed(WN_ORDER_ANY);
    canvas before = canvas_create(&s.camera, 0), after = canvas_create(&s.camera, 0);
    canvas_begin(&before, &s.camera);
    paint(p, BY_VIEW_DRAW, s.judge, WN_PASS_MAIN, &s.camera);

    dice d = {2};
    const test_model changed = model_of(PANE);
    mirror_update_model(s.scene, 0, &changed);
    mirror_add_model(s.scene, &changed);
    scatter(s.scene, &d, 5000, 30);
    judge *other = judge_create(s.scene, NULL);
    judge_frame(other, &s.camera);
    canvas_begin(&after, &s.camera);
    paint(p, BY_VIEW_DRAW, s.judge, WN_PASS_MAIN, &s.camera);
    assert_same_picture(&before, &after, 0);
    canvas_destroy(&before);
    canvas_destroy(&after);
    judge_destroy(other);
    testbed_destroy(&s);
}

/* Paints every object, listed or not, for comparing with a view that culls. */
static void compare_with_no_culling(painter *p, testbed *s, const test_camera *eye) {
    judge *all = judge_create(s->scene, &s->judge->desc);
    const test_camera wide = orthographic(1000, 1000, 1000, -500, 500, 0);
    judge_frame(all, &wide);
    assert_int_equal(all->listing.listed, s->scene->object_count);
    assert_in_range(testbed_look(s), 1, s->scene->object_count / 2);
    canvas pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = canvas_create(eye, 0);
        canvas_begin(&pictures[i], eye);
        paint(p, BY_VIEW_DRAW, i ? all : s->judge, WN_PASS_MAIN, eye);
    }
    assert_same_picture(&pictures[0], &pictures[1], 0);
    canvas_destroy(&pictures[0]);
    canvas_destroy(&pictures[1]);
    judge_destroy(all);
}

static testbed field_of_solids(painter *p) {
    dice d = {3};
    const test_model model = model_of(OCTAHEDRON);
    /* Where two solids cross at one depth, the first that is drawn shows. */
    testbed s = testbed_create_with(&model, (wn_view_desc){.order = WN_ORDER_INDEX});
    scatter(s.scene, &d, 1000, 40);
    p->show = SHOW_INDEX;
    return s;
}

static void field_oblique_near_plane_lists_all_that_the_rasteriser_draws(void **state) {
    testbed s = field_of_solids(*state);
    /* The depth row is replaced, so that the near plane is a slanted mirror. */
    const float mirror_plane[4] = {0.5F, 0.2F, -0.8F, -8};
    s.camera = perspective(90, 160, 160, 0.1, 1000, 0);
    float *projection = s.camera.projection.m;
    for (int column = 0; column < 4; column++) {
        projection[4 * column + 2] = 1.4F * mirror_plane[column] - projection[4 * column + 3];
    }
    compare_with_no_culling(*state, &s, &s.camera);
    testbed_destroy(&s);
}

static void field_stereo_one_list_serves_both_eyes(void **state) {
    testbed s = field_of_solids(*state);
    s.camera = moved_to(perspective(90, 160, 160, 0.6, 1000.5, 0), 0, 0, 0.5, 0, 0);
    for (int side = -1; side <= 1; side += 2) {
        const test_camera eye =
            moved_to(perspective(90, 160, 160, 0.1, 1000, 0), 0.5 * side, 0, 0, 0, 0);
        compare_with_no_culling(*state, &s, &eye);
    }
    testbed_destroy(&s);
}

static void ordered_views_draw_the_same_picture(void **state) {
    for (int order = WN_ORDER_INDEX; order <= WN_ORDER_NEAR_FIRST; order++) {
        testbed s = crowded_testbed((wn_order)order);
        compare_every_function(*state, BY_VIEW_DRAW, &s);
        testbed_destroy(&s);
    }
}

static void blended_pass_matches_plain_draws_from_far_to_near(void **state) {
    painter *p = *state;
    dice d = {4};
    test_model models[3] = {two_level_model(0, WN_MESH_BLENDED),
                            two_level_model(2, WN_MESH_BLENDED), two_level_model(1, 0)};
    for (int i = 0; i < 2; i++) {
        models[i].levels[0].meshes[1] = (wn_mesh){0}; /* batches are not blended with each other */
    }
    testbed s = testbed_create(&models[0]);
    mirror_add_model(s.scene, &models[1]);
    mirror_add_model(s.scene, &models[2]);
    scatter(s.scene, &d, 300, 20);
    s.camera = moved_to(perspective(60, 192, 160, 0.5, 200, 0), 0, 5, 25, 0, -15);
    testbed_look(&s);

    const subject subjects[] = {SHOW_GLASS, SHOW_MATERIAL, SHOW_LEVEL, SHOW_MIRRORED};
    canvas pictures[2] = {canvas_create(&s.camera, 0), canvas_create(&s.camera, 0)};
    for (int round = 0; round < 9; round++) {
        const way how = (way)(round / 4);
        p->show = subjects[round % 4];
        for (int i = 0; i < 2; i++) {
            canvas_begin(&pictures[i], &s.camera);
            paint(p, i ? BY_PLAIN_DRAWS : how, s.judge, WN_PASS_MAIN, &s.camera);
            glEnable(GL_BLEND);
            glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
            glDepthMask(GL_FALSE);
            paint(p, i ? BY_PLAIN_DRAWS : how, s.judge, WN_PASS_BLENDED, &s.camera);
        }
        assert_same_picture(&pictures[0], &pictures[1], 0);
    }
    canvas_destroy(&pictures[0]);
    canvas_destroy(&pictures[1]);
    testbed_destroy(&s);
}

int run_way_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(view_draw_matches_plain_draws_in_every_glsl_function),
        cmocka_unit_test(single_page_glsl_of_large_bindings_matches_plain_draws),
        cmocka_unit_test(parameter_buffer_that_was_left_bound_cuts_no_list_short),
        cmocka_unit_test(hosts_multi_draw_matches_plain_draws_in_every_glsl_function),
        cmocka_unit_test(bare_list_serves_a_driver_with_no_storage_in_the_vertex_stage),
        cmocka_unit_test(glsl_uses_the_bindings_that_the_host_chose),
        cmocka_unit_test(field_base_instance_gives_each_mesh_its_own_objects),
        cmocka_unit_test(field_mirror_object_is_drawn_with_its_outside_showing),
        cmocka_unit_test(lists_can_be_drawn_after_the_scene_has_grown_and_changed),
        cmocka_unit_test(field_oblique_near_plane_lists_all_that_the_rasteriser_draws),
        cmocka_unit_test(field_stereo_one_list_serves_both_eyes),
        cmocka_unit_test(ordered_views_draw_the_same_picture),
        cmocka_unit_test(blended_pass_matches_plain_draws_from_far_to_near),
    };
    return cmocka_run_group_tests_name("ways", tests, painter_open, painter_close);
}

/* Shadow views that leave casters out. tests/render/casters.c compares pictures. */
#include "view/suites.h"

#include <math.h>

enum { OBJECTS = 1500, REACH = 60 };

typedef struct shadow_view {
    const mirror *scene;
    wn_view *view;
    wn_prepare_desc options;
    listing listed;
} shadow_view;

static shadow_view shadow_view_create(const mirror *scene) {
    shadow_view made = {scene, .options.struct_size = sizeof made.options};
    assert_ok(wn_view_create(scene->scene, NULL, &made.view));
    return made;
}

static void shadow_view_destroy(shadow_view *v) {
    listing_free(&v->listed);
    wn_view_destroy(v->view);
}

static uint32_t look_from(shadow_view *v, const test_camera *light) {
    const wn_camera camera = camera_desc(light);
    assert_ok(wn_view_prepare(v->view, &camera, &v->options));
    listing_free(&v->listed);
    v->listed = listing_read(v->scene, v->view);
    return v->listed.listed;
}

static unsigned levels_of(const shadow_view *v, uint32_t object) {
    return object < v->listed.object_count ? v->listed.objects[object].levels : 0;
}

/* Whether the shadow of a point enters the frustum, with each of its planes moved out by `grown`:
 * the ray that goes on from the point is clipped by one plane after another. */
static bool shadow_enters(const camera_facts *light, const camera_facts *camera,
                          const double point[3], double grown) {
    double first = 0, last = INFINITY;
    for (int i = 0; i < camera->plane_count; i++) {
        double height = camera->planes[i][3] + grown, rise = 0;
        for (int axis = 0; axis < 3; axis++) {
            height += camera->planes[i][axis] * point[axis];
            rise += camera->planes[i][axis] *
                    (light->orthographic ? light->forward[axis] : point[axis] - light->eye[axis]);
        }
        first = rise >= 0 ? fmax(first, -height / rise) : first;
        last = rise < 0 ? fmin(last, -height / rise) : last;
    }
    return first <= last;
}

static bool some_point_shades(const camera_facts *light, const camera_facts *camera,
                              const world_sphere *sphere, double margin, dice *d) {
    for (int i = 0; i < 20; i++) {
        const double z = between(d, -1, 1), turn = between(d, 0, 7), flat = sqrt(1 - z * z);
        const double outward[3] = {flat * cos(turn), flat * sin(turn), z};
        double point[3];
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = sphere->center[axis] + 0.99 * (sphere->radius + margin) * outward[axis];
        }
        if (shadow_enters(light, camera, point, 0)) {
            return true;
        }
    }
    return false;
}

static test_camera random_light(dice *d, bool is_sun) {
    const double yaw = between(d, 0, 360), pitch = between(d, -90, -3);
    return is_sun ? moved_to(orthographic(4 * REACH, 256, 256, -200, 200, 0), 0, 0, 0, yaw, pitch)
                  : moved_to(perspective(120, 256, 256, 0.1, 300, 0), between(d, -30, 30), 15,
                             between(d, -30, 30), yaw, pitch);
}

static void casters_are_those_whose_shadow_can_enter_the_frustum(void **state) {
    (void)state;
    dice d = {7};
    const test_model model = one_level_model();
    mirror *scene = mirror_create();
    mirror_add_model(scene, &model);
    scatter(scene, &d, OBJECTS, REACH);
    shadow_view all = shadow_view_create(scene), few = shadow_view_create(scene);
    uint32_t all_listed[2] = {0}, few_listed[2] = {0};
    for (int round = 0; round < 40; round++) {
        const bool is_sun = round % 2;
        const test_camera light = random_light(&d, is_sun), viewer = random_camera(&d, REACH);
        const camera_facts from = facts_of(&light), seen = facts_of(&viewer);
        const wn_camera camera = camera_desc(&viewer);
        const wn_casters_desc casters = {sizeof casters, &camera, .margin = (float)roll(&d, 3)};
        few.options.casters = &casters;
        all_listed[is_sun] += look_from(&all, &light);
        few_listed[is_sun] += look_from(&few, &light);
        for (uint32_t i = 0; i < OBJECTS; i++) {
            const world_sphere sphere = sphere_of(&model, &scene->objects[i].transform);
            const double grown = 1.01 * (sphere.radius + casters.margin) + 0.01;
            if (some_point_shades(&from, &seen, &sphere, casters.margin, &d)) {
                assert_int_equal(levels_of(&few, i), levels_of(&all, i));
            } else if (is_sun && !shadow_enters(&from, &seen, sphere.center, grown)) {
                assert_int_equal(levels_of(&few, i), 0);
            }
        }
    }
    assert_in_range(few_listed[0], all_listed[0] / 20, all_listed[0] * 2 / 3);
    assert_in_range(few_listed[1], all_listed[1] / 20, all_listed[1] * 2 / 3);
    shadow_view_destroy(&all);
    shadow_view_destroy(&few);
    mirror_destroy(scene);
}

static test_camera sun_overhead(void) {
    return moved_to(orthographic(200, 100, 100, -200, 200, 0), 0, 0, 0, 0, -90);
}

static void depths_choose_the_part_of_the_frustum_that_a_cascade_serves(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    for (int i = 0; i < 10; i++) {
        testbed_add(&s, placed(0, 100, -10 * i));
    }
    shadow_view v = shadow_view_create(s.scene);
    const test_camera sun = sun_overhead();
    const wn_camera camera = camera_desc(&s.camera);
    wn_casters_desc casters = {sizeof casters, &camera, .near_depth = 22, .far_depth = 48};
    v.options.casters = &casters;
    assert_int_equal(look_from(&v, &sun), 2);
    assert_true(levels_of(&v, 3) && levels_of(&v, 4));
    casters.margin = 1.1F;
    assert_int_equal(look_from(&v, &sun), 4);
    casters.far_depth = INFINITY;
    assert_int_equal(look_from(&v, &sun), 8);
    shadow_view_destroy(&v);
    testbed_destroy(&s);
}

static void caster_smaller_than_min_texels_is_left_out(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    testbed_add(&s, sphere_at(0, 0, -20, 2.9)); /* 2.9 texels of the sun's, 145 of the camera's */
    testbed_add(&s, sphere_at(0, 0, -40, 3.1)); /* 3.1, and 77.5 */
    shadow_view v = shadow_view_create(s.scene);
    const test_camera sun = sun_overhead();
    wn_casters_desc casters = {sizeof casters, .min_texels = 3};
    v.options.casters = &casters;
    assert_int_equal(look_from(&v, &sun), 1);
    assert_true(levels_of(&v, 1));
    casters.min_texels = 78;
    assert_int_equal(look_from(&v, &s.camera), 1);
    assert_true(levels_of(&v, 0));
    shadow_view_destroy(&v);
    testbed_destroy(&s);
}

/* The camera moves and turns. Its own view lists next to nothing, and so holds no level for them.
 */
static void caster_comes_back_with_the_levels_that_it_would_have_had(void **state) {
    (void)state;
    dice d = {3};
    const test_model model = model_with_levels((const float[]){60, 40, 25, 15}, 4);
    testbed s = testbed_create(&model);
    scatter(s.scene, &d, OBJECTS, REACH);
    shadow_view views[2] = {shadow_view_create(s.scene), shadow_view_create(s.scene)};
    const test_camera sun = sun_overhead();
    wn_camera camera;
    const wn_casters_desc casters = {sizeof casters, &camera, .far_depth = 40};
    views[1].options.casters = &casters;
    uint32_t listed[2] = {0}, fading = 0;
    for (int frame = 0; frame < 24; frame++) {
        s.camera = moved_to(perspective(90, 1000, 1000, 0.1, 1, 0), 30 * sin(0.4 * frame), 2, frame,
                            100 * frame, 0);
        camera = camera_desc(&s.camera);
        testbed_look(&s);
        for (int i = 0; i < 2; i++) {
            views[i].options.lod_view = s.judge->view;
            views[i].options.lod_hysteresis = 0.3F;
            views[i].options.fade_step = 0.3F;
            listed[i] += look_from(&views[i], &sun);
        }
        for (uint32_t i = 0; i < OBJECTS; i++) {
            const unsigned levels = levels_of(&views[1], i);
            assert_true(levels == 0 || levels == levels_of(&views[0], i));
            fading += (levels & (levels - 1)) != 0;
        }
    }
    assert_in_range(listed[1], listed[0] / 20, listed[0] / 2);
    assert_true(fading > 0);
    shadow_view_destroy(&views[0]);
    shadow_view_destroy(&views[1]);
    testbed_destroy(&s);
}

static void bad_casters_are_refused_by_name(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const wn_camera camera = camera_desc(&s.camera), no_camera = {.struct_size = sizeof no_camera};
    const struct {
        wn_casters_desc casters;
        const char *words;
    } cases[] = {
        {{0}, "desc->casters"},
        {{sizeof(wn_casters_desc), .camera = &no_camera}, "desc->casters: camera->view is NULL"},
        {{sizeof(wn_casters_desc), .near_depth = 2, .far_depth = 1}, "near_depth (2)"},
        {{sizeof(wn_casters_desc), .far_depth = NAN}, "far_depth"},
        {{sizeof(wn_casters_desc), .margin = -1}, "margin (-1)"},
        {{sizeof(wn_casters_desc), .min_texels = INFINITY}, "min_texels"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const wn_prepare_desc options = {sizeof options, .casters = &cases[i].casters};
        assert_fails(wn_view_prepare(s.judge->view, &camera, &options), WN_ERROR_ARGUMENT,
                     cases[i].words);
    }
    testbed_destroy(&s);
}

int run_caster_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(casters_are_those_whose_shadow_can_enter_the_frustum),
        cmocka_unit_test(depths_choose_the_part_of_the_frustum_that_a_cascade_serves),
        cmocka_unit_test(caster_smaller_than_min_texels_is_left_out),
        cmocka_unit_test(caster_comes_back_with_the_levels_that_it_would_have_had),
        cmocka_unit_test(bad_casters_are_refused_by_name),
    };
    return cmocka_run_group_tests_name("casters", tests, NULL, NULL);
}

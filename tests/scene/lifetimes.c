/* Handles, indices, and changes that apply in call order. */
#include "scene/suites.h"

#include <math.h>

static void indices_count_up_and_freed_ones_are_used_first(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(testbed_add(&s, placed(0, 0, -10)), i);
    }
    mirror_remove(s.scene, 2, (const uint32_t[]){4, 1});
    const uint32_t first = testbed_add(&s, placed(0, 0, -10));
    assert_true(first == 1 || first == 4);
    assert_int_equal(testbed_add(&s, placed(0, 0, -10)), 5 - first);
    assert_int_equal(testbed_add(&s, placed(0, 0, -10)), 6);
    assert_int_equal(testbed_look(&s), 7);
    testbed_destroy(&s);
}

static void field_stale_index_new_object_inherits_nothing(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const test_model other = model_with_levels((const float[]){5000, 0}, 2);
    const uint32_t index = mirror_add(s.scene, mirror_add_model(s.scene, &other), placed(0, 0, -9));
    const wn_object old = mirror_handle(s.scene, index);
    mirror_set_layers(s.scene, 1, &index, 2);
    assert_int_equal(testbed_look(&s), 1);

    mirror_move(s.scene, index, placed(0, 0, 77));
    mirror_remove(s.scene, 1, &index);
    assert_int_equal(testbed_add(&s, placed(0, 0, 10)), index);
    mirror_move(s.scene, index, placed(0, 0, -10));
    assert_fails(wn_objects_move(s.scene->scene, 1, &old, placed(0, 0, 99).m, 0),
                 WN_ERROR_STALE_HANDLE, "objects[0] was removed");
    s.judge->options.layers = 1;
    assert_int_equal(testbed_look(&s), 1);
    assert_int_equal(judge_level(s.judge, index), 0);
    testbed_destroy(&s);
}

static void last_of_many_changes_to_one_object_wins(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const uint32_t a = testbed_add(&s, placed(0, 0, 10)), b = testbed_add(&s, placed(0, 0, -10));
    for (int i = 0; i < 300; i++) {
        mirror_move(s.scene, a, placed(0, 0, i));
        mirror_set_layers(s.scene, 1, &a, (uint32_t)i % 2);
    }
    mirror_move_many(
        s.scene, 4, (const uint32_t[]){a, b, b, a},
        (const matrix[]){placed(0, 0, 5), placed(0, 0, -5), placed(0, 0, 5), placed(0, 0, -5)});
    assert_int_equal(testbed_look(&s), 1);
    assert_int_equal(judge_level(s.judge, a), 0);
    testbed_destroy(&s);
}

static void transforms_are_read_at_their_stride(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    struct {
        float health;
        matrix transform;
    } units[2] = {{1, placed(0, 0, 10)}, {2, placed(0, 0, -10)}};
    wn_object objects[2];
    const wn_camera camera = camera_desc(&s.camera);
    assert_ok(wn_objects_add(s.scene->scene, s.scene->models[0].handle, 2, units->transform.m,
                             sizeof *units, objects));
    for (uint32_t seen = 2; seen-- > 0;) {
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));
        draw_batch batch = batch_read(s.judge->view, WN_PASS_MAIN, 0);
        assert_int_equal(batch.commands[0].instance_count, 1);
        assert_int_equal(*batch_objects(&batch, 0), seen);
        batch_free(&batch);
        assert_ok(wn_objects_move(s.scene->scene, 2, (const wn_object[]){objects[1], objects[0]},
                                  units->transform.m, sizeof *units));
    }
    testbed_destroy(&s);
}

/* The mirror's objects are replaced behind its back, and it is then told of their models. */
static void each_object_of_a_call_takes_its_own_model(void **state) {
    (void)state;
    enum { COUNT = 300, MODELS = 7 };
    dice d = {3};
    testbed s = testbed_create(NULL);
    mirror *m = s.scene;
    for (int i = 1; i < MODELS; i++) {
        const test_model shape = random_model(&d, 0);
        mirror_add_model(m, &shape);
    }
    matrix transforms[COUNT];
    wn_model models[COUNT];
    wn_object objects[COUNT];
    for (int i = 0; i < COUNT; i++) {
        transforms[i] = random_transform(&d, 50);
    }
    mirror_add_many(m, 0, COUNT, transforms, NULL);
    for (uint32_t i = COUNT; i-- > 0;) {
        objects[i] = mirror_handle(m, i);
        assert_ok(wn_objects_remove(m->scene, 1, &objects[i]));
    }
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < COUNT; i++) {
            m->objects[i].model = 1 + roll(&d, MODELS - 1);
            models[i] = m->models[m->objects[i].model].handle;
        }
        assert_ok(round
                      ? wn_objects_set_models(m->scene, COUNT, objects, models)
                      : wn_objects_add_models(m->scene, models, COUNT, transforms->m, 0, objects));
        assert_true(testbed_look(&s) > COUNT / 10);
        assert_bad(wn_model_destroy(m->scene, models[0]), "use");
    }
    mirror_destroy_model(m, 0);
    testbed_destroy(&s);
}

static void views_see_only_their_layers(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const uint32_t layers[] = {0, 1, 2, 3, 1U << 31U};
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        mirror_set_layers(s.scene, 1, &(uint32_t){testbed_add(&s, placed(0, 0, -10))}, layers[i]);
    }
    const uint32_t listed_by_mask[][2] = {{0, 4}, {1, 2}, {2, 2}, {3, 3}, {4, 0}, {1U << 31U, 1}};
    for (size_t i = 0; i < sizeof listed_by_mask / sizeof *listed_by_mask; i++) {
        s.judge->options.layers = listed_by_mask[i][0];
        assert_int_equal(testbed_look(&s), listed_by_mask[i][1]);
    }
    testbed_destroy(&s);
}

static void objects_follow_their_model_and_prepared_lists_stand(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    testbed_add(&s, placed(0, 0, -10));
    testbed_add(&s, placed(0, 0, 10));
    assert_int_equal(testbed_look(&s), 1);

    test_model larger = model_with_levels((const float[]){1e6F, 0}, 2);
    larger.radius = 20;
    mirror_update_model(s.scene, 0, &larger);
    judge *other = judge_create(s.scene, NULL);
    judge_frame(other, &s.camera);
    assert_int_equal(other->listing.listed, 2);

    draw_batch old = batch_read(s.judge->view, WN_PASS_MAIN, 0);
    assert_int_equal(old.commands[0].index_count, 36);
    assert_int_equal(old.commands[0].instance_count, 1);
    batch_free(&old);
    assert_int_equal(testbed_look(&s), 2);
    judge_destroy(other);
    testbed_destroy(&s);
}

static void reserved_objects_stay_hidden_once_their_model_is_gone(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const test_model shape = one_level_model();
    const uint32_t model = mirror_add_model(s.scene, &shape);
    const uint32_t first = mirror_reserve(s.scene, 1);
    assert_int_equal(testbed_look(&s), 0);
    mirror_update_gpu(s.scene, &(gpu_update){.first_index = first,
                                             .count = 1,
                                             .models = &model,
                                             .transforms = placed(0, 0, -10).m});
    assert_int_equal(testbed_look(&s), 1);
    mirror_destroy_model(s.scene, model);
    mirror_add_model(s.scene, &shape);
    assert_int_equal(testbed_look(&s), 0);
    testbed_destroy(&s);
}

static void handles_stay_stale_after_their_index_was_reserved(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const uint32_t index = testbed_add(&s, placed(0, 0, -10));
    const wn_object old = mirror_handle(s.scene, index);
    mirror_remove(s.scene, 1, &index);
    mirror_release(s.scene, mirror_reserve(s.scene, 1));
    for (int i = 0; i < 2; i++) {
        testbed_add(&s, placed(0, 0, -10));
        assert_fails(wn_objects_remove(s.scene->scene, 1, &old), WN_ERROR_STALE_HANDLE,
                     "objects[0]");
    }
    assert_int_equal(testbed_look(&s), 2);
    testbed_destroy(&s);
}

static void scenes_of_one_context_share_nothing(void **state) {
    (void)state;
    testbed testbeds[2] = {testbed_create(NULL), testbed_create(NULL)};
    dice d = {1};
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 2; i++) {
            scatter(testbeds[i].scene, &d, 700, 100);
            judge_prepare(testbeds[i].judge, &testbeds[i].camera);
        }
        judge_check(testbeds[0].judge);
        judge_check(testbeds[1].judge);
    }
    testbed_destroy(&testbeds[0]);
    testbed_destroy(&testbeds[1]);
}

static void destroying_an_owner_destroys_all_that_was_made_from_it(void **state) {
    (void)state;
    fixture_push(NULL);
    for (int i = 0; i < 2; i++) {
        wn_scene *scene = NULL;
        wn_view *view = NULL;
        const wn_scene_desc desc = {.struct_size = sizeof desc, .expected_objects = 5000};
        assert_ok(wn_scene_create(fixture_context(), &desc, &scene));
        assert_ok(wn_view_create(scene, NULL, &view));
        if (i == 0) {
            wn_scene_destroy(scene);
        }
    }
    fixture_pop(); /* which fails on any leak */
}

static bool box_holds(const float box[6], const world_sphere *sphere) {
    for (int axis = 0; axis < 3; axis++) {
        if (box[axis] > sphere->center[axis] - sphere->radius + 1e-4 ||
            box[3 + axis] < sphere->center[axis] + sphere->radius - 1e-4) {
            return false;
        }
    }
    return true;
}

/* The world is 200 wide. A cluster can span it where a class of size ends, or where the curve
 * leaves it and comes back, but few do. */
static void every_object_lies_in_a_clusters_box(void **state) {
    (void)state;
    enum { COUNT = 64 * 40 };
    dice d = {2};
    testbed s = testbed_create(NULL);
    scatter(s.scene, &d, COUNT, 100);
    testbed_look(&s);
    wn_buffer boxes;
    uint32_t count = 0;
    assert_ok(wn_scene_clusters(s.scene->scene, &boxes, &count));
    assert_in_range(count, COUNT / 64, COUNT / 16);
    bool held[COUNT] = {false};
    uint32_t wide = 0;
    double widths = 0;
    for (size_t cluster = 0; cluster < count; cluster++) {
        float box[6];
        buffer_read(boxes.name, boxes.offset + cluster * boxes.stride, sizeof box, box);
        const double width = fmax(box[3] - box[0], 0);
        wide += width >= 150;
        widths += width;
        for (uint32_t i = 0; i < COUNT; i++) {
            held[i] = held[i] || box_holds(box, &s.judge->verdicts[i].sphere);
        }
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(held[i]);
    }
    assert_in_range(wide, 0, COUNT / 64 / 10);
    assert_in_range(widths / (COUNT / 64.0), 1, 75);
    testbed_destroy(&s);
}

int run_lifetime_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_count_up_and_freed_ones_are_used_first),
        cmocka_unit_test(field_stale_index_new_object_inherits_nothing),
        cmocka_unit_test(last_of_many_changes_to_one_object_wins),
        cmocka_unit_test(transforms_are_read_at_their_stride),
        cmocka_unit_test(each_object_of_a_call_takes_its_own_model),
        cmocka_unit_test(views_see_only_their_layers),
        cmocka_unit_test(objects_follow_their_model_and_prepared_lists_stand),
        cmocka_unit_test(reserved_objects_stay_hidden_once_their_model_is_gone),
        cmocka_unit_test(handles_stay_stale_after_their_index_was_reserved),
        cmocka_unit_test(scenes_of_one_context_share_nothing),
        cmocka_unit_test(destroying_an_owner_destroys_all_that_was_made_from_it),
        cmocka_unit_test(every_object_lies_in_a_clusters_box),
    };
    return cmocka_run_group_tests_name("lifetimes", tests, NULL, NULL);
}

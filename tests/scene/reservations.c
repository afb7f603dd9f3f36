/* Reservations that name the models that their objects may use. */
#include "scene/suites.h"

enum { MODELS = 12, RANGES = 6, RANGE_SIZE = MODELS, OBJECTS = RANGES * RANGE_SIZE };

/* The mirror knows nothing of these reservations, so the tests read the lists themselves. */
typedef struct field {
    testbed s;
    wn_model models[MODELS];
} field;

static field field_create(void) {
    const test_model shape = one_level_model();
    field f = {.s = testbed_create(&shape)};
    for (uint32_t i = 0; i < MODELS; i++) {
        const uint32_t model = i ? mirror_add_model(f.s.scene, &shape) : 0;
        f.models[i] = f.s.scene->models[model].handle;
    }
    return f;
}

/* `named` has a bit for each model. They are given in falling order, and each twice. */
static uint32_t reserve(const field *f, uint32_t named) {
    wn_model models[2 * MODELS];
    size_t count = 0;
    for (uint32_t i = 2 * MODELS; i-- > 0;) {
        if (named >> i % MODELS & 1U) {
            models[count++] = f->models[i % MODELS];
        }
    }
    uint32_t first = 0;
    assert_ok(wn_objects_reserve_models(f->s.scene->scene, RANGE_SIZE, models, count, &first));
    return first;
}

/* Puts each object in view, with the model of its place in its range plus `shift`. */
static void give_models(const field *f, uint32_t shift, bool listed) {
    matrix transforms[OBJECTS];
    uint32_t models[OBJECTS], indices[OBJECTS];
    for (uint32_t i = 0; i < OBJECTS; i++) {
        indices[i] = listed ? OBJECTS - 1 - i : i;
        transforms[i] = placed(0, 0, -10);
        models[i] = (indices[i] + shift) % MODELS;
    }
    const GLuint buffers[] = {buffer_create(transforms, sizeof transforms),
                              buffer_create(models, sizeof models),
                              buffer_create(indices, sizeof indices)};
    const wn_gpu_update_desc desc = {.struct_size = sizeof desc,
                                     .transforms.name = buffers[0],
                                     .models.name = buffers[1],
                                     .indices.name = listed ? buffers[2] : 0,
                                     .count = OBJECTS};
    assert_ok(wn_objects_update_gpu(f->s.scene->scene, &desc));
    glDeleteBuffers(3, buffers);
}

/* Each range shows the objects of just these models. */
static void assert_shown(const field *f, uint32_t shift, const uint32_t expected[RANGES]) {
    const wn_camera camera = camera_desc(&f->s.camera);
    assert_ok(wn_view_prepare(f->s.judge->view, &camera, NULL));
    uint32_t shown[RANGES] = {0};
    draw_batch batch = batch_read(f->s.judge->view, WN_PASS_MAIN, 0);
    for (uint32_t command = 0; command < batch.command_count; command++) {
        for (uint32_t i = 0; i < batch.commands[command].instance_count; i++) {
            const uint32_t object = batch_objects(&batch, command)[i];
            assert_in_range(object, 0, OBJECTS - 1);
            shown[object / RANGE_SIZE] |= 1U << (object + shift) % MODELS;
        }
    }
    batch_free(&batch);
    for (int range = 0; range < RANGES; range++) {
        assert_int_equal(shown[range], expected[range]);
    }
}

static void model_that_is_not_named_hides_its_object(void **state) {
    (void)state;
    dice d = {12};
    field f = field_create();
    uint32_t allowed[RANGES];
    for (uint32_t round = 0; round < 5 * RANGES; round++) {
        const uint32_t range = round < RANGES ? round : roll(&d, RANGES);
        if (round >= RANGES) {
            assert_ok(wn_objects_release(f.s.scene->scene, range * RANGE_SIZE));
        }
        const uint32_t named = one_in(&d, 5) ? 0 : roll(&d, 1U << MODELS);
        assert_int_equal(reserve(&f, named), range * RANGE_SIZE);
        allowed[range] = named ? named : (1U << MODELS) - 1;
        if (round >= RANGES - 1) {
            give_models(&f, round, one_in(&d, 2));
            assert_shown(&f, round, allowed);
        }
    }
    testbed_destroy(&f.s);
}

static void later_model_with_the_index_of_a_named_one_is_not_named(void **state) {
    (void)state;
    const test_model shape = one_level_model();
    field f = field_create();
    reserve(&f, 0x6);
    reserve(&f, 0x4);
    give_models(&f, 0, false);
    assert_shown(&f, 0, (const uint32_t[RANGES]){0x6, 0x4});

    mirror_destroy_model(f.s.scene, 2);
    assert_int_equal(mirror_add_model(f.s.scene, &shape), 2);
    assert_shown(&f, 0, (const uint32_t[RANGES]){0x2, 0});
    f.models[2] = f.s.scene->models[2].handle;
    reserve(&f, 0x4);
    give_models(&f, 0, false);
    assert_shown(&f, 0, (const uint32_t[RANGES]){0x2, 0, 0x4});
    testbed_destroy(&f.s);
}

static void reserved_objects_follow_a_named_model_to_its_new_bounds(void **state) {
    (void)state;
    test_model shape = one_level_model();
    field f = field_create();
    reserve(&f, 0x3);
    give_models(&f, 0, false);
    assert_shown(&f, 0, (const uint32_t[RANGES]){0x3});
    shape.center[2] = 100;
    mirror_update_model(f.s.scene, 1, &shape);
    assert_shown(&f, 0, (const uint32_t[RANGES]){0x1});
    testbed_destroy(&f.s);
}

int run_reservation_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(model_that_is_not_named_hides_its_object),
        cmocka_unit_test(later_model_with_the_index_of_a_named_one_is_not_named),
        cmocka_unit_test(reserved_objects_follow_a_named_model_to_its_new_bounds),
    };
    return cmocka_run_group_tests_name("reservations", tests, NULL, NULL);
}

/* Every bad argument of scene.h gets its result and a sentence that names it, and
 * changes nothing. */
#include "scene/suites.h"

#include <math.h>

/* Three objects in view, of which the last has been removed. */
typedef struct trio {
    mirror *m;
    wn_scene *scene;
    wn_model model;
    wn_object objects[3];
} trio;

static trio trio_create(void) {
    trio t = {.m = mirror_create()};
    const test_model shape = one_level_model();
    const uint32_t model = mirror_add_model(t.m, &shape);
    t.scene = t.m->scene;
    t.model = t.m->models[model].handle;
    for (int i = 0; i < 3; i++) {
        t.objects[i] = mirror_handle(t.m, mirror_add(t.m, model, placed(i, 0, -10)));
    }
    mirror_remove(t.m, 1, &t.objects[2].index);
    return t;
}

/* The mirror knows nothing of the refused calls, and must still be right. */
static void assert_unchanged_then_destroy(trio *t) {
    assert_int_equal(mirror_add(t->m, t->model.index, placed(0, 0, -20)), 2);
    assert_int_equal(mirror_add(t->m, t->model.index, placed(0, 0, -30)), 3);
    judge *j = judge_create(t->m, NULL);
    const test_camera camera = usual_camera();
    judge_frame(j, &camera);
    assert_int_equal(j->listing.listed, 4);
    judge_destroy(j);
    mirror_destroy(t->m);
}

static void scene_create_names_each_bad_argument(void **state) {
    (void)state;
    wn_scene *scene = NULL;
    wn_scene_desc desc = {0};
    assert_bad(wn_scene_create(NULL, NULL, &scene), "context");
    assert_bad(wn_scene_create(fixture_context(), NULL, NULL), "scene");
    assert_bad(wn_scene_create(fixture_context(), &desc, &scene), "struct_size");
    assert_null(scene);
    wn_scene_destroy(NULL);
}

#define assert_model_refused(change, words)                                                        \
    do {                                                                                           \
        test_model shape = model_with_levels((const float[]){50, 12, 3}, 3);                       \
        wn_lod lods[MAX_LEVELS];                                                                   \
        wn_model_desc desc = model_desc(&shape, lods);                                             \
        (change);                                                                                  \
        check_model_refused(&t, &desc, words);                                                     \
    } while (0)

static void check_model_refused(const trio *t, const wn_model_desc *desc, const char *words) {
    wn_model model = {0};
    assert_bad(wn_model_create(t->scene, desc, &model), words);
    assert_int_equal(model.generation, 0);
    assert_bad(wn_model_update(t->scene, t->model, desc), words);
}

static void model_descriptions_name_each_bad_field(void **state) {
    (void)state;
    trio t = trio_create();
    check_model_refused(&t, NULL, "desc");
    assert_model_refused(desc.struct_size = 3, "struct_size");
    assert_model_refused(desc.lods = NULL, "lods");
    assert_model_refused(desc.lod_count = 9, "lod_count");
    assert_model_refused(desc.center[1] = NAN, "center");
    assert_model_refused(desc.radius = -1, "radius");
    assert_model_refused(desc.radius = INFINITY, "radius");
    assert_model_refused(lods[2].min_pixels = 40, "lods[2].min_pixels (40)");
    assert_model_refused(lods[1].min_pixels = 50, "lods[1].min_pixels");
    assert_model_refused(lods[2].min_pixels = -1, "lods[2].min_pixels");
    assert_model_refused(lods[0].min_pixels = NAN, "lods[0].min_pixels");
    assert_model_refused(lods[1].meshes = NULL, "lods[1].meshes");
    assert_model_refused(lods[1].mesh_count = 0, "lods[1].mesh_count");
    assert_model_refused(lods[0].reserved[1] = 1, "lods[0].reserved");
    assert_model_refused(shape.levels[2].meshes[0].batch = 65536, "lods[2].meshes[0].batch");
    assert_model_refused(shape.levels[0].meshes[0].flags = 1U << 9U, "lods[0].meshes[0].flags");
    assert_model_refused(shape.levels[1].meshes[0].reserved[0] = 1, "lods[1].meshes[0].reserved");
    assert_model_refused(shape.levels[1].meshes[0].first_index = UINT32_MAX, "first_index");
    assert_unchanged_then_destroy(&t);
}

static void model_handles_that_are_gone_or_invented_are_stale(void **state) {
    (void)state;
    trio t = trio_create();
    const test_model shape = one_level_model();
    wn_lod lods[MAX_LEVELS];
    const wn_model_desc desc = model_desc(&shape, lods);
    const uint32_t doomed = mirror_add_model(t.m, &shape);
    const wn_model gone = t.m->models[doomed].handle;
    mirror_destroy_model(t.m, doomed);
    mirror_add_model(t.m, &shape);

    const wn_model stale[] = {gone, {0, 0}, {7, 1}, {UINT32_MAX, 1}, {0, t.model.generation + 1}};
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++) {
        assert_stale(wn_model_update(t.scene, stale[i], &desc), "model");
        assert_stale(wn_model_destroy(t.scene, stale[i]), "model");
        assert_stale(wn_objects_add(t.scene, stale[i], 1, placed(0, 0, -5).m, 0, NULL), "model");
        assert_stale(wn_objects_set_model(t.scene, 1, t.objects, stale[i]), "model");
    }
    assert_bad(wn_model_destroy(t.scene, t.model), "used");
    assert_bad(wn_model_create(t.scene, &desc, NULL), "model");
    assert_unchanged_then_destroy(&t);
}

static void one_bad_transform_refuses_the_whole_call(void **state) {
    (void)state;
    trio t = trio_create();
    const struct {
        int element;
        float value;
    } faults[] = {{0, NAN}, {13, INFINITY}, {6, -INFINITY}, {3, 0.5F}, {11, -1}, {15, 0}};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        matrix transforms[2] = {placed(0, 0, 50), placed(0, 0, 50)};
        transforms[1].m[faults[i].element] = faults[i].value;
        assert_bad(wn_objects_add(t.scene, t.model, 2, transforms->m, 0, NULL), "transforms[1]");
        assert_bad(wn_objects_move(t.scene, 2, t.objects, transforms->m, 0), "transforms[1]");
    }
    const matrix away[2] = {placed(0, 0, 50), placed(0, 0, 50)};
    assert_bad(wn_objects_add(t.scene, t.model, 1, NULL, 0, NULL), "transforms");
    assert_bad(wn_objects_add(t.scene, t.model, 2, away->m, 60, NULL), "stride");
    assert_bad(wn_objects_move(t.scene, 1, t.objects, NULL, 0), "transforms");
    assert_bad(wn_objects_move(t.scene, 2, t.objects, away->m, 66), "stride");
    assert_bad(wn_objects_set_data(t.scene, 1, t.objects, NULL, 0), "data");
    assert_bad(wn_objects_set_data(t.scene, 2, t.objects, away, 8), "stride");
    assert_unchanged_then_destroy(&t);
}

static void check_objects_refused(const trio *t, const wn_object *objects, wn_result result,
                                  const char *words) {
    const matrix away[2] = {placed(0, 0, 50), placed(0, 0, 50)};
    assert_fails(wn_objects_move(t->scene, 2, objects, away->m, 0), result, words);
    assert_fails(wn_objects_set_model(t->scene, 2, objects, t->model), result, words);
    assert_fails(wn_objects_set_layers(t->scene, 2, objects, 0), result, words);
    assert_fails(wn_objects_set_data(t->scene, 2, objects, away, 0), result, words);
    assert_fails(wn_objects_remove(t->scene, 2, objects), result, words);
}

static void one_bad_handle_refuses_the_whole_call(void **state) {
    (void)state;
    trio t = trio_create();
    const wn_object stale[] = {t.objects[2],
                               {0, 0},
                               {3, 1},
                               {UINT32_MAX, 1},
                               {1, t.objects[1].generation + 1},
                               {2, t.objects[2].generation + 1}};
    for (size_t i = 0; i < sizeof stale / sizeof *stale; i++) {
        check_objects_refused(&t, (const wn_object[]){t.objects[0], stale[i]},
                              WN_ERROR_STALE_HANDLE, "objects[1]");
    }
    check_objects_refused(&t, NULL, WN_ERROR_ARGUMENT, "objects");
    assert_int_not_equal(
        wn_objects_remove(t.scene, 2, (const wn_object[]){t.objects[0], t.objects[0]}), WN_OK);
    assert_unchanged_then_destroy(&t);
}

static void one_bad_model_refuses_the_whole_call(void **state) {
    (void)state;
    trio t = trio_create();
    const test_model shape = model_with_levels((const float[]){1e6F}, 1); /* never large enough */
    const uint32_t unseen = mirror_add_model(t.m, &shape), doomed = mirror_add_model(t.m, &shape);
    const wn_model models[] = {t.m->models[unseen].handle, t.m->models[doomed].handle};
    const matrix near[2] = {placed(0, 0, -5), placed(0, 0, -5)};
    mirror_destroy_model(t.m, doomed);
    const char *words = "models[1] was destroyed";
    assert_stale(wn_objects_add_models(t.scene, models, 2, near->m, 0, NULL), words);
    assert_stale(wn_objects_set_models(t.scene, 2, t.objects, models), words);
    assert_bad(wn_objects_add_models(t.scene, NULL, 2, near->m, 0, NULL), "models is NULL");
    assert_bad(wn_objects_set_models(t.scene, 2, t.objects, NULL), "models is NULL");
    assert_unchanged_then_destroy(&t);
}

static void counts_past_the_limit_are_refused_before_anything_is_read(void **state) {
    (void)state;
    trio t = trio_create();
    uint32_t first = 0;
    const matrix one = placed(0, 0, -5);
    assert_fails(wn_objects_add(t.scene, t.model, 20000000, one.m, 0, NULL), WN_ERROR_LIMIT,
                 "count");
    assert_fails(wn_objects_add(t.scene, t.model, SIZE_MAX, one.m, 0, NULL), WN_ERROR_LIMIT,
                 "count");
    assert_fails(wn_objects_reserve(t.scene, UINT32_MAX, &first), WN_ERROR_LIMIT, "count");
    assert_unchanged_then_destroy(&t);
}

static void calls_on_no_objects_succeed(void **state) {
    (void)state;
    trio t = trio_create();
    assert_ok(wn_objects_add(t.scene, t.model, 0, NULL, 0, NULL));
    assert_ok(wn_objects_move(t.scene, 0, NULL, NULL, 0));
    assert_ok(wn_objects_set_model(t.scene, 0, NULL, t.model));
    assert_ok(wn_objects_add_models(t.scene, NULL, 0, NULL, 0, NULL));
    assert_ok(wn_objects_set_models(t.scene, 0, NULL, NULL));
    assert_ok(wn_objects_set_layers(t.scene, 0, NULL, 0));
    assert_ok(wn_objects_set_data(t.scene, 0, NULL, NULL, 0));
    assert_ok(wn_objects_remove(t.scene, 0, NULL));
    assert_ok(wn_objects_update_gpu(t.scene, &(wn_gpu_update_desc){.struct_size = sizeof(size_t)}));
    assert_unchanged_then_destroy(&t);
}

static void every_call_refuses_a_null_scene(void **state) {
    (void)state;
    const wn_model model = {0, 1};
    uint32_t first = 0;
    assert_bad(wn_model_create(NULL, NULL, NULL), "scene");
    assert_bad(wn_model_update(NULL, model, NULL), "scene");
    assert_bad(wn_model_destroy(NULL, model), "scene");
    assert_bad(wn_objects_add(NULL, model, 0, NULL, 0, NULL), "scene");
    assert_bad(wn_objects_move(NULL, 0, NULL, NULL, 0), "scene");
    assert_bad(wn_objects_set_model(NULL, 0, NULL, model), "scene");
    assert_bad(wn_objects_add_models(NULL, NULL, 0, NULL, 0, NULL), "scene");
    assert_bad(wn_objects_set_models(NULL, 0, NULL, NULL), "scene");
    assert_bad(wn_objects_add_double(NULL, model, 0, NULL, 0, NULL), "scene");
    assert_bad(wn_objects_move_double(NULL, 0, NULL, NULL, 0), "scene");
    assert_bad(wn_scene_trim(NULL), "scene");
    assert_bad(wn_objects_set_layers(NULL, 0, NULL, 0), "scene");
    assert_bad(wn_objects_set_data(NULL, 0, NULL, NULL, 0), "scene");
    assert_bad(wn_objects_remove(NULL, 0, NULL), "scene");
    assert_bad(wn_objects_reserve(NULL, 1, &first), "scene");
    assert_bad(wn_objects_reserve_models(NULL, 1, NULL, 0, &first), "scene");
    assert_bad(wn_objects_release(NULL, 0), "scene");
    assert_bad(wn_objects_update_gpu(NULL, NULL), "scene");
}

static void reserved_objects_are_released_only_whole_and_once(void **state) {
    (void)state;
    trio t = trio_create();
    assert_bad(wn_objects_reserve(t.scene, 4, NULL), "first_index");
    assert_bad(wn_objects_reserve(t.scene, 0, &(uint32_t){0}), "count");
    const uint32_t first = mirror_reserve(t.m, 4);
    check_objects_refused(&t, (const wn_object[]){t.objects[0], {first + 3, 1}}, WN_ERROR_ARGUMENT,
                          "objects[1]");
    assert_bad(wn_objects_release(t.scene, first + 1), "first_index");
    assert_bad(wn_objects_release(t.scene, 0), "first_index");
    mirror_release(t.m, first);
    assert_bad(wn_objects_release(t.scene, first), "first_index");
    mirror_destroy(t.m);
}

static void reservation_names_only_models_that_live(void **state) {
    (void)state;
    trio t = trio_create();
    const test_model shape = one_level_model();
    const uint32_t doomed = mirror_add_model(t.m, &shape);
    const wn_model gone[] = {t.model, t.m->models[doomed].handle}, invented[] = {{7, 1}};
    mirror_destroy_model(t.m, doomed);
    uint32_t first = 0;
    assert_stale(wn_objects_reserve_models(t.scene, 4, gone, 2, &first), "models[1] was destroyed");
    assert_stale(wn_objects_reserve_models(t.scene, 4, invented, 1, &first),
                 "models[0] was never issued");
    assert_bad(wn_objects_reserve_models(t.scene, 4, NULL, 1, &first), "models");
    assert_bad(wn_objects_reserve_models(t.scene, 0, gone, 1, &first), "count");
    assert_bad(wn_objects_reserve_models(t.scene, 4, gone, 1, NULL), "first_index");
    assert_fails(wn_objects_reserve_models(t.scene, 4, gone, SIZE_MAX, &first), WN_ERROR_LIMIT,
                 "model_count");
    assert_unchanged_then_destroy(&t);
}

#define assert_update_refused(change, words)                                                       \
    do {                                                                                           \
        wn_gpu_update_desc desc = {.struct_size = sizeof desc, .layers.name = zeros, .count = 2};  \
        (change);                                                                                  \
        assert_bad(wn_objects_update_gpu(t.scene, &desc), words);                                  \
    } while (0)

static void gpu_update_names_each_bad_field(void **state) {
    (void)state;
    trio t = trio_create();
    const GLuint zeros = buffer_create((const char[128]){0}, 128);
    assert_bad(wn_objects_update_gpu(t.scene, NULL), "desc");
    assert_update_refused(desc.struct_size = 0, "struct_size");
    assert_update_refused(desc.format = (wn_transform_format)4, "format");
    assert_update_refused(desc.reserved = 1, "reserved");
    assert_update_refused(desc.first_index = UINT32_MAX, "first_index");
    assert_update_refused(desc.count = 33, "layers");
    assert_update_refused(desc.layers.offset = 2, "layers.offset");
    assert_update_refused(desc.layers.offset = SIZE_MAX - 3, "layers");
    assert_update_refused(desc.layers.stride = 6, "layers.stride");
    assert_update_refused(desc.layers.stride = 128, "layers");
    assert_update_refused(desc.indices.name = 987654, "indices");
    assert_update_refused(desc.transforms = ((wn_buffer){zeros, 0, 4}), "transforms");
    assert_update_refused(desc.transforms = ((wn_buffer){zeros, 48, 0}), "transforms.stride");
    assert_update_refused(desc.data = ((wn_buffer){zeros, 0, 100}), "data");
    assert_update_refused(desc.models = ((wn_buffer){zeros, 0, 124}), "models");
    assert_update_refused(desc.generations = ((wn_buffer){zeros, 0, 124}), "generations");
    assert_update_refused(desc.gpu_count = ((wn_buffer){zeros, 0, 128}), "gpu_count");
    buffer_destroy(zeros);
    assert_unchanged_then_destroy(&t);
}

int run_argument_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scene_create_names_each_bad_argument),
        cmocka_unit_test(model_descriptions_name_each_bad_field),
        cmocka_unit_test(model_handles_that_are_gone_or_invented_are_stale),
        cmocka_unit_test(one_bad_transform_refuses_the_whole_call),
        cmocka_unit_test(one_bad_handle_refuses_the_whole_call),
        cmocka_unit_test(one_bad_model_refuses_the_whole_call),
        cmocka_unit_test(counts_past_the_limit_are_refused_before_anything_is_read),
        cmocka_unit_test(calls_on_no_objects_succeed),
        cmocka_unit_test(every_call_refuses_a_null_scene),
        cmocka_unit_test(reserved_objects_are_released_only_whole_and_once),
        cmocka_unit_test(reservation_names_only_models_that_live),
        cmocka_unit_test(gpu_update_names_each_bad_field),
    };
    return cmocka_run_group_tests_name("arguments", tests, NULL, NULL);
}

/* Ten times the usual size, under the least limits that OpenGL guarantees. */
#include "support/reference/painter.h"
#include "support/reference/testbed.h"

#include <stdlib.h>

enum { SIDE = 2237, MODELS = 10000, PER_MODEL = 500 };

/* A lattice in the XY plane, 3 units apart, filled in a scattered order. */
static matrix lattice_place(uint32_t index) {
    const uint32_t cell = (uint32_t)((uint64_t)index * 1000003 % (SIDE * SIDE));
    const uint32_t column = cell % SIDE, row = cell / SIDE;
    matrix transform = placed(3.0 * column - 1.5 * SIDE, 3.0 * row - 1.5 * SIDE, -50);
    transform.m[0] = index % 7 == 0 ? -1 : 1;
    transform.m[4] = index % 5 == 0 ? 0.5F : 0;
    return transform;
}

static void grow_to(mirror *m, uint32_t model_count) {
    matrix *transforms = allocate(PER_MODEL, sizeof *transforms);
    while (m->model_count < model_count) {
        test_model shape = {.radius = 1};
        for (uint32_t level = 0; level < 3; level++) {
            shape.levels[level].min_pixels = level < 2 ? 12.0F / (float)(1 + level) : 0;
            shape.levels[level].meshes[0] = mesh_of((solid)((m->model_count + level) % 3));
            shape.levels[level].meshes[0].material = m->model_count;
        }
        for (uint32_t i = 0; i < PER_MODEL; i++) {
            transforms[i] = lattice_place(m->object_count + i);
        }
        mirror_add_many(m, mirror_add_model(m, &shape), PER_MODEL, transforms, NULL);
    }
    free(transforms);
}

static void compare_with_plain_draws(painter *p, way how, const judge *j,
                                     const test_camera *camera) {
    canvas ours = canvas_create(camera, 0), plain = canvas_create(camera, 0);
    canvas_begin(&ours, camera);
    paint(p, how, j, WN_PASS_MAIN, camera);
    canvas_begin(&plain, camera);
    paint(p, BY_PLAIN_DRAWS, j, WN_PASS_MAIN, camera);
    assert_same_picture(&ours, &plain, 0);
    canvas_destroy(&ours);
    canvas_destroy(&plain);
}

static void field_limits_assumed_scene_grows_to_5_000_000_objects_and_10_000_models(void **state) {
    (void)state;
    const strict_limits least = strict_least_limits();
    fixture_push(&(fixture_desc){.limits = &least});
    mirror *m = mirror_create();
    judge *j = judge_create(m, NULL);
    const test_camera close = perspective(90, 400, 400, 1, 100, 0);
    const test_camera whole = orthographic(4 * SIDE, 400, 400, 1, 100, 0);
    for (uint32_t models = 0; models <= 1000; models = models ? 10 * models : 1) {
        grow_to(m, models);
        judge_frame(j, &whole);
        assert_int_equal(j->listing.listed, models * PER_MODEL);
        fixture_end_frame();
    }
    grow_to(m, 8400);
    judge_frame(j, &whole);
    assert_int_equal(j->listing.listed, 4200000);

    grow_to(m, MODELS);
    const uint32_t last = MODELS * PER_MODEL - 1;
    mirror_move(m, last, placed(0, 0, -20));
    mirror_remove(m, 1, &(uint32_t){last - 1});
    judge_frame(j, &close);
    assert_int_equal(judge_level(j, last), 0);

    painter *p = painter_create();
    compare_with_plain_draws(p, BY_BARE_LIST, j, &close);
    painter_destroy(p);
    judge_destroy(j);
    mirror_destroy(m);
}

static void shaders_reach_every_one_of_5_000_000_objects(void **state) {
    (void)state;
    mirror *m = mirror_create();
    judge *j = judge_create(m, NULL);
    grow_to(m, MODELS);
    const uint32_t last = MODELS * PER_MODEL - 1;
    mirror_move(m, last, placed(0, 0, -20));
    mirror_set_data(m, 1, &last, (const uint32_t[]){1, 2, 3, 4});
    const test_camera camera = perspective(90, 400, 400, 1, 100, 0);
    judge_frame(j, &camera);

    painter *p = painter_create();
    for (p->show = SHOW_INDEX; p->show < SHOW_NORMAL; p->show++) {
        compare_with_plain_draws(p, p->show % 2 ? BY_OWN_MULTI_DRAW : BY_VIEW_DRAW, j, &camera);
    }
    painter_destroy(p);
    judge_destroy(j);
    mirror_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_limits_assumed_scene_grows_to_5_000_000_objects_and_10_000_models),
        cmocka_unit_test(shaders_reach_every_one_of_5_000_000_objects),
    };
    return cmocka_run_group_tests(tests, fixture_open, fixture_close);
}

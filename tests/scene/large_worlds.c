/* Positions in double precision, as a host's own vertex shader gets them. */
#include "scene/suites.h"
#include "support/reference/canvas.h"
#include "support/reference/solids.h"
#include "support/refusals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 6000, PIXELS = 128 };

/* Floats are up to a metre apart there. */
static const double far_away[3] = {10000000.37, -6000000.81, 9000000.55};
static const double origin[3] = {0};

static const char vertex_main[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 0) uniform mat4 to_clip;\n"
    "layout(std430, binding = 0) writeonly buffer Found { vec4 found[]; };\n"
    "flat out vec4 color;\n"
    "void main() {\n"
    "    mat4x3 transform = wn_transform_from_eye();\n"
    "    found[wn_object().x] = vec4(transform[3], 1);\n"
    "    gl_Position = to_clip * vec4(transform * vec4(position, 1), 1);\n"
    "    color = vec4(unpackUnorm4x8((wn_object().x + 1u) * 2654435761u).gba, 1);\n"
    "}\n";
static const char fragment_main[] = "#version 450\n"
                                    "flat in vec4 color;\n"
                                    "out vec4 pixel;\n"
                                    "void main() { pixel = color; }\n";

typedef struct exact {
    double m[16];
} exact;

/* A scene of cubes in front of an eye, and where each should be. */
typedef struct world {
    wn_scene *scene;
    wn_view *view;
    wn_model model;
    const double *eye;
    test_camera camera; /* at the origin: it only turns */
    canvas target;
    GLuint program, vertex_array, buffers[2];
    wn_object objects[MOST]; /* by index; of generation 0 if there is none */
    double positions[MOST][3];
} world;

static world *world_create(const double eye[3], uint64_t flags, uint32_t mesh_flags) {
    world *w = allocate(1, sizeof *w);
    const wn_scene_desc desc = {sizeof desc, .flags = flags};
    assert_ok(wn_scene_create(fixture_context(), &desc, &w->scene));
    assert_ok(wn_view_create(w->scene, NULL, &w->view));
    test_model cube = model_of(CUBE);
    cube.levels[0].meshes[0].flags = mesh_flags;
    wn_lod lods[MAX_LEVELS];
    const wn_model_desc model = model_desc(&cube, lods);
    assert_ok(wn_model_create(w->scene, &model, &w->model));

    w->eye = eye;
    w->camera = moved_to(perspective(90, PIXELS, PIXELS, 0.1, 200, 0), 0, 0, 0, 5, -3);
    w->target = canvas_create(&w->camera, 0);
    w->vertex_array = solids_create(w->buffers);
    const char *functions = wn_glsl(fixture_context(), WN_STAGE_VERTEX);
    w->program =
        draw_program_create((const char *[]){"#version 450\n", functions, vertex_main, NULL},
                            (const char *[]){fragment_main, NULL});
    return w;
}

static void world_destroy(world *w) {
    glUseProgram(0);
    glDeleteProgram(w->program);
    glDeleteVertexArrays(1, &w->vertex_array);
    glDeleteBuffers(2, w->buffers);
    canvas_destroy(&w->target);
    wn_scene_destroy(w->scene);
    free(w);
}

static exact widened(matrix transform) {
    exact wide;
    for (int i = 0; i < 16; i++) {
        wide.m[i] = transform.m[i];
    }
    return wide;
}

static matrix rounded(exact transform) {
    matrix narrow;
    for (int i = 0; i < 16; i++) {
        narrow.m[i] = (float)transform.m[i];
    }
    return narrow;
}

static exact somewhere_in_view(const world *w, dice *d) {
    exact transform = widened(turned(between(d, 0, 360), 1, 2, 3));
    const double depth = between(d, 8, 30);
    transform.m[12] = w->eye[0] + between(d, -0.6, 0.6) * depth;
    transform.m[13] = w->eye[1] + between(d, -0.6, 0.6) * depth;
    transform.m[14] = w->eye[2] - depth;
    return transform;
}

static void prepare(const world *w) {
    exact view = widened(w->camera.view);
    for (int row = 0; row < 3; row++) {
        view.m[12 + row] =
            -(view.m[row] * w->eye[0] + view.m[4 + row] * w->eye[1] + view.m[8 + row] * w->eye[2]);
    }
    wn_camera camera = camera_desc(&w->camera);
    camera.view = NULL;
    camera.view_double = view.m;
    assert_ok(wn_view_prepare(w->view, &camera, NULL));
}

/* Draws a pass. The shader must find every object, to within a few floats' steps at 30 m. */
static void assert_drawn_in_place(world *w, wn_pass pass) {
    float(*found)[4] = allocate(MOST, sizeof *found);
    const GLuint buffer = buffer_create(found, MOST * sizeof *found);
    strict_exempt_buffer(fixture_strict(), buffer);
    canvas_begin(&w->target, &w->camera);
    glUseProgram(w->program);
    glBindVertexArray(w->vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    const matrix to_clip = times(w->camera.projection, w->camera.view);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_clip.m);
    assert_ok(wn_view_draw(w->view, pass, 0, GL_TRIANGLES, GL_UNSIGNED_INT));
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(buffer, 0, MOST * sizeof *found, found);
    buffer_destroy(buffer);

    for (uint32_t i = 0; i < MOST; i++) {
        assert_int_equal(found[i][3] == 1, w->objects[i].generation != 0);
        for (int axis = 0; axis < 3 && w->objects[i].generation; axis++) {
            assert_true(fabs(found[i][axis] - (w->positions[i][axis] - w->eye[axis])) < 1e-5);
        }
    }
    free(found);
}

static void look(world *w) {
    prepare(w);
    assert_drawn_in_place(w, WN_PASS_MAIN);
    fixture_end_frame();
}

/* New places for a call, in both precisions. */
typedef struct places {
    uint32_t count;
    bool doubles;
    wn_object objects[MOST];
    exact wide[MOST];
    matrix narrow[MOST];
} places;

static places *places_create(const world *w, dice *d, uint32_t count, bool doubles) {
    places *p = allocate(1, sizeof *p);
    p->count = count;
    p->doubles = doubles;
    for (uint32_t i = 0; i < count; i++) {
        p->wide[i] = somewhere_in_view(w, d);
        p->narrow[i] = rounded(p->wide[i]);
    }
    return p;
}

static void note_and_free(world *w, places *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        const uint32_t index = p->objects[i].index;
        w->objects[index] = p->objects[i];
        for (int axis = 0; axis < 3; axis++) {
            w->positions[index][axis] =
                p->doubles ? p->wide[i].m[12 + axis] : p->narrow[i].m[12 + axis];
        }
    }
    free(p);
}

static void add(world *w, dice *d, uint32_t count, bool doubles) {
    places *p = places_create(w, d, count, doubles);
    if (doubles && count % 2 == 1) {
        wn_model *models = allocate(count, sizeof *models);
        for (uint32_t i = 0; i < count; i++) {
            models[i] = w->model;
        }
        assert_ok(
            wn_objects_add_models_double(w->scene, models, count, p->wide[0].m, 0, p->objects));
        free(models);
    } else {
        assert_ok(
            doubles ? wn_objects_add_double(w->scene, w->model, count, p->wide[0].m, 0, p->objects)
                    : wn_objects_add(w->scene, w->model, count, p->narrow[0].m, 0, p->objects));
    }
    note_and_free(w, p);
}

/* The live objects among those indices. */
static uint32_t gather(const world *w, uint32_t first, uint32_t count, wn_object *objects) {
    uint32_t found = 0;
    for (uint32_t i = first; i < first + count && i < MOST; i++) {
        objects[found] = w->objects[i];
        found += w->objects[i].generation != 0;
    }
    return found;
}

static void move(world *w, dice *d, uint32_t first, uint32_t count, bool doubles) {
    places *p = places_create(w, d, count, doubles);
    p->count = gather(w, first, count, p->objects);
    assert_ok(doubles ? wn_objects_move_double(w->scene, p->count, p->objects, p->wide[0].m, 0)
                      : wn_objects_move(w->scene, p->count, p->objects, p->narrow[0].m, 0));
    note_and_free(w, p);
}

/* An exact position goes as the corner of a cell of 64 m and a place in it, in either order. */
static void write_rows_and_offset(dice *d, exact *transform, float words[16]) {
    const bool corner_first = one_in(d, 2);
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++) {
            words[4 * row + column] = (float)transform->m[4 * column + row];
        }
        const float corner = (float)(floor(transform->m[12 + row] / 64) * 64);
        const float within = (float)(transform->m[12 + row] - corner);
        words[4 * row + 3] = corner_first ? corner : within;
        words[12 + row] = corner_first ? within : corner;
        transform->m[12 + row] = (double)corner + within;
    }
    words[15] = NAN;
}

static void move_on_gpu(world *w, dice *d, uint32_t first, uint32_t count, bool doubles) {
    places *p = places_create(w, d, count, doubles);
    p->count = gather(w, first, count, p->objects);
    for (uint32_t i = 0; doubles && i < count; i++) {
        write_rows_and_offset(d, &p->wide[i], p->narrow[i].m);
    }
    const GLuint buffers[] = {buffer_create(p->narrow, count * sizeof(matrix)),
                              buffer_create(p->objects, count * sizeof(wn_object))};
    const wn_gpu_update_desc desc = {
        .struct_size = sizeof desc,
        .transforms.name = buffers[0],
        .indices = {.name = buffers[1], .stride = sizeof(wn_object)},
        .count = p->count,
        .format = doubles ? WN_TRANSFORM_ROWS_OFFSET : WN_TRANSFORM_MAT4,
    };
    assert_ok(wn_objects_update_gpu(w->scene, &desc));
    glDeleteBuffers(2, buffers);
    note_and_free(w, p);
}

static void remove_some(world *w, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count && i < MOST; i++) {
        assert_ok(wn_objects_remove(w->scene, w->objects[i].generation != 0, &w->objects[i]));
        w->objects[i].generation = 0;
    }
}

static void field_same_scene_gives_the_same_picture_10000_km_away(void **state) {
    (void)state;
    world *worlds[] = {world_create(origin, 0, 0),
                       world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0),
                       world_create(far_away, 0, 0)};
    size_t covered = 0, differing[3] = {0};
    for (int i = 0; i < 3; i++) {
        dice d = {1};
        add(worlds[i], &d, 150, i == 1);
        look(worlds[i]);
        covered = canvas_read(&worlds[i]->target);
        for (size_t pixel = 0; pixel < (size_t)PIXELS * PIXELS; pixel++) {
            differing[i] += worlds[i]->target.pixels[pixel] != worlds[0]->target.pixels[pixel];
        }
    }
    assert_true(covered > 1500);
    assert_in_range(differing[1], 0, 2);
    assert_true(differing[2] > 500); /* so floats do not suffice there */
    for (int i = 0; i < 3; i++) {
        world_destroy(worlds[i]);
    }
}

static void positions_stay_exact_through_any_sequence_of_changes(void **state) {
    (void)state;
    dice d = {2};
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0);
    for (uint32_t step = 0; step < 120; step++) {
        const uint32_t first = roll(&d, 200), count = 1 + roll(&d, 60), kind = roll(&d, 9);
        const bool doubles = !one_in(&d, 3);
        if (kind < 2) {
            add(w, &d, count, doubles);
        } else if (kind < 5) {
            move(w, &d, first, count, doubles);
        } else if (kind < 7) {
            move_on_gpu(w, &d, first, count, doubles);
        } else if (kind < 8) {
            remove_some(w, first, count);
        } else {
            remove_some(w, 50 + first, MOST);
            assert_ok(wn_scene_trim(w->scene));
        }
        if (one_in(&d, 3)) {
            look(w);
        }
    }
    world_destroy(w);
}

static void large_moves_keep_and_clear_remainders(void **state) {
    (void)state;
    dice d = {3};
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0);
    add(w, &d, MOST, true);
    move(w, &d, 0, 5000, true);
    look(w);
    move(w, &d, 0, 5000, false);
    move(w, &d, 4000, 100, true);
    look(w);
    world_destroy(w);
}

static void prepared_list_finds_its_positions_after_the_scene_has_grown(void **state) {
    (void)state;
    dice d = {4};
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, WN_MESH_BLENDED);
    add(w, &d, 50, true);
    prepare(w);
    uint32_t first = 0;
    assert_ok(wn_objects_reserve(w->scene, 1000, &first));
    assert_drawn_in_place(w, WN_PASS_BLENDED);
    world_destroy(w);
}

static void late_pass_and_long_blended_lists_know_the_eye(void **state) {
    (void)state;
    for (wn_pass pass = WN_PASS_LATE; pass <= WN_PASS_BLENDED; pass++) {
        dice d = {8};
        world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION,
                                pass == WN_PASS_BLENDED ? WN_MESH_BLENDED : 0);
        const wn_view_desc occluding = {sizeof occluding, .flags = WN_VIEW_OCCLUSION};
        assert_ok(wn_view_create(w->scene, &occluding, &w->view));
        add(w, &d, 600, true);
        prepare(w);
        canvas_begin(&w->target, &w->camera);
        assert_ok(wn_view_prepare_late(w->view, w->target.depth));
        assert_drawn_in_place(w, pass);
        world_destroy(w);
    }
}

static void scene_fills_one_binding_and_no_more(void **state) {
    (void)state;
    enum { FIT = 4908 }; /* 409 times 12 objects, of 1,280 bytes */
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits, .context.upload_bytes = 64U << 10U});
    dice d = {5};
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0);
    add(w, &d, FIT, true); /* more than the ring takes at once */
    const exact more = somewhere_in_view(w, &d);
    assert_fails(wn_objects_add_double(w->scene, w->model, 1, more.m, 0, NULL), WN_ERROR_LIMIT,
                 "4908");
    look(w);
    world_destroy(w);
}

static void refused_growth_keeps_every_position(void **state) {
    (void)state;
    dice d = {6};
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0);
    add(w, &d, 100, true);
    look(w);
    uint32_t first = 0;
    for (uint32_t nth = 1; nth <= 4; nth++) {
        refuse_request(GL_STORAGE, nth);
        assert_fails(wn_objects_reserve(w->scene, 1000 * nth, &first), WN_ERROR_MEMORY, "refused");
        assert_true(request_was_refused(GL_STORAGE, nth));
        move(w, &d, 0, 30, true);
        look(w);
    }
    world_destroy(w);
}

static void double_precision_calls_name_each_bad_argument(void **state) {
    (void)state;
    dice d = {7};
    world *plain = world_create(origin, 0, 0);
    world *w = world_create(far_away, WN_SCENE_DOUBLE_PRECISION, 0);
    add(w, &d, 2, true);
    exact two[2] = {somewhere_in_view(w, &d), somewhere_in_view(w, &d)};
    const wn_gpu_update_desc update = {sizeof update, .format = WN_TRANSFORM_ROWS_OFFSET};
    const wn_scene_desc unknown = {sizeof unknown, .flags = 2};
    const char *flag = "WN_SCENE_DOUBLE_PRECISION";
    wn_scene *none = NULL;
    assert_bad(wn_scene_create(fixture_context(), &unknown, &none), "flags");
    assert_bad(wn_objects_add_double(plain->scene, plain->model, 2, two[0].m, 0, NULL), flag);
    assert_bad(wn_objects_move_double(plain->scene, 0, NULL, two[0].m, 0), flag);
    assert_bad(wn_objects_update_gpu(plain->scene, &update), flag);
    const wn_model one_unknown[2] = {w->model, {99, 1}};
    assert_stale(wn_objects_add_models_double(w->scene, one_unknown, 2, two[0].m, 0, NULL),
                 "models[1]");
    assert_bad(wn_objects_add_double(w->scene, w->model, 2, NULL, 0, NULL), "transforms");
    assert_bad(wn_objects_move_double(w->scene, 2, w->objects, two[0].m, 64), "stride (64)");
    assert_bad(wn_objects_move_double(w->scene, 2, w->objects, two[0].m, 132), "stride (132)");
    two[1].m[13] = 1e39;
    assert_bad(wn_objects_add_double(w->scene, w->model, 2, two[0].m, 0, NULL), "transforms[1]");
    assert_bad(wn_objects_move_double(w->scene, 2, w->objects, two[0].m, 0), "float's range");
    look(w);
    world_destroy(w);
    world_destroy(plain);
}

int run_large_world_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(field_same_scene_gives_the_same_picture_10000_km_away),
        cmocka_unit_test(positions_stay_exact_through_any_sequence_of_changes),
        cmocka_unit_test(large_moves_keep_and_clear_remainders),
        cmocka_unit_test(prepared_list_finds_its_positions_after_the_scene_has_grown),
        cmocka_unit_test(late_pass_and_long_blended_lists_know_the_eye),
        cmocka_unit_test(scene_fills_one_binding_and_no_more),
        cmocka_unit_test(refused_growth_keeps_every_position),
        cmocka_unit_test(double_precision_calls_name_each_bad_argument),
    };
    return cmocka_run_group_tests_name("large worlds", tests, NULL, NULL);
}

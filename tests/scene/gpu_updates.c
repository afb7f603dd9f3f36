/* Objects that a host's kernel changes. */
#include "scene/suites.h"

#include "support/reference/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t reserve_with_model(testbed *s, uint32_t count) {
    const uint32_t first = mirror_reserve(s->scene, count);
    uint32_t *models = allocate(count, sizeof *models);
    mirror_update_gpu(s->scene,
                      &(gpu_update){.first_index = first, .count = count, .models = models});
    free(models);
    return first;
}

static void every_format_places_an_object_alike(void **state) {
    (void)state;
    test_model shape = one_level_model();
    shape.center[0] = 50;
    testbed s = testbed_create(&shape);
    /* Twice the size and a quarter turn about Y, at z = 90: the sphere is at z = -10. */
    const float half = sqrtf(0.5F);
    const float *transforms[] = {
        [WN_TRANSFORM_MAT4] = (const float[]){0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 90, 1},
        [WN_TRANSFORM_ROWS] = (const float[]){0, 0, 2, 0, 0, 2, 0, 0, -2, 0, 0, 90},
        [WN_TRANSFORM_COMPACT] = (const float[]){0, 0, 90, 2, 0, half, 0, half}};
    for (int format = 0; format < 3; format++) {
        const uint32_t index = testbed_add(&s, placed(0, 0, 500));
        mirror_update_gpu(s.scene, &(gpu_update){.first_index = index,
                                                 .count = 1,
                                                 .transforms = transforms[format],
                                                 .format = (wn_transform_format)format,
                                                 .padding = 4 * (uint32_t)format});
    }
    assert_int_equal(testbed_look(&s), 3);
    testbed_destroy(&s);
}

static void gpu_count_lowers_the_count_and_never_raises_it(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const uint32_t hide[4] = {0}, left_by_gpu_count[][2] = {{0, 6}, {3, 3}, {UINT32_MAX, 2}};
    for (int i = 0; i < 6; i++) {
        testbed_add(&s, placed(0, 0, -10));
    }
    for (int i = 0; i < 3; i++) {
        mirror_update_gpu(
            s.scene,
            &(gpu_update){.layers = hide, .count = 4, .gpu_count = &left_by_gpu_count[i][0]});
        assert_int_equal(testbed_look(&s), left_by_gpu_count[i][1]);
    }
    testbed_destroy(&s);
}

static void transform_that_is_not_finite_hides_until_the_next(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const uint32_t index = testbed_add(&s, placed(0, 0, -10));
    testbed_add(&s, placed(1, 0, -10)); /* a neighbour in its cluster */
    for (int element = 0; element < 15; element += element % 4 == 2 ? 2 : 1) {
        matrix broken = placed(0, 0, -10);
        broken.m[element] = element % 2 ? NAN : -INFINITY;
        mirror_update_gpu(s.scene, &(gpu_update){.count = 1, .transforms = broken.m});
        mirror_set_layers(s.scene, 1, &index, 3);
        mirror_set_model(s.scene, 1, &index, 0);
        assert_int_equal(testbed_look(&s), 1);
        mirror_move(s.scene, index, placed(0, 0, -10));
        assert_int_equal(testbed_look(&s), 2);
    }
    testbed_destroy(&s);
}

static void cpu_and_gpu_changes_apply_in_call_order(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    const matrix ahead = placed(0, 0, -10), behind = placed(0, 0, 10);
    const gpu_update show = {.count = 1, .transforms = ahead.m};
    const uint32_t index = testbed_add(&s, behind);
    mirror_update_gpu(s.scene, &show);
    assert_int_equal(testbed_look(&s), 1);

    mirror_update_gpu(s.scene, &show);
    mirror_move(s.scene, index, behind);
    assert_int_equal(testbed_look(&s), 0);

    mirror_remove(s.scene, 1, &index);
    mirror_update_gpu(s.scene, &show);
    assert_int_equal(testbed_look(&s), 0);
    mirror_update_gpu(s.scene, &show);
    testbed_add(&s, behind);
    assert_int_equal(testbed_look(&s), 0);
    testbed_destroy(&s);
}

/* The host issues no barrier of its own, and overwrites its buffer straight after the call. */
static void host_kernel_moves_objects_and_no_object_crosses_the_bus(void **state) {
    (void)state;
    enum { COUNT = 64 * 300 };
    testbed s = testbed_create(NULL);
    const wn_camera camera = camera_desc(&s.camera);
    const wn_gpu_update_desc desc = {.struct_size = sizeof desc,
                                     .transforms.name = buffer_create(NULL, 32 * COUNT),
                                     .first_index = reserve_with_model(&s, COUNT),
                                     .count = COUNT,
                                     .format = WN_TRANSFORM_COMPACT};
    const GLuint program = compute_program_create(
        (const char *[]){"#version 450\n"
                         "layout(local_size_x = 64) in;\n"
                         "layout(location = 0) uniform uint ahead;\n"
                         "layout(std430, binding = 0) writeonly buffer Units { vec4 units[]; };\n"
                         "void main() {\n"
                         "    uint i = gl_GlobalInvocationID.x;\n"
                         "    units[2 * i] = vec4(i % 100, i / 100, i < ahead ? -500 : 500, 1);\n"
                         "    units[2 * i + 1] = vec4(0, 0, 0, 1);\n"
                         "}\n",
                         NULL});
    glUseProgram(program);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, desc.transforms.name);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    for (uint32_t ahead = 1000; ahead < COUNT; ahead += 3000) {
        strict_take_counts(fixture_strict());
        glUniform1ui(0, ahead);
        glDispatchCompute(COUNT / 64, 1, 1);
        assert_ok(wn_objects_update_gpu(s.scene->scene, &desc));
        glUniform1ui(0, 0);
        glDispatchCompute(COUNT / 64, 1, 1);

        wn_view_stats stats = {.struct_size = sizeof stats};
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));
        assert_ok(wn_view_read_stats(s.judge->view, true, &stats));
        assert_int_equal(stats.listed, ahead);
        const strict_counts counts = strict_take_counts(fixture_strict());
        assert_in_range(counts.bytes_uploaded + counts.bytes_read, 1, COUNT / 2);
    }
    glUseProgram(0);
    glDeleteProgram(program);
    buffer_destroy(desc.transforms.name);
    testbed_destroy(&s);
}

typedef struct unit {
    uint32_t index, layers, data[4], model, generation;
    float pose[8];
} unit;

/* A host's array of structs, after a word that counts them. */
typedef struct units {
    uint32_t count;
    unit each[];
} units;

static wn_buffer member_of_units(GLuint buffer, size_t offset) {
    return (wn_buffer){buffer, sizeof(unit), offsetof(units, each) + offset};
}

/* Gives every array at once, and returns the dispatches that this took. */
static uint64_t check_update_from_one_buffer(uint32_t count, uint32_t other_objects, bool probes) {
    dice d = {count};
    const test_model shape = model_with_levels((const float[]){40, 10, 0}, 3);
    testbed s = testbed_create(NULL);
    mirror_add_model(s.scene, &shape);
    mirror_reserve(s.scene, other_objects);
    const uint32_t first = reserve_with_model(&s, count), taken = count - 7;
    testbed_look(&s);

    const size_t size = sizeof(units) + count * sizeof(unit);
    units *all = allocate(1, size);
    uint32_t *order = shuffled(&d, count);
    all->count = taken;
    for (uint32_t i = 0; i < count; i++) {
        const float x = (float)between(&d, -100, 100), z = (float)between(&d, -100, 100);
        const float scale = one_in(&d, 4) ? -2 : 1;
        all->each[i] = (unit){first + order[i], roll(&d, 3),     {i, 1, 2, 3},
                              roll(&d, 2),      1 + roll(&d, 2), {x, 0, z, scale, 0, 0, 0, 1}};
        if (i < taken) {
            mirror_object *object = &s.scene->objects[all->each[i].index];
            object->transform = times(placed(x, 0, z), scaled(scale, scale, scale));
            object->layers = all->each[i].layers;
            object->model = all->each[i].model;
            object->generation = all->each[i].generation;
            memcpy(object->data, all->each[i].data, sizeof object->data);
        }
    }
    const GLuint buffer = buffer_create(all, size);
    const wn_gpu_update_desc desc = {.struct_size = sizeof desc,
                                     .indices = member_of_units(buffer, offsetof(unit, index)),
                                     .transforms = member_of_units(buffer, offsetof(unit, pose)),
                                     .layers = member_of_units(buffer, offsetof(unit, layers)),
                                     .data = member_of_units(buffer, offsetof(unit, data)),
                                     .models = member_of_units(buffer, offsetof(unit, model)),
                                     .generations =
                                         member_of_units(buffer, offsetof(unit, generation)),
                                     .gpu_count = {.name = buffer},
                                     .count = count,
                                     .format = WN_TRANSFORM_COMPACT};
    strict_take_counts(fixture_strict());
    assert_ok(wn_objects_update_gpu(s.scene->scene, &desc));
    const uint64_t dispatches = strict_take_counts(fixture_strict()).dispatches;

    assert_in_range(testbed_look(&s), count / 16, count / 2);
    if (probes) {
        probe p = probe_create();
        probe_check(&p, s.judge, true);
        probe_destroy(&p);
    }
    buffer_destroy(buffer);
    free(order);
    free(all);
    testbed_destroy(&s);
    return dispatches;
}

static void arrays_in_one_buffer_are_applied_by_one_launch(void **state) {
    (void)state;
    assert_int_equal(check_update_from_one_buffer(1500, 3, true), 1);
}

/* Under these limits a page holds 6,552 objects, and a binding 8,192 units: too few for the probe.
 */
static void update_is_right_across_pages_and_in_pieces(void **state) {
    (void)state;
    strict_limits limits = strict_usual_limits();
    limits.storage_block_bytes = 512U << 10U;
    fixture_push(&(fixture_desc){.limits = &limits, .checks_bounds = true});
    assert_int_equal(check_update_from_one_buffer(1500, 6000, false), 2);
    assert_int_equal(check_update_from_one_buffer(9000, 5000, false), 4);
}

static GLuint garbage_buffer(dice *d, size_t words, uint32_t index_count) {
    static const float awkward[] = {NAN, INFINITY, -INFINITY, 3e38F, -3e38F, 1e-44F, 0, 1, -20};
    uint32_t *garbage = allocate(words, sizeof *garbage);
    for (size_t i = 0; i < words; i++) {
        garbage[i] = roll(d, one_in(d, 4) || !index_count ? UINT32_MAX : index_count);
        if (!index_count && !one_in(d, 8)) {
            memcpy(&garbage[i], &awkward[one_in(d, 6) ? roll(d, 9) : 6 + roll(d, 3)], 4);
        }
    }
    const GLuint buffer = buffer_create(garbage, words * sizeof *garbage);
    free(garbage);
    return buffer;
}

/* Indices repeat here, so nothing is promised of the objects that they hit, until those are given
 * good values again. The lists must stay within their buffers throughout. */
static void garbage_in_a_hosts_buffers_does_no_lasting_harm(void **state) {
    (void)state;
    enum { COUNT = 1500 };
    dice d = {8};
    testbed s = testbed_create(NULL);
    reserve_with_model(&s, COUNT);
    const wn_camera camera = camera_desc(&s.camera);
    for (uint32_t round = 0; round < 24; round++) {
        const GLuint floats = garbage_buffer(&d, 16 * COUNT, 0);
        const GLuint indices = garbage_buffer(&d, COUNT, COUNT + 100);
        const GLuint small = garbage_buffer(&d, COUNT, 2);
        const wn_gpu_update_desc desc = {
            sizeof desc,      {.name = indices},
            {.name = floats}, {.name = small},
            {.name = floats}, {.name = small},
            {.name = small},  {.name = floats},
            .count = COUNT,   .format = (wn_transform_format)(round % 3)};
        assert_ok(wn_objects_update_gpu(s.scene->scene, &desc));
        assert_ok(wn_view_prepare(s.judge->view, &camera, NULL));
        s.judge->prepares++;
        draw_batch batch = batch_read(s.judge->view, WN_PASS_MAIN, 0);
        for (uint32_t command = 0; command < batch.command_count; command++) {
            for (uint32_t i = 0; i < batch.commands[command].instance_count; i++) {
                assert_in_range(batch_objects(&batch, command)[i], 0, COUNT - 1);
            }
        }
        batch_free(&batch);
        glDeleteBuffers(3, (const GLuint[]){floats, indices, small});
        fixture_end_frame();
    }

    matrix *transforms = allocate(COUNT, sizeof *transforms);
    uint32_t *ones = allocate(COUNT, sizeof *ones), *zeros = allocate(COUNT, sizeof *zeros);
    for (uint32_t i = 0; i < COUNT; i++) {
        transforms[i] = random_transform(&d, 100);
        ones[i] = 1;
    }
    mirror_update_gpu(s.scene, &(gpu_update){.count = COUNT,
                                             .transforms = transforms->m,
                                             .layers = ones,
                                             .models = zeros,
                                             .generations = ones});
    assert_in_range(testbed_look(&s), COUNT / 8, COUNT / 2);
    free(transforms);
    free(ones);
    free(zeros);
    testbed_destroy(&s);
}

int run_gpu_update_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_places_an_object_alike),
        cmocka_unit_test(gpu_count_lowers_the_count_and_never_raises_it),
        cmocka_unit_test(transform_that_is_not_finite_hides_until_the_next),
        cmocka_unit_test(cpu_and_gpu_changes_apply_in_call_order),
        cmocka_unit_test(host_kernel_moves_objects_and_no_object_crosses_the_bus),
        cmocka_unit_test(arrays_in_one_buffer_are_applied_by_one_launch),
        cmocka_unit_test(update_is_right_across_pages_and_in_pieces),
        cmocka_unit_test(garbage_in_a_hosts_buffers_does_no_lasting_harm),
    };
    return cmocka_run_group_tests_name("gpu updates", tests, NULL, NULL);
}

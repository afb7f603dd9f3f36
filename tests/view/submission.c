/* What wn_view_draw and wn_view_draw_subset submit, as a vertex shader sees it. */
#include "support/reference/canvas.h"
#include "view/suites.h"

#include <stdlib.h>

/* Of one object at one level. A draw of 0 is none: they are counted from 1. */
typedef struct sighting {
    uint32_t draw, material;
    float fade;
} sighting;

static const char vertex_main[] =
    "struct Sighting { uint draw, material; float fade; };\n"
    "layout(std430, binding = 0) buffer Sightings { Sighting seen[]; };\n"
    "void main() {\n"
    "    seen[2u * wn_object().x + wn_level()] =\n"
    "        Sighting(uint(WN_DRAW_ID) + 1u, wn_material(), wn_fade());\n"
    "    gl_Position = vec4(2, 2, 2, 1);\n"
    "}\n";

/* Two for each object. Free them. */
static sighting *watch_draws(const testbed *s, uint32_t batch, wn_subset subset) {
    const char *glsl = wn_glsl(fixture_context(), WN_STAGE_VERTEX);
    const GLuint program =
        draw_program_create((const char *[]){"#version 450\n", glsl, vertex_main, NULL},
                            (const char *[]){"#version 450\nvoid main() {}\n", NULL});
    const size_t count = (size_t)2 * s->scene->object_count;
    sighting *seen = allocate(count, sizeof *seen);
    const GLuint buffer = buffer_create(seen, count * sizeof *seen);
    const GLuint indices = buffer_create((const uint16_t[4]){0}, 4 * sizeof(uint16_t));
    canvas target = canvas_create(&(test_camera){.width = 1, .height = 1}, 0);
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    glVertexArrayElementBuffer(vertex_array, indices);
    strict_exempt_buffer(fixture_strict(), buffer); /* no two draws write one sighting */
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glDisable(GL_DEPTH_TEST); /* Mesa 26.2 cannot compile it with 16 lanes */
    glUseProgram(program);
    glBindVertexArray(vertex_array);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);

    const wn_draw_desc desc = {sizeof desc, WN_PASS_MAIN, batch,
                               subset,      GL_POINTS,    .index_type = GL_UNSIGNED_SHORT};
    assert_ok(wn_view_draw_subset(s->judge->view, &desc));
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    buffer_read(buffer, 0, count * sizeof *seen, seen);

    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteVertexArrays(1, &vertex_array);
    buffer_destroy(indices);
    buffer_destroy(buffer);
    canvas_destroy(&target);
    return seen;
}

static test_model model_of(uint32_t material, uint32_t batch) {
    test_model model = {.radius = 1};
    model.levels[0].meshes[0] = (wn_mesh){.index_count = 3, .batch = batch, .material = material};
    return model;
}

static wn_draw_list list_of(const testbed *s, wn_pass pass, uint32_t batch) {
    wn_draw_list list = {.struct_size = sizeof list};
    assert_ok(wn_view_draw_list(s->judge->view, pass, batch, &list));
    return list;
}

/* The second batch starts in the middle of a block of 4,096 meshes, and spans two more. */
static void only_commands_with_instances_are_submitted_in_the_fixed_order(void **state) {
    (void)state;
    enum { FIRST_BATCH = 300, MODELS = 13000 };
    dice d = {1};
    const test_model first = model_of(0, 0);
    testbed s = testbed_create(&first);
    bool *in_view = allocate(MODELS, sizeof *in_view);
    for (uint32_t i = 0; i < MODELS; i++) {
        const test_model model = model_of(i, i >= FIRST_BATCH);
        in_view[i] = i / 1000 != 6 && one_in(&d, i / 1000 == 2 ? 1 : 7);
        mirror_add(s.scene, i ? mirror_add_model(s.scene, &model) : 0,
                   placed(0, 0, in_view[i] ? -50 : 50));
    }
    testbed_look(&s);

    for (uint32_t batch = 0; batch < 2; batch++) {
        sighting *seen = watch_draws(&s, batch, WN_SUBSET_ALL);
        uint32_t draws = 0;
        for (size_t i = 0; i < MODELS; i++) {
            const bool drawn = in_view[i] && (i >= FIRST_BATCH) == batch;
            draws += drawn;
            assert_int_equal(seen[2 * i].draw, drawn ? draws : 0);
            assert_int_equal(seen[2 * i].material, drawn ? i : 0);
        }
        assert_true(draws > 20);
        free(seen);
    }
    free(in_view);
    testbed_destroy(&s);
}

static uint64_t most_draws_asked_for(const testbed *s, wn_subset subset) {
    strict_take_counts(fixture_strict());
    free(watch_draws(s, 0, subset));
    return strict_take_counts(fixture_strict()).most_draw_count;
}

static void maxdrawcount_follows_the_models_in_use_and_no_earlier_frame(void **state) {
    (void)state;
    const test_model first = model_of(0, 0);
    testbed s = testbed_create(&first);
    for (uint32_t i = 1; i < 100; i++) {
        const test_model model = model_of(i, 0);
        mirror_add_model(s.scene, &model);
    }
    mirror_add(s.scene, 7, placed(0, 0, -10));
    testbed_look(&s);
    assert_int_equal(most_draws_asked_for(&s, WN_SUBSET_ALL), 1);
    for (uint32_t i = 50; i < 60; i++) {
        mirror_add(s.scene, i, placed(0, 0, -10));
    }
    testbed_look(&s);
    assert_int_equal(most_draws_asked_for(&s, WN_SUBSET_ALL), 11);
    assert_int_equal(list_of(&s, WN_PASS_MAIN, 0).command_count, 100);
    assert_int_equal(list_of(&s, WN_PASS_MAIN, 0).solid_draws, 1);
    assert_int_equal(list_of(&s, WN_PASS_MAIN, 0).fading_draws, 0);
    testbed_destroy(&s);
}

/* Objects 0 and 1 stay solid, 1 of them mirrored and with a model of its own. Object 2 shares the
 * first's model, and is a quarter of the way to its second level. */
static testbed testbed_with_one_fading(wn_order order, uint64_t flags) {
    test_model model = model_of(0, 0);
    model.levels[0].min_pixels = 50;
    model.levels[1].meshes[0] = (wn_mesh){.index_count = 3, .first_index = 1};
    testbed s = testbed_create_with(&model, (wn_view_desc){.order = order});
    s.judge->options = (wn_prepare_desc){.fade_step = 0.25F, .flags = flags};
    testbed_add(&s, placed(0, 0, -10));
    mirror_add(s.scene, mirror_add_model(s.scene, &model),
               times(placed(0, 0, -10), scaled(-1, 1, 1)));
    testbed_add(&s, placed(0, 0, -10));
    testbed_look(&s);
    mirror_move(s.scene, 2, placed(0, 0, -100));
    testbed_look(&s);
    return s;
}

static void assert_subset_holds(const testbed *s, wn_subset subset, const float fades[6]) {
    sighting *seen = watch_draws(s, 0, subset);
    for (size_t i = 0; i < 6; i++) {
        assert_true(seen[i].fade == fades[i]);
    }
    free(seen);
}

static void split_draws_solid_and_fading_instances_apart(void **state) {
    (void)state;
    for (int steady = 0; steady < 2; steady++) {
        testbed s = testbed_with_one_fading(
            WN_ORDER_ANY, WN_PREPARE_SPLIT_FADING | (steady ? WN_PREPARE_STEADY_ORDER : 0));
        assert_subset_holds(&s, WN_SUBSET_SOLID, (const float[]){1, 0, 1, 0, 0, 0});
        assert_subset_holds(&s, WN_SUBSET_FADING, (const float[]){0, 0, 0, 0, 0.75F, -0.25F});
        assert_subset_holds(&s, WN_SUBSET_ALL, (const float[]){1, 0, 1, 0, 0.75F, -0.25F});
        assert_int_equal(list_of(&s, WN_PASS_MAIN, 0).solid_draws, 2);
        testbed_destroy(&s);
    }
}

static void split_keeps_an_ordered_command_whole(void **state) {
    (void)state;
    testbed s = testbed_with_one_fading(WN_ORDER_INDEX, WN_PREPARE_SPLIT_FADING);
    assert_subset_holds(&s, WN_SUBSET_SOLID, (const float[]){0, 0, 1, 0, 0, 0});
    assert_subset_holds(&s, WN_SUBSET_FADING, (const float[]){1, 0, 0, 0, 0.75F, -0.25F});
    testbed_destroy(&s);
}

static void without_a_split_every_instance_of_a_fading_view_counts_as_fading(void **state) {
    (void)state;
    testbed s = testbed_with_one_fading(WN_ORDER_ANY, 0);
    assert_subset_holds(&s, WN_SUBSET_SOLID, (const float[6]){0});
    assert_subset_holds(&s, WN_SUBSET_FADING, (const float[]){1, 0, 1, 0, 0.75F, -0.25F});
    assert_int_equal(list_of(&s, WN_PASS_MAIN, 0).solid_draws, 0);
    testbed_destroy(&s);
}

static void bad_subset_or_front_face_is_refused(void **state) {
    (void)state;
    testbed s = testbed_create(NULL);
    testbed_look(&s);
    wn_draw_desc desc = {.struct_size = sizeof desc,
                         .subset = (wn_subset)3,
                         .mode = GL_TRIANGLES,
                         .index_type = GL_UNSIGNED_INT};
    assert_fails(wn_view_draw_subset(s.judge->view, &desc), WN_ERROR_ARGUMENT, "subset (3)");
    desc.subset = WN_SUBSET_SOLID;
    desc.front_face = GL_BACK;
    assert_fails(wn_view_draw_subset(s.judge->view, &desc), WN_ERROR_ARGUMENT, "front_face");
    assert_fails(wn_view_draw_subset(s.judge->view, NULL), WN_ERROR_ARGUMENT, "desc is NULL");
    testbed_destroy(&s);
}

int run_submission_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_commands_with_instances_are_submitted_in_the_fixed_order),
        cmocka_unit_test(maxdrawcount_follows_the_models_in_use_and_no_earlier_frame),
        cmocka_unit_test(split_draws_solid_and_fading_instances_apart),
        cmocka_unit_test(split_keeps_an_ordered_command_whole),
        cmocka_unit_test(without_a_split_every_instance_of_a_fading_view_counts_as_fading),
        cmocka_unit_test(bad_subset_or_front_face_is_refused),
    };
    return cmocka_run_group_tests_name("submission", tests, NULL, NULL);
}

/* When shaders are compiled, and which instances run those that discard. */
#include "render/suites.h"

#include <string.h>

enum { LOOKS = 4, CROWD = 3000, MAX_PIECES = 16 };

static const wn_sun sun = {
    sizeof sun, {-1, 0, 1}, .shadow_distance = 20, .cascades = 1, .shadow_size = 256};

typedef struct stock {
    wn_material looks[LOOKS];
    wn_geometry quads;
} stock;

/* In a context that has compiled nothing yet. */
static stock make_stock(void) {
    static const wn_prepare_desc prepare = {sizeof prepare, .lod_hysteresis = 0.1f,
                                            .fade_step = 0.25f};
    fixture_push(NULL);
    studio_move_to(fixture_context());
    studio.frame.sun = &sun;
    studio.frame.prepare = &prepare;
    studio.frame.flags = WN_FRAME_OCCLUSION;
    const wn_texture map = texture((const uint8_t[]){9, 9, 9, 255}, 1, 1, 0);
    stock made = {{
                      {0},
                      material((wn_material_desc){.texture = map, .flags = WN_MATERIAL_ALPHA_TEST}),
                      material((wn_material_desc){.flags = WN_MATERIAL_BLENDED}),
                      material((wn_material_desc){.texture = map, .flags = WN_MATERIAL_BLENDED}),
                  },
                  {0}};
    assert_ok(
        wn_geometry_create_quads(studio.renderer, (const uint32_t[2]){5 << 15}, 1, &made.quads));
    return made;
}

/* From an empty scene to one with every kind of mesh, many levels, mirrors and a crowd. */
static void fill_the_scene_frame_by_frame(const stock *from) {
    static mat4 transforms[CROWD];
    for (int i = 0; i < 2 * LOOKS; i++) {
        put(i % 2 ? from->quads : studio.cube, from->looks[i / 2], (float)i - 4, 0, -9,
            i == 4 ? -0.4f : 0.4f);
        draw();
    }
    assert_int_equal(listed(), 2 * LOOKS);

    wn_mesh meshes[2];
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, from->looks[0], &meshes[0]));
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, from->looks[2], &meshes[1]));
    wn_lod levels[6];
    for (int i = 0; i < 6; i++) {
        levels[i] = (wn_lod){meshes, 2, .min_pixels = (float)(5 - i)};
    }
    for (int i = 0; i < CROWD; i++) {
        glm_translate_make(transforms[i], (vec3){(float)(i % 60 - 30), 9, -40 - 0.1f * (float)i});
    }
    assert_ok(wn_objects_add(studio.scene, model_with_levels(levels, 6, 1.5f), CROWD,
                             transforms[0][0], 0, NULL));
    draw();
    assert_true(listed() > CROWD / 2);
}

static void changing_objects_and_models_compiles_nothing(void **state) {
    (void)state;
    const stock made = make_stock();
    draw();
    const uint64_t compiled = context_stats().programs_compiled;
    assert_true(compiled > 0);
    fill_the_scene_frame_by_frame(&made);
    assert_int_equal(context_stats().programs_compiled, compiled);
}

static void frames_that_were_compiled_ahead_compile_nothing(void **state) {
    (void)state;
    const stock made = make_stock();
    const wn_lamp lamp = {sizeof lamp, .range = 3, .shadow_size = 16};
    studio.frame.lamp = &lamp;
    studio.frame.show = WN_SHOW_BOUNDS | WN_SHOW_CLUSTERS;
    assert_ok(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame));
    const uint64_t compiled = context_stats().programs_compiled;
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_fails(wn_view_read_stats(wn_renderer_view(studio.renderer), true, &stats),
                 WN_ERROR_ARGUMENT, "not been prepared");
    assert_int_equal(renderer_stats().target_bytes, 0);

    fill_the_scene_frame_by_frame(&made);
    studio.frame.framebuffer = canvas_create(GL_RGBA8, GL_DEPTH_COMPONENT32F, 4).framebuffer;
    assert_ok(wn_renderer_pick(studio.renderer, MIDDLE, MIDDLE));
    draw();
    assert_int_equal(context_stats().programs_compiled, compiled);
}

static void compiling_ahead_refuses_what_drawing_would(void **state) {
    (void)state;
    const wn_prepare_desc prepare = {sizeof prepare, .lod_scale = -1};
    assert_fails(wn_renderer_compile(NULL, &studio.camera, NULL), WN_ERROR_ARGUMENT, "renderer");
    assert_fails(wn_renderer_compile(studio.renderer, NULL, NULL), WN_ERROR_ARGUMENT, "camera");
    fixture_push(NULL);
    studio_move_to(fixture_context());
    studio.frame.prepare = &prepare;
    assert_fails(wn_renderer_compile(studio.renderer, &studio.camera, &studio.frame),
                 WN_ERROR_ARGUMENT, "lod_scale");
}

/* A shader that asks whether a fragment has faded out is told that every one has. */
static void GLAD_API_PTR set_source_that_fades_all(GLuint shader, GLsizei count,
                                                   const GLchar *const *pieces,
                                                   const GLint *lengths) {
    static const char spoiler[] = "#define wn_faded_out(fade) true\n";
    const GLchar *spoiled[MAX_PIECES];
    GLint spoiled_lengths[MAX_PIECES];
    assert_in_range(count, 1, MAX_PIECES - 1);
    memcpy(spoiled, pieces, (size_t)count * sizeof *pieces);
    memcpy(spoiled_lengths, lengths, (size_t)count * sizeof *lengths);
    spoiled[count] = pieces[count - 1]; /* the shader's own text */
    spoiled_lengths[count] = lengths[count - 1];
    spoiled[count - 1] = spoiler;
    spoiled_lengths[count - 1] = sizeof spoiler - 1;
    ((PFNGLSHADERSOURCEPROC)fixture_get_proc("glShaderSource"))(shader, count + 1, spoiled,
                                                                spoiled_lengths);
}

static wn_gl_proc get_proc_that_fades_all(const char *name) {
    return strcmp(name, "glShaderSource") == 0 ? (wn_gl_proc)set_source_that_fades_all
                                               : fixture_get_proc(name);
}

static void only_fading_instances_run_a_shader_that_discards(void **state) {
    (void)state;
    const wn_context_desc desc = {sizeof desc, .get_proc = get_proc_that_fades_all};
    wn_context *context = NULL;
    fixture_push(NULL);
    assert_ok(wn_context_create(&desc, &context));
    studio_move_to(context);
    wn_mesh mesh;
    assert_ok(wn_renderer_mesh(studio.renderer, studio.square, flat_color(1, 0, 0), &mesh));
    const wn_lod levels[] = {{&mesh, 1, .min_pixels = 20}, {&mesh, 1, .min_pixels = 0}};
    const wn_model model = model_with_levels(levels, 2, 1.5f);
    /* They share a command. The upper one is about to change level; the lower is far too large. */
    place(model, (mat4){{1}, {0, 1}, {0, 0, 1}, {-2, 2, -4, 1}});
    place(model, (mat4){{1}, {0, 1}, {0, 0, 9}, {-2, -2, -4, 1}});
    put(studio.square, (wn_material){0}, 0, 0, -8, 20);
    wn_prepare_desc prepare = {.struct_size = sizeof prepare, .fade_step = 0.25f};
    studio.frame.prepare = &prepare;
    studio.frame.sun = &sun;

    picture seen[2];
    for (int frame = 0; frame < 8; frame++) {
        prepare.lod_scale = frame < 6 ? 1 : 0.5f;
        seen[frame >= 6] = shoot();
    }
    wn_context_destroy(context);
    for (int fading = 0; fading < 2; fading++) {
        assert_int_equal(count_color(&seen[fading], 255, 0, 0), (2 - fading) * 24 * 24);
        assert_pixel(seen[fading], 60, MIDDLE - 12, 0, 0, 0); /* the shadows */
        assert_int_equal(seen[fading].pixels[MIDDLE + 12][60][0] > 100, fading);
    }
}

int run_program_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(changing_objects_and_models_compiles_nothing),
        studio_test(frames_that_were_compiled_ahead_compile_nothing),
        studio_test(compiling_ahead_refuses_what_drawing_would),
        studio_test(only_fading_instances_run_a_shader_that_discards),
    };
    return cmocka_run_group_tests_name("programs", tests, NULL, NULL);
}

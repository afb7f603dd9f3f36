/* Telling what kind of texture a host has passed for its depth. */
#include "draw/suites.h"

#include <string.h>

enum { SIDE = 32 };

static GLuint depth_texture_of(GLenum target) {
    GLuint texture = 0;
    glCreateTextures(target, 1, &texture);
    if (target == GL_TEXTURE_2D_ARRAY) {
        glTextureStorage3D(texture, 1, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 1);
    } else {
        glTextureStorage2D(texture, 1, GL_DEPTH_COMPONENT32F, SIDE, SIDE);
    }
    return texture;
}

static testbed occluding_testbed(void) {
    testbed s = testbed_create_with(NULL, (wn_view_desc){.flags = WN_VIEW_OCCLUSION});
    s.camera = perspective(90, SIDE, SIDE, 0.1, 100, 0);
    testbed_add(&s, placed(0, 0, -10));
    return s;
}

static void depth_of_another_target_is_refused_and_unbinds_nothing(void **state) {
    (void)state;
    testbed s = occluding_testbed();
    judge_prepare(s.judge, &s.camera);
    glActiveTexture(GL_TEXTURE3);
    const GLenum targets[] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_1D_ARRAY, GL_TEXTURE_RECTANGLE,
                              GL_TEXTURE_CUBE_MAP};
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        const GLuint textures[] = {depth_texture_of(targets[i]), depth_texture_of(targets[i])};
        glBindTexture(targets[i], textures[0]);
        for (size_t j = 0; j < 2; j++) {
            assert_fails(wn_view_prepare_late(s.judge->view, textures[j]), WN_ERROR_ARGUMENT,
                         "2D or 2D multisample");
        }
        glDeleteTextures(2, textures);
    }
    glActiveTexture(GL_TEXTURE0);
    testbed_destroy(&s);
}

static void GLAD_API_PTR tell_all_but_the_target(GLuint texture, GLenum name, GLint *value) {
    if (name != GL_TEXTURE_TARGET) {
        ((PFNGLGETTEXTUREPARAMETERIVPROC)fixture_get_proc("glGetTextureParameteriv"))(texture, name,
                                                                                      value);
    }
}

static wn_gl_proc get_reticent_proc(const char *name) {
    return strcmp(name, "glGetTextureParameteriv") == 0 ? (wn_gl_proc)tell_all_but_the_target
                                                        : fixture_get_proc(name);
}

static void driver_need_not_tell_a_textures_target(void **state) {
    (void)state;
    wn_context *context = NULL;
    wn_scene *scene = NULL;
    wn_view *view = NULL;
    assert_ok(wn_context_create(
        &(wn_context_desc){.struct_size = sizeof(wn_context_desc), .get_proc = get_reticent_proc},
        &context));
    assert_ok(wn_scene_create(context, NULL, &scene));
    assert_ok(wn_view_create(
        scene, &(wn_view_desc){.struct_size = sizeof(wn_view_desc), .flags = WN_VIEW_OCCLUSION},
        &view));
    const test_camera eye = perspective(90, SIDE, SIDE, 0.1, 100, 0);
    const wn_camera camera = camera_desc(&eye);
    for (uint32_t samples = 0; samples <= 4; samples += 4) {
        canvas c = canvas_create(&eye, samples);
        assert_ok(wn_view_prepare(view, &camera, NULL));
        assert_ok(wn_view_prepare_late(view, c.depth));
        canvas_destroy(&c);
    }
    wn_context_destroy(context);
}

int run_depth_target_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_of_another_target_is_refused_and_unbinds_nothing),
        cmocka_unit_test(driver_need_not_tell_a_textures_target),
    };
    return cmocka_run_group_tests_name("depth targets", tests, NULL, NULL);
}

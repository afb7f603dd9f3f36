/* A host with a compatibility context, which is what a window library gives by default. The strict
 * layer knows only the core profile, so this test calls the driver itself. */
#include "app/headless.h"
#include "render/suites.h"

#include <glad/egl.h>

#include <string.h>

#define CALL(type, name) ((type)headless_get_proc(#name))

enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

static GLuint create_framebuffer(void) {
    GLuint framebuffer, color;
    CALL(PFNGLCREATEFRAMEBUFFERSPROC, glCreateFramebuffers)(1, &framebuffer);
    CALL(PFNGLCREATETEXTURESPROC, glCreateTextures)(GL_TEXTURE_2D, 1, &color);
    CALL(PFNGLTEXTURESTORAGE2DPROC, glTextureStorage2D)(color, 1, GL_RGBA8, CANVAS, CANVAS);
    CALL(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    CALL(PFNGLFRAMEBUFFERTEXTUREPROC, glFramebufferTexture)
    (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    return framebuffer;
}

static void set_old_state(void) {
    static const GLubyte no_pixel[128] = {0};
    CALL(void (*)(GLenum, GLfloat), glAlphaFunc)(GL_NEVER, 0);
    CALL(void (*)(const GLubyte *), glPolygonStipple)(no_pixel);
    CALL(PFNGLENABLEPROC, glEnable)(ALPHA_TEST);
    CALL(PFNGLENABLEPROC, glEnable)(POLYGON_STIPPLE);
    CALL(PFNGLPOLYGONMODEPROC, glPolygonMode)(GL_BACK, GL_LINE);
}

static void GLAD_API_PTR get_integers_but_no_profile(GLenum name, GLint *values) {
    CALL(PFNGLGETINTEGERVPROC, glGetIntegerv)(name, values);
    if (name == GL_CONTEXT_PROFILE_MASK) {
        *values = 0;
    }
}

/* As NVIDIA's driver can be. */
static wn_gl_proc get_proc_without_profile(const char *name) {
    return strcmp(name, "glGetIntegerv") == 0 ? (wn_gl_proc)get_integers_but_no_profile
                                              : headless_get_proc(name);
}

static wn_result draw_red_sky(wn_gl_proc (*get_proc)(const char *)) {
    const wn_context_desc desc = {.struct_size = sizeof desc, .get_proc = get_proc};
    const wn_sky red = {sizeof red, .zenith = {1}, .horizon = {1}};
    const wn_frame_desc frame = {sizeof frame, .sky = &red, .framebuffer = create_framebuffer()};
    wn_context *context = NULL;
    wn_renderer *renderer = NULL;
    wn_result result = wn_context_create(&desc, &context);
    result = result == WN_OK ? wn_renderer_create(context, NULL, &renderer) : result;
    result = result == WN_OK ? wn_renderer_draw(renderer, &studio.camera, &frame) : result;
    wn_context_destroy(context);
    return result;
}

static void draw_under_old_state(wn_gl_proc (*get_proc)(const char *)) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext core = eglGetCurrentContext();
    EGLContext old = eglCreateContext(display, NULL, EGL_NO_CONTEXT, NULL);
    if (!old) {
        skip();
    }
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, old);
    set_old_state();
    const wn_result result = draw_red_sky(get_proc);
    picture seen;
    GLint modes[2] = {0};
    CALL(PFNGLREADPIXELSPROC, glReadPixels)
    (0, 0, CANVAS, CANVAS, GL_RGBA, GL_UNSIGNED_BYTE, seen.pixels);
    CALL(PFNGLGETINTEGERVPROC, glGetIntegerv)(GL_POLYGON_MODE, modes);
    const bool still_tests = CALL(PFNGLISENABLEDPROC, glIsEnabled)(ALPHA_TEST);
    const GLenum error = CALL(PFNGLGETERRORPROC, glGetError)();
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, core);
    eglDestroyContext(display, old);

    assert_ok(result);
    assert_int_equal(error, GL_NO_ERROR);
    assert_int_equal(count_color(&seen, 255, 0, 0), CANVAS * CANVAS);
    assert_true(still_tests && modes[0] == GL_FILL && modes[1] == GL_LINE);
}

static void fixed_function_state_changes_nothing_and_is_kept(void **state) {
    (void)state;
    draw_under_old_state(headless_get_proc);
}

static void context_that_names_no_profile_has_that_state_too(void **state) {
    (void)state;
    draw_under_old_state(get_proc_without_profile);
}

int run_compatibility_tests(void) {
    const struct CMUnitTest tests[] = {
        studio_test(fixed_function_state_changes_nothing_and_is_kept),
        studio_test(context_that_names_no_profile_has_that_state_too),
    };
    return cmocka_run_group_tests_name("compatibility", tests, NULL, NULL);
}

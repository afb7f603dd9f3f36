/* Occlusion from the depth of a framebuffer, the window's included. Each frame is drawn there with
 * the culling and without. */
#include "draw/town.h"

#include <glad/egl.h>

enum { WIDTH = 96, HEIGHT = 61, LEFT = 23, BOTTOM = 38, SIDE = 128 };

/* The host's viewport lies at (LEFT, BOTTOM) in a framebuffer of SIDE x SIDE. */
typedef struct target {
    GLuint framebuffer, renderbuffers[2], texture;
} target;

static GLuint attach_renderbuffer(GLuint framebuffer, GLenum attachment, GLenum format,
                                  GLsizei samples) {
    GLuint name = 0;
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, samples, format, SIDE, SIDE);
    glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, name);
    return name;
}

/* Without a format it has no depth. */
static target target_create(GLenum format, GLsizei samples) {
    target made = {0};
    glCreateFramebuffers(1, &made.framebuffer);
    made.renderbuffers[0] =
        attach_renderbuffer(made.framebuffer, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (format) {
        made.renderbuffers[1] =
            attach_renderbuffer(made.framebuffer, GL_DEPTH_ATTACHMENT, format, samples);
    }
    return made;
}

/* Its depth is the second layer of an array, and at the second level if it can have levels. */
static target textured_target(GLenum format, GLsizei samples) {
    target made = target_create(0, samples);
    if (samples) {
        glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 1, &made.texture);
        glTextureStorage3DMultisample(made.texture, samples, format, SIDE, SIDE, 2, GL_TRUE);
    } else {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &made.texture);
        glTextureStorage3D(made.texture, 2, format, 2 * SIDE, 2 * SIDE, 2);
    }
    glNamedFramebufferTextureLayer(made.framebuffer, GL_DEPTH_ATTACHMENT, made.texture, !samples,
                                   1);
    return made;
}

static void target_destroy(const target *made) {
    glDeleteFramebuffers(1, &made->framebuffer);
    glDeleteRenderbuffers(2, made->renderbuffers);
    glDeleteTextures(1, &made->texture);
}

static void window_close(void) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    if (surface) {
        glFinish();
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, eglGetCurrentContext());
        eglDestroySurface(display, surface);
    }
}

/* Mesa 26's llvmpipe offers multisampled pbuffers that do not. */
static bool window_holds_pixels(void) {
    uint32_t pixel = 0;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    strict_ignore(fixture_strict(), STRICT_DEBUG);
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    (void)glGetError();
    strict_ignore(fixture_strict(), 0);
    return pixel == 0xFFFF00FFU;
}

/* Gives the context a default framebuffer. False if the driver has none like it. */
static bool window_open(EGLint side, EGLint depth, EGLint stencil, EGLint samples) {
    window_close();
    EGLDisplay display = eglGetCurrentDisplay();
    const EGLint wanted[][2] = {
        {EGL_RED_SIZE, 8},
        {EGL_ALPHA_SIZE, 8},
        {EGL_DEPTH_SIZE, depth},
        {EGL_STENCIL_SIZE, stencil},
        {EGL_SAMPLES, samples},
        {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
        {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT},
        {EGL_NONE, EGL_NONE},
    };
    EGLConfig configs[256];
    EGLint count = 0;
    eglChooseConfig(display, wanted[0], configs, 256, &count);
    for (EGLint i = 0; i < count; i++) {
        bool exact = true;
        for (size_t k = 0; k < 5; k++) {
            EGLint value = 0;
            eglGetConfigAttrib(display, configs[i], wanted[k][0], &value);
            exact = exact && value == wanted[k][1];
        }
        if (exact) {
            const EGLint size[] = {EGL_WIDTH, side, EGL_HEIGHT, side, EGL_NONE};
            EGLSurface surface = eglCreatePbufferSurface(display, configs[i], size);
            assert_true(eglMakeCurrent(display, surface, surface, eglGetCurrentContext()));
            return window_holds_pixels();
        }
    }
    return false;
}

static int end_window_test(void **state) {
    window_close();
    return fixture_end_test(state);
}

/* Around the viewport the depth is as near as can be, and so hides whatever is tested there. */
static void begin_frame(GLuint framebuffer, const test_camera *camera) {
    canvas_begin(&(canvas){.framebuffer = framebuffer}, camera);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){camera->flags & WN_DEPTH_REVERSED ? 1.0F : 0.0F});
    glViewport(LEFT, BOTTOM, WIDTH, HEIGHT);
    glScissor(LEFT, BOTTOM, WIDTH, HEIGHT);
    glEnable(GL_SCISSOR_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static canvas copy_viewport(GLuint framebuffer, const test_camera *camera) {
    const canvas copy = canvas_create(camera, 0);
    glClearTexImage(copy.color, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBlitNamedFramebuffer(framebuffer, copy.framebuffer, LEFT, BOTTOM, LEFT + WIDTH,
                           BOTTOM + HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return copy;
}

static wn_result prepare_late(const town *t, GLuint framebuffer) {
    return wn_view_prepare_late_framebuffer(t->testbed.judge->view, framebuffer, LEFT, BOTTOM);
}

/* The strict layer finds any of this state that the call leaves changed. */
static void prepare_late_under_hostile_state(const town *t, GLuint framebuffer) {
    glScissor(1, 1, 2, 2);
    glEnable(GL_SCISSOR_TEST);
    glEnable(GL_RASTERIZER_DISCARD);
    glDepthMask(GL_FALSE);
    assert_ok(prepare_late(t, framebuffer));
    glDepthMask(GL_TRUE);
    glDisable(GL_RASTERIZER_DISCARD);
    glDisable(GL_SCISSOR_TEST);
}

static uint32_t listed_by(const judge *j) {
    wn_view_stats stats = {.struct_size = sizeof stats};
    assert_ok(wn_view_read_stats(j->view, true, &stats));
    return stats.listed;
}

static void compare_frame(town *t, GLuint framebuffer, test_camera camera) {
    judge *culling = t->testbed.judge;
    judge_prepare(culling, &camera);
    begin_frame(framebuffer, &camera);
    paint(t->painter, BY_VIEW_DRAW, culling, WN_PASS_MAIN, &camera);
    prepare_late_under_hostile_state(t, framebuffer);
    paint(t->painter, BY_VIEW_DRAW, culling, WN_PASS_LATE, &camera);
    canvas with = copy_viewport(framebuffer, &camera);

    judge_prepare(t->plain, &camera);
    begin_frame(framebuffer, &camera);
    paint(t->painter, BY_VIEW_DRAW, t->plain, WN_PASS_MAIN, &camera);
    canvas without = copy_viewport(framebuffer, &camera);
    assert_same_picture(&with, &without, 0);

    t->listed = listed_by(culling);
    t->listed_plainly = listed_by(t->plain);
    canvas_destroy(&with);
    canvas_destroy(&without);
    fixture_end_frame();
}

/* The first frame is a cut, and the second draws all that the first let through. */
static void walk_down_the_street(town *t, GLuint framebuffer, uint64_t flags) {
    const test_camera lens = perspective(70, WIDTH, HEIGHT, 1, 300, flags);
    for (int frame = 0; frame < 3; frame++) {
        compare_frame(t, framebuffer, moved_to(lens, 0.5, 1, 45 - 2 * frame, 25 + 4 * frame, 10));
    }
    assert_in_range(t->listed, 1, t->listed_plainly / 2);
}

static void depth_of_any_format_and_holder_culls_and_keeps_the_picture(void **state) {
    const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24,  GL_DEPTH24_STENCIL8,
                              GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT32F, GL_DEPTH32F_STENCIL8};
    town t = town_create(*state);
    for (uint32_t i = 0; i < 2 * (sizeof formats / sizeof *formats); i++) {
        const GLsizei samples = i % 2 ? 4 : 0;
        const target made = (i % 3 ? target_create : textured_target)(formats[i / 2], samples);
        walk_down_the_street(&t, made.framebuffer, i / 3);
        target_destroy(&made);
    }
    town_destroy(&t);
}

static void depth_of_the_window_culls_and_keeps_the_picture(void **state) {
    const EGLint kinds[][3] = {{24, 8, 0}, {24, 8, 4}, {16, 0, 0}, {24, 0, 4}, {32, 0, 0}};
    town t = town_create(*state);
    for (uint32_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (window_open(SIDE, kinds[i][0], kinds[i][1], kinds[i][2])) {
            walk_down_the_street(&t, 0, i % 4);
        } else {
            print_message("no window has depth %d, stencil %d and %d samples\n", kinds[i][0],
                          kinds[i][1], kinds[i][2]);
            assert_true(i > 0);
        }
    }
    /* One that has shrunk under the viewport. */
    assert_true(window_open(LEFT + WIDTH / 2, 24, 8, 0));
    const test_camera lens = perspective(70, WIDTH, HEIGHT, 1, 300, 0);
    for (int frame = 0; frame < 2; frame++) {
        compare_frame(&t, 0, moved_to(lens, 0.5, 1, 45, 25 + 20 * frame, 10));
    }
    town_destroy(&t);
}

/* A slit a quarter of a pixel wide shows one of the four samples in turn. */
static void look_through_slits(painter *p, GLuint framebuffer) {
    const test_camera camera = orthographic(HEIGHT, WIDTH, HEIGHT, 0, 100, 0); /* in pixels */
    town t = empty_town(p);
    for (uint32_t i = 0; i < 2; i++) {
        testbed_add(&t.testbed, placed(0, 0, 0));
    }
    mirror_add(t.testbed.scene, 1, sphere_at(0, 0, -95, 4));
    for (int sample = 0; sample < 4; sample++) {
        const double half_widths[] = {-1, -1, -1, 0.125}; /* shut, until the object is culled */
        for (size_t frame = 0; frame < 4; frame++) {
            for (uint32_t i = 0; i < 2; i++) {
                const double side = i ? 1 : -1,
                             edge = (sample + 0.5) / 4 + side * half_widths[frame];
                mirror_move(
                    t.testbed.scene, i,
                    times(placed(edge + side * 32, 0, -10), scaled(32 / CUBE_HALF_SIDE, 64, 1)));
            }
            compare_frame(&t, framebuffer, camera);
            assert_true(frame < 2 || t.listed == (half_widths[frame] > 0 ? 3 : 2));
        }
    }
    town_destroy(&t);
}

static void object_that_shows_in_one_sample_is_drawn(void **state) {
    const target made = target_create(GL_DEPTH24_STENCIL8, 4);
    look_through_slits(*state, made.framebuffer);
    target_destroy(&made);
    if (window_open(SIDE, 24, 8, 4)) {
        look_through_slits(*state, 0);
    }
}

static town prepared_town(painter *p) {
    town t = empty_town(p);
    t.testbed.camera = perspective(90, WIDTH, HEIGHT, 1, 100, 0);
    testbed_add(&t.testbed, placed(0, 0, -10));
    judge_prepare(t.testbed.judge, &t.testbed.camera);
    return t;
}

static void unfit_framebuffer_is_refused_by_its_cause(void **state) {
    const wn_result bad = WN_ERROR_ARGUMENT;
    town t = prepared_town(*state);
    wn_view *view = t.testbed.judge->view;
    assert_fails(wn_view_prepare_late_framebuffer(NULL, 0, 0, 0), bad, "view");
    assert_fails(wn_view_prepare_late_framebuffer(t.plain->view, 0, 0, 0), bad, "OCCLUSION");
    assert_fails(prepare_late(&t, 987654), bad, "is not a framebuffer");
    assert_fails(prepare_late(&t, 0), bad, "no window");
    assert_true(window_open(SIDE, 0, 0, 0));
    assert_fails(prepare_late(&t, 0), bad, "has no depth");

    target made = target_create(0, 0);
    assert_fails(prepare_late(&t, made.framebuffer), bad, "has no depth");
    made.renderbuffers[1] =
        attach_renderbuffer(made.framebuffer, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 4);
    strict_ignore(fixture_strict(), STRICT_DEBUG); /* the driver tells why */
    assert_fails(prepare_late(&t, made.framebuffer), bad, "is not complete");
    strict_ignore(fixture_strict(), 0);
    glNamedRenderbufferStorage(made.renderbuffers[1], GL_DEPTH_COMPONENT24, SIDE, SIDE);

    const target textured = textured_target(GL_DEPTH_COMPONENT16, 0);
    const GLuint names[] = {made.framebuffer, textured.framebuffer};
    const int32_t x = SIDE - WIDTH, y = SIDE - HEIGHT;
    for (size_t i = 0; i < 2; i++) {
        assert_fails(wn_view_prepare_late_framebuffer(view, names[i], x + 1, y), bad, "128 x 128");
        assert_fails(wn_view_prepare_late_framebuffer(view, names[i], x, y + 1), bad, "too small");
        assert_fails(wn_view_prepare_late_framebuffer(view, names[i], 0, -1), bad, "outside");
        assert_fails(wn_view_prepare_late_framebuffer(view, names[i], INT32_MAX, 0), bad,
                     "outside");
    }
    glDeleteRenderbuffers(1, &made.renderbuffers[1]); /* it stays attached */
    assert_ok(wn_view_prepare_late_framebuffer(view, made.framebuffer, x, y));
    assert_fails(prepare_late(&t, made.framebuffer), bad, "only once");
    target_destroy(&textured);
    target_destroy(&made);
    town_destroy(&t);
}

static void copy_that_is_refused_memory_can_be_tried_again(void **state) {
    const target made = target_create(GL_DEPTH_COMPONENT24, 0);
    for (uint32_t nth = 0; nth < 3; nth++) {
        town t = prepared_town(*state);
        strict_fail_allocation(fixture_strict(), nth == 0);
        strict_fail_creation(fixture_strict(), nth);
        assert_fails(prepare_late(&t, made.framebuffer), WN_ERROR_MEMORY, "depth copy");
        (void)glGetError();
        begin_frame(made.framebuffer, &t.testbed.camera);
        assert_ok(prepare_late(&t, made.framebuffer));
        assert_int_equal(listed_by(t.testbed.judge), 1);
        town_destroy(&t);
    }
    target_destroy(&made);
}

static strict_counts late_counts(town *t, GLuint texture, GLuint framebuffer) {
    for (int frame = 0; frame < 2; frame++) {
        fixture_end_frame();
        judge_prepare(t->testbed.judge, &t->testbed.camera);
        strict_take_counts(fixture_strict());
        assert_ok(texture ? wn_view_prepare_late(t->testbed.judge->view, texture)
                          : prepare_late(t, framebuffer));
    }
    return strict_take_counts(fixture_strict());
}

static void steady_frame_costs_a_blit_and_few_more_queries_than_a_texture(void **state) {
    town t = prepared_town(*state);
    canvas c = canvas_create(&t.testbed.camera, 0);
    const target made = target_create(GL_DEPTH24_STENCIL8, 4);
    assert_true(window_open(SIDE, 24, 8, 0));
    const strict_counts texture = late_counts(&t, c.depth, 0);
    for (GLuint window = 0; window < 2; window++) {
        const strict_counts counts = late_counts(&t, 0, window ? 0 : made.framebuffer);
        assert_in_range(counts.queries, 0, texture.queries + (window ? 0 : 3));
        assert_int_equal(counts.dispatches, texture.dispatches);
        assert_int_equal(counts.barriers, texture.barriers);
        assert_int_equal(counts.allocations, 0);
    }
    target_destroy(&made);
    canvas_destroy(&c);
    town_destroy(&t);
}

#define window_test(test) cmocka_unit_test_teardown(test, end_window_test)

int run_framebuffer_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_of_any_format_and_holder_culls_and_keeps_the_picture),
        window_test(depth_of_the_window_culls_and_keeps_the_picture),
        window_test(object_that_shows_in_one_sample_is_drawn),
        window_test(unfit_framebuffer_is_refused_by_its_cause),
        cmocka_unit_test(copy_that_is_refused_memory_can_be_tried_again),
        window_test(steady_frame_costs_a_blit_and_few_more_queries_than_a_texture),
    };
    return cmocka_run_group_tests_name("framebuffers", tests, painter_open, painter_close);
}

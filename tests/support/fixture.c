#include "support/fixture.h"

#include "app/device.h"

#include <glad/egl.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct fixture {
    headless gl;
    strict_gl *strict;
    test_heap heap;
    wn_context *context;
} fixture;

enum { MAX_DEPTH = 3 };

static _Thread_local fixture stack[MAX_DEPTH];
static _Thread_local size_t depth;

static fixture *top(void) {
    return &stack[depth - 1];
}

wn_context *fixture_context(void) {
    return top()->context;
}

strict_gl *fixture_strict(void) {
    return top()->strict;
}

test_heap *fixture_heap(void) {
    return &top()->heap;
}

wn_gl_proc fixture_get_proc(const char *name) {
    return strict_library_proc(name);
}

static bool report_faults(void) {
    if (depth == 0 || !strict_take_faults(top()->strict)) {
        return false;
    }
    print_error("%s", strict_report(top()->strict));
    return true;
}

static void load_host_functions(void) {
    gladLoadGL(strict_host_proc);
}

static void choose_device(void) {
    const char *wanted = getenv("WINNOW_DEVICE");
    device_choice choice;
    demo_error error;
    if (!device_choose(wanted && wanted[0] ? wanted : NULL, &choice, &error)) {
        print_error("WINNOW_DEVICE: %s\n", error.text);
        exit(EXIT_FAILURE);
    }
}

/* Returns NULL, or why it failed. */
static const char *push(const fixture_desc *desc) {
    static pthread_once_t chosen = PTHREAD_ONCE_INIT;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&chosen, choose_device);
    if (depth == MAX_DEPTH) {
        return "too many fixtures are pushed";
    }
    fixture *pushed = &stack[depth];
    *pushed = (fixture){0};
    const char *failure = headless_open(&pushed->gl, true);
    if (failure) {
        return failure;
    }
    depth++;
    pushed->strict = strict_create(headless_get_proc);
    pthread_once(&once, load_host_functions);
    strict_limits limits = desc->limits ? *desc->limits : strict_usual_limits();
    limits.poses_as_gpu = limits.poses_as_gpu || getenv("WINNOW_POSE_AS_GPU");
    strict_set_limits(pushed->strict, limits);
    if (desc->checks_bounds || getenv("WINNOW_CHECK_BOUNDS")) {
        strict_check_bounds(pushed->strict);
    }
    wn_context_desc context = desc->context;
    context.struct_size = sizeof context;
    context.get_proc = fixture_get_proc;
    context.allocator = test_heap_allocator(&pushed->heap);
    return wn_context_create(&context, &pushed->context) == WN_OK ? NULL : wn_last_error();
}

/* Returns whether all was well. */
static bool pop(void) {
    fixture *popped = top();
    wn_context_destroy(popped->context);
    strict_check_leaks(popped->strict);
    const bool faulty = report_faults();
    if (popped->heap.bytes != 0) {
        print_error("%zu bytes were never freed\n", popped->heap.bytes);
    }
    headless_close(&popped->gl);
    strict_destroy(popped->strict);
    if (--depth > 0) {
        eglMakeCurrent(top()->gl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, top()->gl.context);
        strict_make_current(top()->strict);
    }
    return !faulty && popped->heap.bytes == 0;
}

int fixture_open(void **state) {
    (void)state;
    const char *failure = push(&(fixture_desc){0});
    if (failure) {
        print_error("%s\n", failure);
        exit(EXIT_FAILURE);
    }
    print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
    return 0;
}

int fixture_close(void **state) {
    (void)state;
    while (depth > 0) {
        if (!pop()) {
            exit(EXIT_FAILURE); /* cmocka does not count a group's failed tear-down */
        }
    }
    return 0;
}

int fixture_run(int argc, char **argv, const test_suite *suites) {
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    fixture_open(NULL);
    int failures = 0;
    for (; *suites; suites++) {
        failures += (*suites)();
    }
    fixture_close(NULL);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}

void fixture_push(const fixture_desc *desc) {
    const char *failure = push(desc ? desc : &(fixture_desc){0});
    if (failure) {
        fail_msg("%s", failure);
    }
}

void fixture_pop(void) {
    assert_true(pop());
}

int fixture_end_test(void **state) {
    (void)state;
    bool well = true;
    while (depth > 1) {
        well = pop() && well;
    }
    if (depth == 0) {
        return 0;
    }
    strict_gl *strict = fixture_strict();
    well = !report_faults() && well;
    strict_ignore(strict, 0);
    strict_set_latency(strict, 0);
    strict_forbid_waits(strict, false);
    strict_drop_barrier(strict, 0);
    strict_drop_fence(strict, 0);
    strict_fail_allocation(strict, 0);
    strict_fail_creation(strict, 0);
    fixture_heap()->fail_countdown = 0;
    (void)glGetError(); /* a refused allocation leaves one */
    return well ? 0 : -1;
}

void fixture_end_frame(void) {
    assert_ok(wn_frame_end(fixture_context()));
    strict_end_frame(fixture_strict());
}

GLuint buffer_create(const void *bytes, size_t size) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, (GLsizeiptr)size, bytes, GL_DYNAMIC_COPY);
    return buffer;
}

void buffer_read(GLuint buffer, size_t offset, size_t size, void *bytes) {
    glGetNamedBufferSubData(buffer, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void buffer_destroy(GLuint buffer) {
    glDeleteBuffers(1, &buffer);
}

static void attach(GLuint program, GLenum stage, const char *const *source) {
    GLsizei count = 0;
    while (source[count]) {
        count++;
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_program(GLuint program) {
    GLint linked = GL_FALSE;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (report_faults() || !linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail_msg("the host's program is faulty. %s", log);
    }
    return program;
}

GLuint compute_program_create(const char *const *source) {
    const GLuint program = glCreateProgram();
    attach(program, GL_COMPUTE_SHADER, source);
    return link_program(program);
}

GLuint draw_program_create(const char *const *vertex, const char *const *fragment) {
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    return link_program(program);
}

void check_result(wn_result actual, wn_result expected, const char *words, const char *file,
                  int line) {
    const bool wrong = actual != expected || (words && !strstr(wn_last_error(), words));
    if (wrong) {
        print_error("result %d, \"%s\"; expected %d, \"%s\"\n", actual,
                    actual == WN_OK ? "" : wn_last_error(), expected, words ? words : "");
    }
    if (report_faults() || wrong) {
        _fail(file, line);
    }
}

void check_binding(wn_result actual, const char *file, int line) {
    strict_accept_bindings(fixture_strict());
    check_result(actual, WN_OK, NULL, file, line);
}

/* What every test of the GPU starts from: a headless OpenGL context, the strict layer over it, and
 * a Winnow context on that. The test's own OpenGL calls pass through the layer too. A fault fails
 * the test at its next assert_ok or assert_fails, or at its end. WINNOW_DEVICE chooses the GPU, as
 * the programs' --device does. */
#ifndef WINNOW_TESTS_FIXTURE_H
#define WINNOW_TESTS_FIXTURE_H

#include "support/heap.h"
#include "support/strict_gl.h"

#include <winnow/winnow.h>

#include <glad/gl.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A group's set-up and tear-down: `cmocka_run_group_tests(tests, fixture_open, fixture_close)`.
 * Closing also fails on a leak of memory or of an OpenGL object. */
int fixture_open(void **state);
int fixture_close(void **state);

/* Or the whole of a program's main: runs suites, a list that NULL ends, on one fixture. A suite
 * returns its number of failures. An argument such as `mirror*` picks tests by name. */
typedef int (*test_suite)(void);
int fixture_run(int argc, char **argv, const test_suite *suites);

/* The group's context. Tests share it, since a kernel's first use costs a compilation. */
wn_context *fixture_context(void);
strict_gl *fixture_strict(void);
test_heap *fixture_heap(void); /* the context's allocator */
/* For a test that makes a context of its own. */
wn_gl_proc fixture_get_proc(const char *name);

/* Ends a frame for the context and the layer, as a host's wn_frame_end and swap would. */
void fixture_end_frame(void);

typedef struct fixture_desc {
    /* Default: strict_usual_limits. WINNOW_POSE_AS_GPU=1 sets poses_as_gpu in every fixture's. */
    const strict_limits *limits;
    wn_context_desc context; /* its size, get_proc and allocator are filled in */
    bool checks_bounds; /* see strict_check_bounds; WINNOW_CHECK_BOUNDS=1 has every fixture do so */
} fixture_desc;

/* For a test that needs other limits or options, or ruins its context: until the pop, or the test's
 * end, this thread's fixture is a new one, with an OpenGL context of its own. */
void fixture_push(const fixture_desc *desc /* may be NULL */);
void fixture_pop(void);

/* Every test ends with this. It pops what was pushed, fails on any fault, and puts the layer's
 * latency, rules and sabotage back to their defaults. */
int fixture_end_test(void **state);
#undef cmocka_unit_test
#define cmocka_unit_test(test) cmocka_unit_test_teardown(test, fixture_end_test)

/* A buffer of the host's; `bytes` may be NULL. */
GLuint buffer_create(const void *bytes, size_t size);
void buffer_read(GLuint buffer, size_t offset, size_t size, void *bytes);
void buffer_destroy(GLuint buffer);

/* Programs of the host's; a mistake in one fails the test. Each source is a list that NULL ends. */
GLuint compute_program_create(const char *const *source);
GLuint draw_program_create(const char *const *vertex, const char *const *fragment);

#define assert_ok(call) check_result((call), WN_OK, NULL, __FILE__, __LINE__)
/* The call fails with this result, and its message holds these words. */
#define assert_fails(call, result, words) check_result((call), result, words, __FILE__, __LINE__)
/* As assert_ok, for wn_view_bind, which is meant to leave buffers bound. */
#define assert_binds(call) check_binding((call), __FILE__, __LINE__)
void check_result(wn_result actual, wn_result expected, const char *words, const char *file,
                  int line);
void check_binding(wn_result actual, const char *file, int line);

#endif

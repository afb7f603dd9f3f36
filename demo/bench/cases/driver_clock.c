#include "cases/driver_clock.h"

#include <glad/gl.h>
#include <string.h>

#include "app/headless.h"
#include "common/clock.h"

/* OpenGL's functions take no pointer of the caller's. */
static _Thread_local double driver_ms;

double thread_cpu_ms(void) {
    return 1e3 * demo_thread_seconds();
}

double driver_cpu_ms(void) {
    return driver_ms;
}

static void GLAD_API_PTR make(GLuint buffer, GLsizeiptr size, const void *data, GLbitfield flags) {
    driver_ms -= thread_cpu_ms();
    glNamedBufferStorage(buffer, size, data, flags);
    driver_ms += thread_cpu_ms();
}

static void GLAD_API_PTR fill(GLuint buffer, GLenum internal_format, GLintptr offset,
                              GLsizeiptr size, GLenum format, GLenum type, const void *data) {
    driver_ms -= thread_cpu_ms();
    glClearNamedBufferSubData(buffer, internal_format, offset, size, format, type, data);
    driver_ms += thread_cpu_ms();
}

static void GLAD_API_PTR copy(GLuint from, GLuint to, GLintptr from_offset, GLintptr to_offset,
                              GLsizeiptr size) {
    driver_ms -= thread_cpu_ms();
    glCopyNamedBufferSubData(from, to, from_offset, to_offset, size);
    driver_ms += thread_cpu_ms();
}

static void GLAD_API_PTR discard(GLsizei count, const GLuint *buffers) {
    driver_ms -= thread_cpu_ms();
    glDeleteBuffers(count, buffers);
    driver_ms += thread_cpu_ms();
}

wn_gl_proc driver_clock_get_proc(const char *name) {
    static const struct {
        const char *name;
        wn_gl_proc proc;
    } timed[] = {{"glNamedBufferStorage", (wn_gl_proc)make},
                 {"glClearNamedBufferSubData", (wn_gl_proc)fill},
                 {"glCopyNamedBufferSubData", (wn_gl_proc)copy},
                 {"glDeleteBuffers", (wn_gl_proc)discard}};
    for (size_t i = 0; i < sizeof timed / sizeof timed[0]; i++) {
        if (strcmp(name, timed[i].name) == 0) {
            return timed[i].proc;
        }
    }
    return headless_get_proc(name);
}

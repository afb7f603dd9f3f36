/* headless.h where there is no EGL: each context has a hidden window, on the system's choice of
 * GPU. GLFW allows windows on the main thread only. */
#include "app/headless.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/glfw_context.h"

static const char *open_hidden(headless *gl, bool debug, bool compatibility) {
    /* The caller reads the sentence after this has returned. */
    static demo_error error;
    static bool started;
    if (!started)
        started = atexit(glfwTerminate) == 0;
    const demo_glfw_desc desc = {.title = "Winnow",
                                 .size = {64, 64},
                                 .hidden = true,
                                 .debug = debug,
                                 .compatibility = compatibility};
    gl->context = demo_glfw_open(&desc, &error);
    return gl->context ? NULL : error.text;
}

const char *headless_open(headless *gl, bool debug) {
    *gl = (headless){0};
    return open_hidden(gl, debug, false);
}

const char *headless_push_compatibility(headless *gl) {
    *gl = (headless){.previous = glfwGetCurrentContext()};
    if (!open_hidden(gl, false, true))
        return NULL;
    glfwMakeContextCurrent(gl->previous);
    return "the driver has no compatibility profile of OpenGL 4.5";
}

void headless_close(headless *gl) {
    if (gl->context)
        glfwDestroyWindow(gl->context);
    if (gl->previous)
        glfwMakeContextCurrent(gl->previous);
    *gl = (headless){0};
}

wn_gl_proc headless_get_proc(const char *name) {
    return glfwGetProcAddress(name);
}

const char *headless_list_devices(headless_device devices[HEADLESS_MAX_DEVICES], size_t *count) {
    headless gl;
    const char *cause = headless_open(&gl, false);
    *count = cause ? 0 : 1;
    if (cause)
        return cause;
    devices[0] = (headless_device){.software = driver_is_software(), .usual = true};
    (void)snprintf(devices[0].name, sizeof devices[0].name, "%s", driver_name());
    headless_close(&gl);
    return NULL;
}

void headless_use_device(size_t index) {
    (void)index;
}

const char *headless_window_advice(void) {
    return "Windows chooses the GPU. To change it, open Settings > System > Display > Graphics, "
           "add this program, and choose a GPU under Options.";
}

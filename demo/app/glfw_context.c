#include "app/glfw_context.h"

#include <glad/gl.h>

static const char ADVICE[] =
    "Install the driver from the GPU's maker; a virtual machine or a remote "
    "desktop may hide the GPU";

static GLFWwindow *create_window(const demo_glfw_desc *desc) {
    GLFWwindow *window = NULL;
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, !desc->hidden);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, desc->debug);
    glfwWindowHint(GLFW_OPENGL_PROFILE,
                   desc->compatibility ? GLFW_OPENGL_COMPAT_PROFILE : GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    for (int minor = 6; minor >= 5 && !window; minor--) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        window = glfwCreateWindow((int)desc->size[0], (int)desc->size[1], desc->title, NULL, NULL);
    }
    return window;
}

/* Replaces the error if the driver gives a context of some older version. */
static void name_an_old_driver(demo_error *error) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *window = glfwCreateWindow(1, 1, "", NULL, NULL);
    if (!window)
        return;
    glfwMakeContextCurrent(window);
    const int major = glfwGetWindowAttrib(window, GLFW_CONTEXT_VERSION_MAJOR);
    const int minor = glfwGetWindowAttrib(window, GLFW_CONTEXT_VERSION_MINOR);
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)glfwGetProcAddress("glGetString");
    if (10 * major + minor < 45)
        demo_fail(error, "%s has OpenGL %d.%d, and Winnow needs 4.5. %s", get_string(GL_RENDERER),
                  major, minor, ADVICE);
    glfwDestroyWindow(window);
}

GLFWwindow *demo_glfw_open(const demo_glfw_desc *desc, demo_error *error) {
    GLFWwindow *window = glfwInit() ? create_window(desc) : NULL;
    if (window) {
        glfwMakeContextCurrent(window);
        gladLoadGL(glfwGetProcAddress);
        return window;
    }
    const char *cause = NULL;
    /* GLFW counts Windows' own OpenGL 1.1, which is all there is without a driver, as none. */
    if (glfwGetError(&cause) == GLFW_API_UNAVAILABLE) {
        demo_fail(error, "there is no driver for OpenGL 4.5 (%s). %s", cause, ADVICE);
    } else {
        demo_fail(error, "%s", cause ? cause : "no window could be opened");
        name_an_old_driver(error);
    }
    return NULL;
}

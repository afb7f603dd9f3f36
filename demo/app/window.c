#include "app/window.h"

#include <stdlib.h>
#include <string.h>

#include "app/glfw_context.h"
#include "common/files.h"

struct demo_window {
    GLFWwindow *glfw;
    demo_input input;
    char *dropped;
};

/* 0 for a key that the demo has no name for. */
static int key_from(int glfw_key) {
    static const int named[][2] = {
        {GLFW_KEY_LEFT, DEMO_KEY_LEFT},
        {GLFW_KEY_RIGHT, DEMO_KEY_RIGHT},
        {GLFW_KEY_UP, DEMO_KEY_UP},
        {GLFW_KEY_DOWN, DEMO_KEY_DOWN},
        {GLFW_KEY_LEFT_SHIFT, DEMO_KEY_SHIFT},
        {GLFW_KEY_RIGHT_SHIFT, DEMO_KEY_SHIFT},
        {GLFW_KEY_TAB, DEMO_KEY_TAB},
        {GLFW_KEY_ESCAPE, DEMO_KEY_ESCAPE},
    };
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        if (named[i][0] == glfw_key)
            return named[i][1];
    }
    return glfw_key >= GLFW_KEY_SPACE && glfw_key <= GLFW_KEY_GRAVE_ACCENT ? glfw_key : 0;
}

static void record(GLFWwindow *glfw, int key, int action) {
    demo_window *window = glfwGetWindowUserPointer(glfw);
    window->input.held[key] = action != GLFW_RELEASE;
    window->input.pressed[key] |= action == GLFW_PRESS;
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    record(glfw, key_from(key), action);
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    static const int keys[] = {DEMO_MOUSE_LEFT, DEMO_MOUSE_RIGHT, DEMO_MOUSE_MIDDLE};
    (void)modifiers;
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        record(glfw, keys[button], action);
}

/* On a dense screen the picture has more pixels than the window has units. */
static void on_motion(GLFWwindow *glfw, double x, double y) {
    demo_window *window = glfwGetWindowUserPointer(glfw);
    int units;
    int pixels;
    glfwGetWindowSize(glfw, &units, NULL);
    glfwGetFramebufferSize(glfw, &pixels, NULL);
    double density = units > 0 ? (double)pixels / units : 1;
    const float place[2] = {(float)(x * density), (float)(y * density)};
    for (int axis = 0; axis < 2; axis++) {
        /* Motion before the button went down is no part of a drag. */
        if (window->input.held[DEMO_MOUSE_RIGHT])
            window->input.mouse_motion[axis] += place[axis] - window->input.mouse[axis];
        window->input.mouse[axis] = place[axis];
    }
}

static void on_wheel(GLFWwindow *glfw, double sideways, double forward) {
    (void)sideways;
    demo_window *window = glfwGetWindowUserPointer(glfw);
    window->input.wheel += (float)forward;
}

static void on_drop(GLFWwindow *glfw, int count, const char **paths) {
    demo_window *window = glfwGetWindowUserPointer(glfw);
    /* A scene's file is often dragged together with its buffers and pictures. */
    int chosen = count - 1;
    while (chosen > 0 && !demo_has_extension(paths[chosen], ".gltf") &&
           !demo_has_extension(paths[chosen], ".glb") && !demo_has_extension(paths[chosen], ".obj"))
        chosen--;
    free(window->dropped);
    window->dropped = count > 0 ? strdup(paths[chosen]) : NULL;
}

bool demo_window_open(const char *title, const uint32_t size[2], demo_window **opened,
                      demo_error *error) {
    demo_window *window = calloc(1, sizeof *window);
    if (!window)
        return demo_fail(error, "out of memory for the window");
    window->glfw =
        demo_glfw_open(&(demo_glfw_desc){.title = title, .size = {size[0], size[1]}}, error);
    if (!window->glfw) {
        demo_window_close(window);
        return false;
    }
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(window->glfw, window);
    glfwSetKeyCallback(window->glfw, on_key);
    glfwSetMouseButtonCallback(window->glfw, on_button);
    glfwSetCursorPosCallback(window->glfw, on_motion);
    glfwSetScrollCallback(window->glfw, on_wheel);
    glfwSetDropCallback(window->glfw, on_drop);
    *opened = window;
    return true;
}

void demo_window_close(demo_window *window) {
    if (!window)
        return;
    glfwTerminate();
    free(window->dropped);
    free(window);
}

wn_gl_proc demo_window_get_proc(const char *name) {
    return glfwGetProcAddress(name);
}

bool demo_window_poll(demo_window *window, demo_input *input, uint32_t size[2]) {
    int width;
    int height;
    glfwPollEvents();
    glfwGetFramebufferSize(window->glfw, &width, &height);
    while ((width == 0 || height == 0) && !glfwWindowShouldClose(window->glfw)) {
        glfwWaitEvents();
        glfwGetFramebufferSize(window->glfw, &width, &height);
    }
    size[0] = (uint32_t)width;
    size[1] = (uint32_t)height;

    /* At a few frames a second, a whole tap or drag can fall between two of them. */
    demo_input *pending = &window->input;
    *input = *pending;
    for (int key = 0; key < DEMO_KEY_COUNT; key++)
        input->held[key] |= input->pressed[key];
    input->held[DEMO_MOUSE_RIGHT] |= input->mouse_motion[0] != 0 || input->mouse_motion[1] != 0;

    memset(pending->pressed, 0, sizeof pending->pressed);
    pending->mouse_motion[0] = pending->mouse_motion[1] = pending->wheel = 0;
    bool open = !glfwWindowShouldClose(window->glfw);
    /* Keys that came with Escape still get their frame. */
    if (input->pressed[DEMO_KEY_ESCAPE])
        glfwSetWindowShouldClose(window->glfw, GLFW_TRUE);
    return open;
}

char *demo_window_take_drop(demo_window *window) {
    char *path = window->dropped;
    window->dropped = NULL;
    return path;
}

void demo_window_rest(demo_window *window) {
    (void)window;
    glfwWaitEventsTimeout(0.03);
}

void demo_window_swap(demo_window *window) {
    glfwSwapBuffers(window->glfw);
}

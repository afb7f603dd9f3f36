/* A GLFW window whose context is new enough for Winnow, or the reason that there is none. */
#ifndef DEMO_GLFW_CONTEXT_H
#define DEMO_GLFW_CONTEXT_H

#include <stdint.h>

#include <GLFW/glfw3.h>

#include "common/error.h"

typedef struct demo_glfw_desc {
    const char *title;
    uint32_t size[2];
    bool hidden, debug, compatibility;
} demo_glfw_desc;

/* Starts GLFW, makes a context of 4.6, or else 4.5, current, and loads <glad/gl.h>. After a failure
 * no context may be current. */
GLFWwindow *demo_glfw_open(const demo_glfw_desc *desc, demo_error *error);

#endif

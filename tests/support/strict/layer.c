/* The layer's life, its faults and counts, and the hand-over between host and library. */
#include "support/strict/layer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* OpenGL functions take no user pointer, so like their context the layer belongs to a thread. */
static _Thread_local strict_gl *current;

static void die(const char *reason) {
    (void)fprintf(stderr, "strict layer: %s\n", reason);
    abort();
}

void *strict_grow(void *array, size_t *capacity, size_t needed, size_t element_size) {
    if (needed <= *capacity) {
        return array;
    }
    const size_t grown = 2 * needed;
    unsigned char *bytes = realloc(array, grown * element_size);
    if (!bytes) {
        die("out of memory");
    }
    memset(bytes + *capacity * element_size, 0, (grown - *capacity) * element_size);
    *capacity = grown;
    return bytes;
}

void strict_fault(strict_gl *strict, unsigned kind, const char *format, ...) {
    if (strict->ignored & kind) {
        return;
    }
    if (!strict->faults) {
        strict->report[0] = '\0';
    }
    strict->faults |= kind;

    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!strstr(strict->report, cause)) {
        const size_t used = strlen(strict->report);
        (void)snprintf(strict->report + used, sizeof strict->report - used, "%s's gl%s: %s\n",
                       strict->side == STRICT_LIBRARY ? "library" : "host", strict->call, cause);
    }
}

bool strict_strikes(const strict_gl *strict, uint32_t *countdown) {
    return strict->side == STRICT_LIBRARY && *countdown > 0 && --*countdown == 0;
}

/* What NVIDIA's driver says, above a notification, of calls that are as they should be. */
static bool is_expected(const strict_gl *strict, GLenum type, const char *message) {
    if (type != GL_DEBUG_TYPE_OTHER && type != GL_DEBUG_TYPE_PERFORMANCE) {
        return false;
    }
    const bool moved = strstr(message, "is being copied/moved from") != NULL;
    if (strict->side == STRICT_HOST) { /* tests read buffers back, which a program should not */
        return moved || strstr(message, "Buffer usage warning") ||
               strstr(message, "Framebuffer detailed info");
    }
    /* A readback ring belongs in the host's memory. And in a debug context the driver reads an
     * indirect dispatch's size on the CPU. */
    return moved && (strcmp(strict->call, "glMapNamedBufferRange") == 0 ||
                     strcmp(strict->call, "glDispatchComputeIndirect") == 0);
}

static void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                          GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)id, (void)length, (void)user;
    if (current && severity != GL_DEBUG_SEVERITY_NOTIFICATION &&
        !is_expected(current, type, message)) {
        strict_fault(current, STRICT_DEBUG, "%s", message);
    }
}

/* The layer cannot see where a library call ends, but it has ended once the host speaks. */
static void return_to_host(strict_gl *strict) {
    if (strict->side == STRICT_HOST) {
        return;
    }
    if (!strict->lost) {
        strict_compare_state(strict);
        strict_check_labels(strict);
    }
    strict->side = STRICT_HOST;
}

strict_gl *strict_current(void) {
    if (!current) {
        die("an OpenGL call on a thread that has no layer");
    }
    return current;
}

strict_gl *strict_enter(strict_side side, const char *call) {
    strict_gl *strict = strict_current();
    if (side == STRICT_HOST) {
        return_to_host(strict);
    } else if (strict->side == STRICT_HOST) {
        strict_save_state(strict);
        strict->side = STRICT_LIBRARY;
    }
    strict->call = call;
    strict_counter(strict)->calls++;
    strict_counter(strict)->queries += strncmp(call, "Get", 3) == 0 ||
                                       strncmp(call, "Is", 2) == 0 ||
                                       strncmp(call, "Check", 5) == 0;
    return strict;
}

strict_gl *strict_create(strict_proc (*get_proc)(const char *name)) {
    strict_gl *strict = calloc(1, sizeof *strict);
    if (!strict) {
        die("out of memory");
    }
    strict->call = "";
    strict_load(&strict->gl, get_proc);
    strict->hooked = strict->gl;
    strict_hook_objects(&strict->hooked);
    strict_hook_programs(&strict->hooked);
    strict_hook_barriers(&strict->hooked);
    strict_hook_commands(&strict->hooked);
    strict_hook_transfers(&strict->hooked);
    strict_hook_pixels(&strict->hooked);
    strict_hook_mapping(&strict->hooked);
    strict_hook_fences(&strict->hooked);
    strict_hook_limits(&strict->hooked);
    strict_hook_failures(&strict->hooked);
    strict_set_limits(strict, strict_usual_limits());
    strict_list_state(strict);

    strict->gl.Enable(GL_DEBUG_OUTPUT);
    strict->gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    strict->gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DEBUG_SEVERITY_LOW, 0, NULL,
                                   GL_TRUE);
    strict->gl.DebugMessageCallback(on_debug_message, NULL);
    current = strict;
    return strict;
}

void strict_destroy(strict_gl *strict) {
    if (!strict) {
        return;
    }
    if (current == strict) {
        current = NULL;
    }
    strict_free_objects(strict);
    free(strict->fences);
    free(strict->loans);
    free(strict);
}

void strict_make_current(strict_gl *strict) {
    current = strict;
}

unsigned strict_take_faults(strict_gl *strict) {
    return_to_host(strict);
    const unsigned faults = strict->faults;
    strict->faults = 0;
    return faults;
}

const char *strict_report(const strict_gl *strict) {
    return strict->report;
}

void strict_ignore(strict_gl *strict, unsigned kinds) {
    return_to_host(strict);
    strict->ignored = kinds;
}

static strict_counts take(strict_counts *counts) {
    const strict_counts taken = *counts;
    *counts = (strict_counts){0};
    return taken;
}

strict_counts strict_take_counts(strict_gl *strict) {
    return take(&strict->counts[STRICT_LIBRARY]);
}

strict_counts strict_take_host_counts(strict_gl *strict) {
    return take(&strict->counts[STRICT_HOST]);
}

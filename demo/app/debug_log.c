#include "app/debug_log.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <glad/gl.h>

/* Each type has room of its own, so that a driver's chatter cannot crowd out an error. */
enum { TYPES = 6, MESSAGES_A_TYPE = 100, TEXT_SIZE = 1024 };

static const struct {
    GLenum value;
    const char *name;
} types[TYPES] = {{GL_DEBUG_TYPE_ERROR, "error"},
                  {GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, "undefined behaviour"},
                  {GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, "deprecated"},
                  {GL_DEBUG_TYPE_PORTABILITY, "portability"},
                  {GL_DEBUG_TYPE_PERFORMANCE, "performance"},
                  {GL_DEBUG_TYPE_OTHER, "note"}};

typedef struct message {
    char text[TEXT_SIZE];
    unsigned long count;
} message;

struct debug_log {
    message messages[TYPES][MESSAGES_A_TYPE];
    unsigned long total, left_out;
};

static const char *skip_number(const char *text) {
    return text + strspn(text, "0123456789abcdefABCDEFx.");
}

static bool differ_only_in_numbers(const char *a, const char *b) {
    while (*a && *b) {
        if (isdigit((unsigned char)*a) && isdigit((unsigned char)*b)) {
            a = skip_number(a);
            b = skip_number(b);
        } else if (*a++ != *b++) {
            return false;
        }
    }
    return *a == *b;
}

static void GLAD_API_PTR on_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                    GLsizei length, const GLchar *text, const void *user) {
    (void)source, (void)id, (void)severity, (void)length;
    debug_log *log = (debug_log *)user;
    message heard = {.count = 0};
    for (size_t i = 0; text[i] && i < TEXT_SIZE - 1; i++)
        heard.text[i] = (char)(iscntrl((unsigned char)text[i]) ? ' ' : text[i]);
    size_t row = 0;
    while (row < TYPES - 1 && types[row].value != type)
        row++;

    log->total++;
    for (message *kept = log->messages[row]; kept < log->messages[row] + MESSAGES_A_TYPE; kept++) {
        if (kept->count == 0) {
            *kept = heard;
            (void)fprintf(stderr, "driver: %s: %s\n", types[row].name, heard.text);
        }
        if (differ_only_in_numbers(kept->text, heard.text)) {
            kept->count++;
            return;
        }
    }
    log->left_out++;
}

debug_log *debug_log_start(void) {
    debug_log *log = calloc(1, sizeof *log);
    if (!log)
        return NULL;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS); /* on this thread, so the log needs no lock */
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    /* The markers of our own debug groups. */
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_PUSH_GROUP, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_POP_GROUP, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageCallback(on_message, log);
    return log;
}

void debug_log_end(debug_log *log) {
    if (!log)
        return;
    glDebugMessageCallback(NULL, NULL);
    for (size_t row = 0; row < TYPES; row++) {
        for (size_t i = 0; i < MESSAGES_A_TYPE; i++) {
            const message *kept = &log->messages[row][i];
            if (kept->count > 1)
                (void)fprintf(stderr, "driver: %lu times: %.100s\n", kept->count, kept->text);
        }
    }
    if (log->left_out > 0)
        (void)fprintf(stderr, "driver: %lu more are left out\n", log->left_out);
    (void)fprintf(stderr, "driver: messages in all: %lu\n", log->total);
    free(log);
}

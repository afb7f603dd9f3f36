#include "gpu/shader_log.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct place {
    const char *file; /* NULL if the line is none of ours */
    unsigned long line;
} place;

static place place_of(const wn_stage_source *source, unsigned long line) {
    const unsigned long insert = line / WN_LINES_PER_INSERT;
    if (insert > 0) {
        return (place){insert <= WN_MAX_INSERTS ? source->inserts[insert - 1].name : NULL,
                       line % WN_LINES_PER_INSERT};
    }
    place found = {NULL, 0};
    for (const wn_origin *origin = source->shader->origins; origin->file && origin->line <= line;
         origin++) {
        found = (place){origin->file, origin->file_line + (line - origin->line)};
    }
    return found;
}

/* Reads "string:line" or "string(line)". Returns its length, or 0 if `text` starts with neither. */
static size_t read_place(const char *text, unsigned long *line) {
    const size_t digits = strspn(text, "0123456789");
    const char mark = text[digits];
    if (digits == 0 || (mark != ':' && mark != '(') || !isdigit((unsigned char)text[digits + 1])) {
        return 0;
    }
    char *end = NULL;
    *line = strtoul(text + digits + 1, &end, 10);
    if (mark == '(' && *end++ != ')') {
        return 0;
    }
    return (size_t)(end - text);
}

void wn_translate_log(const wn_stage_source *source, const char *log, char *text, size_t size) {
    text[0] = '\0';
    for (size_t used = 0; *log && used + 1 < size; used += strlen(text + used)) {
        const size_t length = strcspn(log, "\n") + (strchr(log, '\n') != NULL);
        const size_t severity = strspn(log, "ABCDEFGHIJKLMNOPQRSTUVWXYZ: ");
        unsigned long line = 0;
        const size_t rest = severity + read_place(log + severity, &line);
        const place at = rest > severity ? place_of(source, line) : (place){NULL, 0};
        if (at.file) {
            (void)snprintf(text + used, size - used, "%.*s%s:%lu%.*s", (int)severity, log, at.file,
                           at.line, (int)(length - rest), log + rest);
        } else {
            (void)snprintf(text + used, size - used, "%.*s", (int)length, log);
        }
        log += length;
    }
}

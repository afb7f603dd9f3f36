#include "common/error.h"

#include <stdarg.h>

/* File names and other libraries' messages may hold line breaks. */
static void format_line(demo_error *line, const char *format, va_list arguments) {
    (void)vsnprintf(line->text, sizeof line->text, format, arguments);
    for (char *c = line->text; *c; c++) {
        if ((unsigned char)*c < ' ')
            *c = ' ';
    }
}

bool demo_fail(demo_error *error, const char *format, ...) {
    demo_error line; /* an argument may be `error`'s own text */
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    *error = line;
    return false;
}

bool demo_check(demo_error *error, wn_result result) {
    return result == WN_OK || result == WN_NOT_READY || demo_fail(error, "%s", wn_last_error());
}

void demo_print_line(FILE *stream, const char *format, ...) {
    demo_error line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    char whole[sizeof line.text + 1];
    (void)snprintf(whole, sizeof whole, "%s\n", line.text);
    (void)fputs(whole, stream);
}

void demo_warn(const char *format, ...) {
    demo_error line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    demo_print_line(stderr, "warning: %s", line.text);
}

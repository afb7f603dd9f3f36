/* How the programs fail: a function returns false and leaves one line that names the cause. */
#ifndef DEMO_ERROR_H
#define DEMO_ERROR_H

#include <stdbool.h>
#include <stdio.h>

#include <winnow/base.h>

enum { DEMO_EXIT_FAILURE = 1, DEMO_EXIT_USAGE = 2 };

typedef struct demo_error {
    char text[1024];
} demo_error;

/* Formats the cause as printf does, on one line, and returns false. */
bool demo_fail(demo_error *error, const char *format, ...);

/* True for WN_OK and WN_NOT_READY; otherwise fails with the library's own sentence. */
bool demo_check(demo_error *error, wn_result result);

/* Prints one line, in one write. Use it for a user's text: MinGW's printf writes a byte at a time,
 * and a console may not join the bytes of a character. */
void demo_print_line(FILE *stream, const char *format, ...);

/* Prints "warning: ..." on one line of standard error, for what the program can do without. */
void demo_warn(const char *format, ...);

/* Returns false from the calling function if a library call fails. */
#define DEMO_TRY(error, call)                                                                      \
    do {                                                                                           \
        if (!demo_check(error, call))                                                              \
            return false;                                                                          \
    } while (0)

#endif

/* Command lines, read from a table that also gives the --help text. */
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

typedef enum demo_option_kind {
    DEMO_OPTION_FLAG,   /* bool */
    DEMO_OPTION_TEXT,   /* const char *, not empty */
    DEMO_OPTION_LIST,   /* the same, but it starts NULL, and a second may not replace the first */
    DEMO_OPTION_COUNT,  /* uint32_t from `min` to `max`: 500000, 500,000, 500_000, 500k or 5M */
    DEMO_OPTION_NUMBER, /* double from `min` to `max` */
    DEMO_OPTION_SIZE    /* uint32_t[2], each from `min` to `max`: 1280x720 */
} demo_option_kind;

/* Given as "--name value" or "--name=value". One that is not given leaves `value` as it was. */
typedef struct demo_option {
    const char *name; /* without the dashes */
    demo_option_kind kind;
    void *value;
    const char *placeholder; /* the value's name in the help; NULL for a flag */
    const char *help;
    double min, max;
} demo_option;

typedef struct demo_command {
    const char *program;
    const char *usage;   /* what follows the program's name in the usage line */
    const char *summary; /* a paragraph under it */
    const char *footer;  /* optional: a paragraph under the options */
    const demo_option *options;
    size_t option_count;
    /* Receive the arguments that are not options. More than `max_operands` is a wrong call. */
    const char **operands;
    size_t max_operands, operand_count;
} demo_command;

/* True if the program should go on. Otherwise it has answered --help or --version, or named the
 * mistake on standard error, and the program should exit with `*status`. A program calls it
 * first, so it also sets the console to UTF-8. */
bool demo_parse_command(demo_command *command, int argc, char **argv, int *status);

/* Prints "PROGRAM: cause" on standard error and returns `status`, for main to return. A console
 * that would close with the program stays open until that has been read. */
int demo_exit_with(const char *program, const demo_error *error, int status);

#endif

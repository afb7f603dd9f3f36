#include "common/options.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/system.h"

static bool is_digit(char c) {
    return isdigit((unsigned char)c) != 0;
}

/* A separator counts only before a group of exactly three digits, so "1,5M" is not 15 million. */
static bool is_group_separator(const char *text) {
    return (text[0] == ',' || text[0] == '_') && is_digit(text[1]) && is_digit(text[2]) &&
           is_digit(text[3]) && !is_digit(text[4]);
}

/* Returns what follows the digits, or NULL if there are none. */
static const char *read_digits(const char *text, double *number) {
    if (!is_digit(*text))
        return NULL;
    for (*number = 0; is_digit(*text) || is_group_separator(text); text++) {
        if (is_digit(*text))
            *number = *number * 10 + (*text - '0');
    }
    return text;
}

static bool in_range(const demo_option *option, double number) {
    return number >= option->min && number <= option->max;
}

static bool read_count(const demo_option *option, const char *text, demo_error *error) {
    double count = 0;
    const char *rest = read_digits(text, &count);
    if (rest && *rest && strchr("kKmM", *rest))
        count *= tolower((unsigned char)*rest++) == 'k' ? 1e3 : 1e6;
    if (!rest || *rest || !in_range(option, count))
        return demo_fail(error, "--%s needs a whole number from %.0f to %.0f, not '%s'",
                         option->name, option->min, option->max, text);
    *(uint32_t *)option->value = (uint32_t)count;
    return true;
}

static bool read_number(const demo_option *option, const char *text, demo_error *error) {
    char *rest;
    double number = strtod(text, &rest);
    if (rest == text || *rest || !isfinite(number) || !in_range(option, number))
        return demo_fail(error, "--%s needs a number from %g to %g, not '%s'", option->name,
                         option->min, option->max, text);
    *(double *)option->value = number;
    return true;
}

static bool read_size(const demo_option *option, const char *text, demo_error *error) {
    double width = 0;
    double height = 0;
    const char *rest = read_digits(text, &width);
    rest = rest && (*rest == 'x' || *rest == 'X') ? read_digits(rest + 1, &height) : NULL;
    if (!rest || *rest || !in_range(option, width) || !in_range(option, height))
        return demo_fail(error, "--%s needs WIDTHxHEIGHT, each from %.0f to %.0f, not '%s'",
                         option->name, option->min, option->max, text);
    uint32_t *size = option->value;
    size[0] = (uint32_t)width;
    size[1] = (uint32_t)height;
    return true;
}

static bool read_value(const demo_option *option, const char *text, demo_error *error) {
    if (option->kind == DEMO_OPTION_FLAG) {
        if (text)
            return demo_fail(error, "--%s takes no value", option->name);
        *(bool *)option->value = true;
        return true;
    }
    if (!text || !*text)
        return demo_fail(error, "--%s needs a value: %s", option->name, option->placeholder);
    if (option->kind == DEMO_OPTION_LIST && *(const char **)option->value)
        return demo_fail(error, "--%s is given twice; give one list, as in --%s %s", option->name,
                         option->name, option->placeholder);

    switch (option->kind) {
    case DEMO_OPTION_COUNT:
        return read_count(option, text, error);
    case DEMO_OPTION_NUMBER:
        return read_number(option, text, error);
    case DEMO_OPTION_SIZE:
        return read_size(option, text, error);
    default:
        *(const char **)option->value = text;
        return true;
    }
}

static const demo_option *find_option(const demo_command *command, const char *name,
                                      size_t length) {
    for (size_t i = 0; i < command->option_count; i++) {
        const demo_option *option = &command->options[i];
        if (strlen(option->name) == length && strncmp(option->name, name, length) == 0)
            return option;
    }
    return NULL;
}

static bool is_long_option(const char *argument) {
    return strncmp(argument, "--", 2) == 0;
}

/* Reads the option at argv[*at], and steps over its value if that is the next argument. */
static bool read_option(const demo_command *command, int argc, char **argv, int *at,
                        demo_error *error) {
    const char *argument = argv[*at];
    size_t length = strcspn(argument, "=");
    const demo_option *option =
        is_long_option(argument) ? find_option(command, argument + 2, length - 2) : NULL;
    if (!option)
        return demo_fail(error, "unknown option '%.*s' (see --help)", (int)length, argument);

    const char *value = argument[length] ? argument + length + 1 : NULL;
    if (!value && option->kind != DEMO_OPTION_FLAG && *at + 1 < argc &&
        !is_long_option(argv[*at + 1]))
        value = argv[++*at];
    return read_value(option, value, error);
}

static bool take_operand(demo_command *command, const char *argument, demo_error *error) {
    if (command->operand_count == command->max_operands)
        return demo_fail(error, "unexpected argument '%s' (see --help)", argument);
    command->operands[command->operand_count++] = argument;
    return true;
}

static bool read_arguments(demo_command *command, int argc, char **argv, demo_error *error) {
    bool options_ended = false;
    command->operand_count = 0;
    for (int i = 1; i < argc; i++) {
        if (options_ended || argv[i][0] != '-' || argv[i][1] == '\0') {
            if (!take_operand(command, argv[i], error))
                return false;
        } else if (strcmp(argv[i], "--") == 0) {
            options_ended = true;
        } else if (!read_option(command, argc, argv, &i, error)) {
            return false;
        }
    }
    return true;
}

static void print_option(const char *name, const char *placeholder, const char *help) {
    char call[64];
    (void)snprintf(call, sizeof call, "--%s %s", name, placeholder ? placeholder : "");
    printf("  %-20s %s\n", call, help);
}

static void print_help(const demo_command *command) {
    printf("Usage: %s %s\n\n%s\n\nOptions:\n", command->program, command->usage, command->summary);
    for (size_t i = 0; i < command->option_count; i++) {
        const demo_option *option = &command->options[i];
        print_option(option->name, option->placeholder, option->help);
    }
    print_option("help", NULL, "show this text");
    print_option("version", NULL, "show the version");
    if (command->footer)
        printf("\n%s\n", command->footer);
}

static bool has_argument(int argc, char **argv, const char *wanted) {
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], wanted) == 0)
            return true;
    }
    return false;
}

bool demo_parse_command(demo_command *command, int argc, char **argv, int *status) {
    demo_error error;
    *status = EXIT_SUCCESS;
    demo_console_use_utf8();
    if (has_argument(argc, argv, "--help") || has_argument(argc, argv, "-h"))
        print_help(command);
    else if (has_argument(argc, argv, "--version"))
        printf("%s %s\n", command->program, DEMO_VERSION);
    else if (read_arguments(command, argc, argv, &error))
        return true;
    else
        *status = demo_exit_with(command->program, &error, DEMO_EXIT_USAGE);
    return false;
}

int demo_exit_with(const char *program, const demo_error *error, int status) {
    demo_print_line(stderr, "%s: %s", program, error->text);
    demo_console_keep_open();
    return status;
}

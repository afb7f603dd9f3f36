/* The programs' --device option: the list of GPUs, and the choice of one by number or by name. */
#ifndef WINNOW_DEMO_DEVICE_H
#define WINNOW_DEMO_DEVICE_H

#include "app/headless.h"
#include "common/error.h"

#define DEVICE_OPTION_HELP "the GPU, by number or by part of its name; \"list\" shows them"

typedef struct device_choice {
    headless_device device; /* with no name if none was asked for */
    bool has_twin;          /* another has the same name */
} device_choice;

/* Whether the option's value, which may be NULL, asks for the list. */
bool device_is_list(const char *wanted);
bool device_print_list(demo_error *error);

/* Puts every headless context on the device that `wanted` names. NULL leaves the usual one. */
bool device_choose(const char *wanted, device_choice *choice, demo_error *error);
/* The system chooses a window's GPU. Fails unless the current context is on the chosen one. */
bool device_check_window(const device_choice *choice, demo_error *error);

#endif

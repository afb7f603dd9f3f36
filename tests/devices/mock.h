/* A machine with GPUs of several makers, behind an EGL whose contexts can only name themselves.
 * MOCK_DEVICES lists its devices in EGL's order, a letter each. */
#ifndef WINNOW_TESTS_MOCK_H
#define WINNOW_TESTS_MOCK_H

#include <stdbool.h>

typedef struct mock_device {
    char letter;
    const char *renderer; /* NULL if its display does not start */
    const char *extensions;
    const char *uevent; /* NULL if it has no file in /dev/dri */
    int newest;         /* OpenGL's version, such as 46 */
    bool drives_display;
} mock_device;

/* NULL for a letter that is none. */
const mock_device *mock_find(char letter);

/* A device's file is this and its letter. */
#define MOCK_NODE "/dev/dri/mock-"

#endif

/* The mock GPUs' files in /dev and /sys. */
#include "mock.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

enum { MAJOR = 4000 };
static const char folder[] = "/sys/dev/char/4000:";

static void find_next(const char *name, void *function) {
    void *symbol = dlsym(RTLD_NEXT, name);
    memcpy(function, &symbol, sizeof symbol);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
int stat(const char *path, struct stat *status) {
    if (strncmp(path, MOCK_NODE, strlen(MOCK_NODE)) == 0) {
        *status = (struct stat){.st_rdev = makedev(MAJOR, path[strlen(MOCK_NODE)])};
        return 0;
    }
    int (*next)(const char *, struct stat *);
    find_next("stat", &next);
    return next(path, status);
}

FILE *fopen(const char *path, const char *mode) {
    if (strncmp(path, folder, strlen(folder)) != 0) {
        FILE *(*next)(const char *, const char *);
        find_next("fopen", &next);
        return next(path, mode);
    }
    char *name;
    const mock_device *device = mock_find((char)strtol(path + strlen(folder), &name, 10));
    const char *text = NULL;
    if (strcmp(name, "/device/uevent") == 0)
        text = device->uevent;
    if (strcmp(name, "/device/boot_vga") == 0)
        text = device->drives_display ? "1\n" : "0\n";
    return text ? fmemopen((char *)text, strlen(text), "r") : NULL;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

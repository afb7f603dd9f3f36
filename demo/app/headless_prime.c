#include "app/headless_prime.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/types.h>

static FILE *open_attribute(dev_t device, const char *name) {
    char path[96];
    (void)snprintf(path, sizeof path, "/sys/dev/char/%u:%u/device/%s", major(device), minor(device),
                   name);
    return fopen(path, "r");
}

static const char *value_of(const char *line, const char *key) {
    return strncmp(line, key, strlen(key)) == 0 ? line + strlen(key) : NULL;
}

/* The tags are udev's, as DRI_PRIME takes them. */
static void read_property(const char *line, prime_gpu *gpu) {
    const char *ids = value_of(line, "PCI_ID=");
    const char *slot = value_of(line, "PCI_SLOT_NAME=");
    const char *name = value_of(line, "OF_FULLNAME=/") ? strrchr(line, '/') + 1 : NULL;
    if (ids) {
        for (size_t i = 0; ids[i] && i < sizeof gpu->ids - 1; i++)
            gpu->ids[i] = (char)tolower((unsigned char)ids[i]);
    } else if (slot) {
        (void)snprintf(gpu->tag, sizeof gpu->tag, "pci-%.32s", slot);
        for (char *c = gpu->tag; (c = strpbrk(c, ":.")) != NULL;)
            *c = '_';
    } else if (name) {
        const char *at = strchr(name, '@');
        if (at)
            (void)snprintf(gpu->tag, sizeof gpu->tag, "platform-%.20s_%.*s", at + 1,
                           (int)(at - name), name);
        else
            (void)snprintf(gpu->tag, sizeof gpu->tag, "platform-%.48s", name);
    }
}

prime_gpu prime_identify(const char *node) {
    prime_gpu gpu = {0};
    struct stat status;
    if (!node || stat(node, &status) != 0)
        return gpu;
    FILE *file = open_attribute(status.st_rdev, "uevent");
    if (file) {
        for (char line[256]; fgets(line, sizeof line, file);) {
            line[strcspn(line, "\n")] = '\0';
            read_property(line, &gpu);
        }
        (void)fclose(file);
    }
    file = open_attribute(status.st_rdev, "boot_vga");
    if (file) {
        gpu.drives_display = fgetc(file) == '1';
        (void)fclose(file);
    }
    return gpu;
}

bool prime_is_same(const prime_gpu *a, const prime_gpu *b) {
    return a == b || (a->tag[0] && strcmp(a->tag, b->tag) == 0);
}

static bool is_on(const char *variable) {
    static const char *const words[] = {"1", "y", "yes", "t", "true"};
    const char *value = getenv(variable);
    for (size_t i = 0; value && i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(value, words[i]) == 0)
            return true;
    }
    return false;
}

bool prime_wants_software(void) {
    return is_on("LIBGL_ALWAYS_SOFTWARE");
}

static size_t first_place(const prime_gpu *gpus, size_t index) {
    size_t first = 0;
    while (!prime_is_same(&gpus[first], &gpus[index]))
        first++;
    return first;
}

/* 0 is the display's GPU, wherever EGL lists it, and the others count from 1. */
static size_t by_number(const prime_gpu *gpus, size_t count, unsigned long number) {
    size_t display = 0;
    while (display < count && !gpus[display].drives_display)
        display++;
    display = display < count ? display : 0;
    if (number == 0)
        return display;
    size_t i = 0;
    while (i < count && (i == display || first_place(gpus, i) != i || --number > 0))
        i++;
    return i;
}

static size_t by_dri_prime(const prime_gpu *gpus, size_t count, const char *value) {
    char wanted[sizeof gpus->tag];
    /* A closing ! hides the other GPUs from Vulkan. */
    (void)snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(value, "!"), value);
    if (strspn(wanted, "0123456789") == strlen(wanted))
        return by_number(gpus, count, strtoul(wanted, NULL, 10));

    char *end;
    unsigned long vendor = strtoul(wanted, &end, 16);
    if (*end == ':')
        (void)snprintf(wanted, sizeof wanted, "%04lx:%04lx", vendor, strtoul(end + 1, NULL, 16));
    size_t i = 0;
    while (i < count && strcmp(wanted, gpus[i].tag) != 0 && strcmp(wanted, gpus[i].ids) != 0)
        i++;
    return i;
}

const char *prime_choose(const prime_gpu *gpus, size_t count, size_t *index) {
    if (is_on("__NV_PRIME_RENDER_OFFLOAD")) {
        *index = 0;
        while (*index < count && !gpus[*index].nvidia_driver)
            ++*index;
        return "__NV_PRIME_RENDER_OFFLOAD";
    }
    const char *value = getenv("DRI_PRIME");
    if (!value || !value[0])
        return NULL;
    *index = by_dri_prime(gpus, count, value);
    return "DRI_PRIME";
}

#include "app/device.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct device_list {
    headless_device devices[HEADLESS_MAX_DEVICES];
    size_t count;
} device_list;

static bool find_devices(device_list *list, demo_error *error) {
    const char *cause = headless_list_devices(list->devices, &list->count);
    return !cause || demo_fail(error, "%s", cause);
}

bool device_is_list(const char *wanted) {
    return wanted && strcmp(wanted, "list") == 0;
}

bool device_print_list(demo_error *error) {
    device_list list;
    if (!find_devices(&list, error))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        const headless_device *device = &list.devices[i];
        printf("%2u  %s", (unsigned)i, device->name);
        if (device->address[0])
            printf(", at %s", device->address);
        if (device->problem)
            printf(": %s", device->problem);
        printf("%s%s\n", device->software ? ", on the CPU" : "", device->usual ? " [default]" : "");
    }
    printf("\n%s\n", headless_window_advice());
    return true;
}

static bool starts_with(const char *text, const char *start) {
    while (*start && tolower((unsigned char)*text) == tolower((unsigned char)*start))
        text++, start++;
    return *start == '\0';
}

static bool contains(const char *text, const char *part) {
    while (*text && !starts_with(text, part))
        text++;
    return *text != '\0';
}

/* Longer numbers, such as 4090, are parts of names. */
static bool is_number(const char *text) {
    return strlen(text) <= 2 && strspn(text, "0123456789") == strlen(text);
}

/* Returns how many devices answer to `wanted`, and one of them. A whole name beats a part. */
static size_t match(const device_list *list, const char *wanted, size_t *index) {
    if (is_number(wanted)) {
        *index = strtoul(wanted, NULL, 10);
        return *index < list->count;
    }
    size_t matches = 0;
    for (int whole = 1; whole >= 0 && matches == 0; whole--) {
        for (size_t i = 0; i < list->count; i++) {
            const headless_device *device = &list->devices[i];
            if (whole ? strcmp(device->name, wanted) == 0
                      : contains(device->name, wanted) || contains(device->address, wanted)) {
                *index = i;
                matches++;
            }
        }
    }
    return matches;
}

static bool fail_with_list(const device_list *list, const char *wanted, const char *cause,
                           demo_error *error) {
    demo_fail(error, "--device '%.100s' %s. The devices are", wanted, cause);
    for (size_t i = 0; i < list->count; i++)
        demo_fail(error, "%s%s %u: %s", error->text, i ? ";" : "", (unsigned)i,
                  list->devices[i].name);
    return demo_fail(error, "%s. See --device list", error->text);
}

bool device_choose(const char *wanted, device_choice *choice, demo_error *error) {
    *choice = (device_choice){0};
    if (!wanted)
        return true;
    device_list list;
    if (!find_devices(&list, error))
        return false;
    size_t index = 0;
    size_t matches = match(&list, wanted, &index);
    if (matches != 1)
        return fail_with_list(&list, wanted,
                              matches ? "names more than one, so give its number" : "names none",
                              error);
    if (list.devices[index].problem)
        return fail_with_list(&list, wanted, list.devices[index].problem, error);

    headless_use_device(index);
    choice->device = list.devices[index];
    choice->has_twin = match(&list, choice->device.name, &index) > 1;
    return true;
}

bool device_check_window(const device_choice *choice, demo_error *error) {
    const char *name = choice->device.name;
    if (name[0] && strcmp(name, driver_name()) != 0)
        return demo_fail(error, "the window opened on %s, not on %s. %s", driver_name(), name,
                         headless_window_advice());
    return !choice->has_twin ||
           demo_fail(error, "a window cannot tell one %s from another, so leave out --device. %s",
                     name, headless_window_advice());
}

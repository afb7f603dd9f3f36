#define _XOPEN_SOURCE 700 /* for SIGXFSZ */

#include "common/files.h"

#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_image_write.h>

#include "common/system.h"

static bool cannot(demo_error *error, const char *verb, const char *path, int cause) {
    return demo_fail(error, "cannot %s %s: %s", verb, path, strerror(cause ? cause : EIO));
}

/* `expected` is only a first guess at the size, so that pipes can be read. */
static int read_stream(FILE *file, size_t expected, size_t max_size, char **bytes, size_t *size) {
    for (size_t capacity = expected + 4096;; capacity *= 2) {
        capacity = capacity > max_size ? max_size + 1 : capacity;
        char *grown = realloc(*bytes, capacity + 1);
        if (!grown)
            return ENOMEM;
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        grown[*size] = '\0';
        if (ferror(file))
            return errno ? errno : EIO;
        if (*size > max_size)
            return EFBIG;
        if (*size < capacity)
            return 0;
    }
}

bool demo_read_file(const char *path, size_t max_size, char **bytes, size_t *size,
                    demo_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot(error, "read", path, errno);
    uint64_t expected = 0;
    (void)demo_file_kind_of(path, &expected);
    int cause =
        expected > max_size ? EFBIG : read_stream(file, (size_t)expected, max_size, bytes, size);
    (void)fclose(file);
    if (cause == 0)
        return true;

    free(*bytes);
    *bytes = NULL;
    if (cause == EFBIG)
        return demo_fail(error, "%s is larger than the limit of %g MiB", path,
                         (double)max_size / (1 << 20));
    return cannot(error, "read", path, cause);
}

static bool is_device_or_pipe(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 || demo_file_kind_of(path, NULL) == DEMO_KIND_STREAM;
}

static int plan_replacement(const char *path, demo_replacement *plan) {
    return demo_file_kind_of(path, NULL) == DEMO_KIND_FOLDER ? EISDIR
                                                             : demo_replacement_plan(path, plan);
}

static int write_whole(const char *path, const char *mode, const void *bytes, size_t size) {
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN); /* past a quota on file size, fail rather than die */
#endif
    errno = 0;
    FILE *file = fopen(path, mode);
    if (!file)
        return errno;
    bool written = fwrite(bytes, 1, size, file) == size;
    written = fclose(file) == 0 && written;
    if (written)
        return 0;
    return errno ? errno : EIO;
}

static int write_and_replace(const char *path, const void *bytes, size_t size) {
    demo_replacement plan;
    int cause = plan_replacement(path, &plan);
    if (cause != 0)
        return cause;
    cause = write_whole(plan.draft, "wb", bytes, size);
    if (cause == 0)
        cause = demo_replacement_commit(&plan);
    if (cause != 0)
        (void)remove(plan.draft);
    return cause;
}

bool demo_write_file(const char *path, const void *bytes, size_t size, demo_error *error) {
    int cause = is_device_or_pipe(path) ? write_whole(path, "ab", bytes, size)
                                        : write_and_replace(path, bytes, size);
    return cause == 0 || cannot(error, "write", path, cause);
}

bool demo_check_writable(const char *path, demo_error *error) {
    if (is_device_or_pipe(path))
        return true;
    demo_replacement plan;
    int cause = plan_replacement(path, &plan);
    if (cause == 0) {
        cause = write_whole(plan.draft, "wb", "", 0);
        (void)remove(plan.draft);
    }
    return cause == 0 || cannot(error, "write", path, cause);
}

typedef struct png_target {
    const char *path;
    demo_error *error;
    bool written;
} png_target;

/* stb hands over the whole file in one call. */
static void write_encoded(void *user, void *bytes, int size) {
    png_target *target = user;
    target->written = demo_write_file(target->path, bytes, (size_t)size, target->error);
}

bool demo_write_png(const char *path, const uint8_t *rgb, uint32_t width, uint32_t height,
                    demo_error *error) {
    png_target target = {path, error, false};
    if (!stbi_write_png_to_func(write_encoded, &target, (int)width, (int)height, 3, rgb, 0))
        return cannot(error, "write", path, ENOMEM);
    return target.written;
}

bool demo_check_folder(const char *path, demo_error *error) {
    const demo_file_kind kind = demo_file_kind_of(path, NULL);
    if (kind == DEMO_KIND_MISSING)
        return demo_fail(error, "cannot use the folder %s: %s", path, strerror(errno));
    return kind == DEMO_KIND_FOLDER || demo_fail(error, "%s is not a folder", path);
}

bool demo_has_extension(const char *path, const char *extension) {
    size_t length = strlen(extension);
    if (strlen(path) < length)
        return false;
    const char *end = path + strlen(path) - length;
    for (size_t i = 0; i < length; i++) {
        if (tolower((unsigned char)end[i]) != tolower((unsigned char)extension[i]))
            return false;
    }
    return true;
}

/* Whole files. A write that fails leaves an older file of that name as it was. */
#ifndef DEMO_FILES_H
#define DEMO_FILES_H

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

/* The caller frees `*bytes`, which has a zero after its last byte. */
bool demo_read_file(const char *path, size_t max_size, char **bytes, size_t *size,
                    demo_error *error);

/* Writes beside `path`, then renames; an older file's permissions are obeyed and kept. A device or
 * a pipe, such as /dev/stdout, is written to. */
bool demo_write_file(const char *path, const void *bytes, size_t size, demo_error *error);

/* Finds a path that cannot be written before the long work that would end by writing it. */
bool demo_check_writable(const char *path, demo_error *error);
bool demo_check_folder(const char *path, demo_error *error);

/* `rgb` is 3 bytes a pixel, packed, top row first. */
bool demo_write_png(const char *path, const uint8_t *rgb, uint32_t width, uint32_t height,
                    demo_error *error);

/* Whether `path` ends in `extension` (".glb"), in any letter case. */
bool demo_has_extension(const char *path, const char *extension);

#endif

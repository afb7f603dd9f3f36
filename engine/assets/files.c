#include "assets/files.h"

#include "base/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef _WIN32
#include <dirent.h>
#endif

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool wn_same_ignoring_case(const char *a, const char *b, size_t length) {
    size_t same = 0;
    while (same < length && lower(a[same]) == lower(b[same])) {
        same++;
    }
    return same == length;
}

bool wn_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(extension);
    return path && strlen(path) >= length &&
           wn_same_ignoring_case(path + strlen(path) - length, extension, length);
}

bool wn_starts_with(wn_bytes bytes, const char *magic) {
    return bytes.size >= strlen(magic) && memcmp(bytes.at, magic, strlen(magic)) == 0;
}

static wn_result read_open_file(wn_zone *zone, const wn_file *file, wn_bytes *bytes) {
    uint64_t size = 0;
    uint8_t *all = NULL;
    WN_TRY(wn_file_size(file, &size));
    if (size > WN_MAX_FILE_SIZE) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s is not below the limit of 2 GiB", file->path);
    }
    WN_TRY(WN_GROW(zone, all, (size_t)size + 1));
    all[size] = 0;
    *bytes = (wn_bytes){all, (size_t)size};
    return wn_file_read(file, 0, all, (size_t)size);
}

/* A zero follows its bytes. */
static wn_result read_file(wn_zone *zone, const char *path, wn_bytes *bytes) {
    wn_file file = {0};
    WN_TRY(wn_file_open(&file, path, WN_FILE_READ));
    const wn_result result = read_open_file(zone, &file, bytes);
    wn_file_close(&file);
    return result;
}

wn_result wn_read_source(wn_zone *zone, const wn_asset_desc *desc, wn_bytes *bytes) {
    WN_CHECK(desc->path || desc->bytes, "desc has neither a path nor bytes");
    WN_CHECK(desc->bytes || desc->size == 0, "desc->size is given without desc->bytes");
    if (desc->size > WN_MAX_FILE_SIZE) {
        return WN_FAIL(WN_ERROR_LIMIT, "desc->size is not below the limit of 2 GiB");
    }
    *bytes = (wn_bytes){desc->bytes, desc->size};
    WN_TRY(desc->bytes ? WN_OK : read_file(zone, desc->path, bytes));
    return bytes->size > 0 ? WN_OK : WN_FAIL(WN_ERROR_FORMAT, "the file is empty");
}

/* ---- Finding -------------------------------------------------------------------------------- */

static bool can_open(const char *path) {
    wn_file file = {0};
    const bool opened = wn_file_open(&file, path, WN_FILE_READ) == WN_OK;
    wn_file_close(&file);
    return opened;
}

size_t wn_folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && path[length - 1] != '/' && path[length - 1] != '\\') {
        length--;
    }
    return length;
}

/* Respells each name in `path` from `start` on as its folder has it. */
static void match_case(char *path, size_t start) {
#ifndef _WIN32
    while (path[start]) {
        char folder[WN_MAX_PATH + 1];
        (void)snprintf(folder, sizeof folder, "%.*s.", (int)start, path);
        const size_t length = strcspn(path + start, "/");
        DIR *listing = opendir(folder);
        if (!listing) {
            return;
        }
        for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
            if (strlen(entry->d_name) == length &&
                wn_same_ignoring_case(entry->d_name, path + start, length)) {
                memcpy(path + start, entry->d_name, length);
            }
        }
        closedir(listing);
        start += length + (path[start + length] == '/');
    }
#else
    (void)path, (void)start;
#endif
}

static bool is_beside(const char *scene_path, const char *name, char found[WN_MAX_PATH]) {
    const bool absolute = name[0] == '/' || (name[0] && name[1] == ':');
    const size_t folder = absolute ? 0 : wn_folder_length(scene_path);
    if (snprintf(found, WN_MAX_PATH, "%.*s%s", (int)folder, scene_path, name) >= WN_MAX_PATH) {
        return false;
    }
    if (can_open(found)) {
        return true;
    }
    match_case(found, folder);
    return can_open(found);
}

static void unescape(const char *name, char plain[WN_MAX_PATH]) {
    size_t length = 0;
    for (; *name && length + 1 < WN_MAX_PATH; name++) {
        char c = *name;
        if (c == '%' && isxdigit((unsigned char)name[1]) && isxdigit((unsigned char)name[2])) {
            c = (char)strtol((char[]){name[1], name[2], '\0'}, NULL, 16);
            name += 2;
        }
        if (c != '"') {
            plain[length++] = (char)(c == '\\' ? '/' : c);
        }
    }
    plain[length] = '\0';
}

wn_result wn_read_named_file(wn_zone *zone, const char *scene_path, const char *name,
                             wn_bytes *bytes) {
    if (!scene_path) {
        return WN_FAIL(WN_ERROR_FILE, "cannot find %s without desc->path", name);
    }
    char plain[WN_MAX_PATH], found[WN_MAX_PATH];
    unescape(name, plain);
    if (is_beside(scene_path, plain, found) || is_beside(scene_path, name, found) ||
        is_beside(scene_path, plain + wn_folder_length(plain), found)) {
        return read_file(zone, found, bytes);
    }
    return WN_FAIL(WN_ERROR_FILE, "cannot find %s", name);
}

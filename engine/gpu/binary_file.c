#include "gpu/binary_file.h"

#include "base/file.h"

#include <stdio.h>
#include <string.h>

enum { VERSION = 1 };
enum { VERSION_AT = 4, CHECKSUM_AT = 8, DRIVER_AT = 16, SOURCE_AT = 24, FORMAT_AT = 32 };
enum { SIZE_AT = 36, HEADER_SIZE = 40 };

uint64_t wn_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

static void put(unsigned char *bytes, size_t size, uint64_t value) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(value >> 8 * i);
    }
}

static uint64_t get(const unsigned char *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static void write_header(const wn_binary *binary, unsigned char header[HEADER_SIZE]) {
    static const unsigned char magic[] = {'W', 'N', 'P', 'B'};
    memcpy(header, magic, sizeof magic);
    put(header + VERSION_AT, 4, VERSION);
    put(header + DRIVER_AT, 8, binary->driver);
    put(header + SOURCE_AT, 8, binary->source);
    put(header + FORMAT_AT, 4, binary->format);
    put(header + SIZE_AT, 4, binary->size);
    const uint64_t hash = wn_hash(WN_HASH_START, header + DRIVER_AT, HEADER_SIZE - DRIVER_AT);
    put(header + CHECKSUM_AT, 8, wn_hash(hash, binary->bytes, binary->size));
}

static wn_result damaged(const wn_file *file) {
    return WN_FAIL(WN_ERROR_FILE, "%s is damaged, or of another version", file->path);
}

/* A sound file has the very header that its contents would be given. */
static wn_result read_contents(wn_heap *heap, const wn_file *file, wn_binary *binary) {
    uint64_t file_size = 0;
    unsigned char header[HEADER_SIZE], sound[HEADER_SIZE];
    WN_TRY(wn_file_size(file, &file_size));
    WN_TRY(wn_file_read(file, 0, header, sizeof header));
    *binary = (wn_binary){.driver = get(header + DRIVER_AT, 8),
                          .source = get(header + SOURCE_AT, 8),
                          .format = (uint32_t)get(header + FORMAT_AT, 4),
                          .size = (uint32_t)get(header + SIZE_AT, 4)};
    if (binary->size == 0 || binary->size > INT32_MAX || file_size - HEADER_SIZE != binary->size) {
        return damaged(file);
    }
    binary->bytes = wn_allocate(heap, binary->size);
    if (!binary->bytes) {
        return WN_ERROR_MEMORY;
    }
    WN_TRY(wn_file_read(file, HEADER_SIZE, binary->bytes, binary->size));
    write_header(binary, sound);
    return memcmp(header, sound, sizeof header) == 0 ? WN_OK : damaged(file);
}

wn_result wn_binary_read(wn_heap *heap, const char *path, wn_binary *binary) {
    wn_file file = {0};
    wn_binary read = {0};
    WN_TRY(wn_file_open(&file, path, WN_FILE_READ));
    const wn_result result = read_contents(heap, &file, &read);
    wn_file_close(&file);
    if (result == WN_OK) {
        *binary = read;
    } else {
        wn_free(heap, read.bytes, read.size);
    }
    return result;
}

static wn_result write_and_replace(wn_file *file, const char *path, const wn_binary *binary) {
    unsigned char header[HEADER_SIZE];
    write_header(binary, header);
    WN_TRY(wn_file_write(file, 0, header, sizeof header));
    WN_TRY(wn_file_write(file, HEADER_SIZE, binary->bytes, binary->size));
    return wn_file_replace(file, path, false);
}

/* Nothing is synced: after a power cut, the checksum tells. */
wn_result wn_binary_write(const char *path, const wn_binary *binary) {
    char temporary[WN_MAX_PATH];
    if (snprintf(temporary, sizeof temporary, "%s.tmp", path) >= (int)sizeof temporary) {
        return WN_FAIL(WN_ERROR_FILE, "the path of a program's binary is too long");
    }
    wn_file file = {0};
    WN_TRY(wn_file_open(&file, temporary, WN_FILE_CREATE));
    const wn_result result = write_and_replace(&file, path, binary);
    wn_file_discard(&file);
    return result;
}

#include "gpu/binaries.h"

#include "base/file.h"
#include "gpu/binary_file.h"
#include "gpu/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_FORMATS = 16, NAME_SIZE = 128, MAX_FOLDER = WN_MAX_PATH - NAME_SIZE };

typedef struct wn_binaries {
    uint64_t driver;
    GLint format_count, formats[MAX_FORMATS];
    char folder[MAX_FOLDER];
} wn_binaries;

static uint64_t hash_of_driver(const GladGLContext *gl) {
    static const GLenum names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    uint64_t hash = WN_HASH_START;
    for (size_t i = 0; i < WN_COUNT_OF(names); i++) {
        const char *text = (const char *)gl->GetString(names[i]);
        hash = text ? wn_hash(hash, text, strlen(text) + 1) : hash;
    }
    return hash;
}

wn_result wn_binaries_create(wn_context *context, const char *folder) {
    if (!folder) {
        return WN_OK;
    }
    const size_t length = strlen(folder);
    WN_CHECK(length > 0 && length < MAX_FOLDER,
             "desc->program_folder has %zu bytes, and must have 1 to %d", length, MAX_FOLDER - 1);
    const GLint format_count = wn_gl_integer(&context->gl, GL_NUM_PROGRAM_BINARY_FORMATS);
    if (format_count < 1 || format_count > MAX_FORMATS) {
        return WN_OK;
    }
    wn_binaries *binaries = wn_allocate(&context->heap, sizeof *binaries);
    if (!binaries) {
        return WN_ERROR_MEMORY;
    }
    binaries->driver = hash_of_driver(&context->gl);
    binaries->format_count = format_count;
    context->gl.GetIntegerv(GL_PROGRAM_BINARY_FORMATS, binaries->formats);
    char room[WN_MAX_PATH];
    const char *absolute = wn_file_absolute(folder, room);
    const char *kept = strlen(absolute) < MAX_FOLDER ? absolute : folder;
    memcpy(binaries->folder, kept, strlen(kept) + 1);
    context->binaries = binaries;
    return WN_OK;
}

void wn_binaries_destroy(wn_context *context) {
    wn_free(&context->heap, context->binaries, sizeof(wn_binaries));
}

/* The name leaves out the driver and the source, so that a new binary replaces a stale one. */
static void write_path(const wn_binaries *binaries, wn_binary_key key, char path[WN_MAX_PATH]) {
    const char *slash = strrchr(key.label, '/');
    (void)snprintf(path, WN_MAX_PATH, "%s/%.64s-%016" PRIx64 ".wnpb", binaries->folder,
                   slash ? slash + 1 : key.label, key.variant);
}

/* Any other would be an OpenGL error. */
static bool is_format(const wn_binaries *binaries, uint32_t format) {
    for (GLint i = 0; i < binaries->format_count; i++) {
        if ((uint32_t)binaries->formats[i] == format) {
            return true;
        }
    }
    return false;
}

bool wn_binaries_load(wn_context *context, wn_binary_key key, GLuint program) {
    const wn_binaries *binaries = context->binaries;
    char path[WN_MAX_PATH];
    wn_binary binary;
    write_path(binaries, key, path);
    if (wn_binary_read(&context->heap, path, &binary) != WN_OK) {
        return false;
    }
    GLint linked = GL_FALSE;
    if (binary.driver == binaries->driver && binary.source == key.source &&
        is_format(binaries, binary.format)) {
        context->gl.ProgramBinary(program, binary.format, binary.bytes, (GLsizei)binary.size);
        context->gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    }
    wn_free(&context->heap, binary.bytes, binary.size);
    return linked;
}

void wn_binaries_save(wn_context *context, wn_binary_key key, GLuint program) {
    GLint room = 0;
    context->gl.GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &room);
    void *bytes = room > 0 ? wn_allocate(&context->heap, (size_t)room) : NULL;
    if (!bytes) {
        return;
    }
    GLsizei size = 0;
    GLenum format = 0;
    context->gl.GetProgramBinary(program, room, &size, &format, bytes);
    if (size > 0) {
        char path[WN_MAX_PATH];
        write_path(context->binaries, key, path);
        (void)wn_binary_write(path, &(wn_binary){context->binaries->driver, key.source, format,
                                                 (uint32_t)size, bytes});
    }
    wn_free(&context->heap, bytes, (size_t)room);
}

/* What each program can touch. The driver lists its blocks, samplers and images; only the source
 * says which of them are `readonly` or `writeonly`. */
#include "support/strict/layer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static bool word_is(strict_word w, const char *text) {
    return w.length == strlen(text) && memcmp(w.text, text, w.length) == 0;
}

strict_word strict_next_word(const char **cursor) {
    const char *at = *cursor;
    for (;;) {
        at += strspn(at, " \t\r\n\\");
        const char *closer = strncmp(at, "//", 2) == 0 ? "\n" : NULL;
        closer = strncmp(at, "/*", 2) == 0 ? "*/" : closer;
        if (!closer) {
            break;
        }
        const char *end = strstr(at + 2, closer);
        at = end ? end + strlen(closer) : at + strlen(at);
    }
    size_t length = *at ? 1 : 0;
    while (is_word_character(at[0]) && is_word_character(at[length])) {
        length++;
    }
    *cursor = at + length;
    return (strict_word){at, length};
}

/* What a qualifier rules out; for a macro, what its first definition does. */
static unsigned access_denied_by(strict_word qualifier, const char *source) {
    if (word_is(qualifier, "readonly")) {
        return STRICT_WRITES;
    }
    if (word_is(qualifier, "writeonly")) {
        return STRICT_READS;
    }
    if (!isupper((unsigned char)qualifier.text[0])) {
        return 0;
    }
    for (const char *at = strstr(source, "#define"); at; at = strstr(at, "#define")) {
        at += strlen("#define");
        const strict_word name = strict_next_word(&at);
        if (name.length == qualifier.length && !memcmp(name.text, qualifier.text, name.length)) {
            char line[200];
            (void)snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
            return (strstr(line, "readonly") ? STRICT_WRITES : 0U) |
                   (strstr(line, "writeonly") ? STRICT_READS : 0U);
        }
    }
    return 0;
}

/* Of a storage block or an image. Where #if offers several declarations, the narrowest counts. */
static unsigned declared_access(const char *source, const char *name) {
    unsigned denied = 0;
    const char *statement = source;
    const char *cursor = source;
    bool declares = false;
    for (strict_word w = strict_next_word(&cursor); w.length; w = strict_next_word(&cursor)) {
        if (word_is(w, "#")) {
            cursor += strcspn(cursor, "\n");
        }
        if (strchr("#;{}", w.text[0])) {
            statement = cursor;
            declares = false;
        } else if (word_is(w, "buffer") || word_is(w, "uniform")) {
            declares = true;
        } else if (declares && word_is(w, name)) {
            for (strict_word q = strict_next_word(&statement); q.text < w.text;
                 q = strict_next_word(&statement)) {
                denied |= access_denied_by(q, source);
            }
        }
    }
    return (STRICT_READS | STRICT_WRITES) & ~denied;
}

char *strict_program_source(const strict_gl *strict, GLuint program) {
    GLuint shaders[8];
    GLsizei shader_count = 0;
    strict->gl.GetAttachedShaders(program, 8, &shader_count, shaders);
    size_t capacity = 0;
    char *source = strict_grow(NULL, &capacity, 1, 1);
    for (GLsizei i = 0; i < shader_count; i++) {
        GLint length = 0;
        strict->gl.GetShaderiv(shaders[i], GL_SHADER_SOURCE_LENGTH, &length);
        const size_t used = strlen(source);
        source = strict_grow(source, &capacity, used + (size_t)length + 1, 1);
        strict->gl.GetShaderSource(shaders[i], length, NULL, source + used);
    }
    return source;
}

typedef struct inspection {
    strict_gl *strict;
    GLuint program;
    const char *source;
    strict_resource *resources;
    uint32_t count;
} inspection;

static GLint property(const inspection *in, GLenum interface, GLint index, GLenum name) {
    GLint value = 0;
    in->strict->gl.GetProgramResourceiv(in->program, interface, (GLuint)index, 1, &name, 1, NULL,
                                        &value);
    return value;
}

static GLint resource_count(const inspection *in, GLenum interface) {
    GLint count = 0;
    in->strict->gl.GetProgramInterfaceiv(in->program, interface, GL_ACTIVE_RESOURCES, &count);
    return count;
}

static unsigned access_of(const inspection *in, GLenum interface, GLint index) {
    char name[128];
    in->strict->gl.GetProgramResourceName(in->program, interface, (GLuint)index, sizeof name, NULL,
                                          name);
    name[strcspn(name, "[")] = '\0';
    return declared_access(in->source, name);
}

static void add_resource(inspection *in, strict_resource resource) {
    if (in->count < STRICT_MAX_RESOURCES) {
        in->resources[in->count++] = resource;
    }
}

static void inspect_storage_blocks(inspection *in) {
    const GLenum interface = GL_SHADER_STORAGE_BLOCK;
    const GLint count = resource_count(in, interface);
    uint64_t in_vertex = 0;
    uint64_t in_others = 0;
    const GLuint ours =
        in->strict->gl.GetProgramResourceIndex(in->program, interface, STRICT_BOUNDS_BLOCK);
    for (GLint i = 0; i < count; i++) {
        if ((GLuint)i == ours) {
            continue;
        }
        in_vertex += property(in, interface, i, GL_REFERENCED_BY_VERTEX_SHADER) != 0;
        in_others += property(in, interface, i, GL_REFERENCED_BY_FRAGMENT_SHADER) ||
                     property(in, interface, i, GL_REFERENCED_BY_COMPUTE_SHADER);
        add_resource(in, (strict_resource){interface, i, 0, access_of(in, interface, i)});
    }
    const strict_limits *limits = &in->strict->limits;
    strict_check_limit(in->strict, "storage blocks in the vertex stage", in_vertex,
                       limits->vertex_storage_blocks);
    strict_check_limit(in->strict, "storage blocks in all stages", in_vertex + in_others,
                       limits->storage_bindings);
}

static void inspect_uniform_blocks(inspection *in) {
    const GLint count = resource_count(in, GL_UNIFORM_BLOCK);
    for (GLint i = 0; i < count; i++) {
        const GLint size = property(in, GL_UNIFORM_BLOCK, i, GL_BUFFER_DATA_SIZE);
        strict_check_limit(in->strict, "bytes in a uniform block", (uint64_t)size, 16384);
        add_resource(in, (strict_resource){GL_UNIFORM_BLOCK, i, 0, STRICT_READS});
    }
}

/* 0 if the type is not a sampler that we know. */
static GLenum binding_query_of(GLenum type) {
    switch (type) {
    case GL_SAMPLER_2D:
    case GL_SAMPLER_2D_SHADOW:
    case GL_INT_SAMPLER_2D:
    case GL_UNSIGNED_INT_SAMPLER_2D:
        return GL_TEXTURE_BINDING_2D;
    case GL_SAMPLER_2D_ARRAY:
    case GL_SAMPLER_2D_ARRAY_SHADOW:
    case GL_UNSIGNED_INT_SAMPLER_2D_ARRAY:
        return GL_TEXTURE_BINDING_2D_ARRAY;
    case GL_SAMPLER_2D_MULTISAMPLE:
    case GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE:
        return GL_TEXTURE_BINDING_2D_MULTISAMPLE;
    case GL_SAMPLER_3D:
        return GL_TEXTURE_BINDING_3D;
    case GL_SAMPLER_CUBE:
    case GL_SAMPLER_CUBE_SHADOW:
        return GL_TEXTURE_BINDING_CUBE_MAP;
    case GL_SAMPLER_BUFFER:
    case GL_INT_SAMPLER_BUFFER:
    case GL_UNSIGNED_INT_SAMPLER_BUFFER:
        return GL_TEXTURE_BINDING_BUFFER;
    default:
        return 0;
    }
}

static void inspect_textures(inspection *in) {
    const GLint count = resource_count(in, GL_UNIFORM);
    for (GLint i = 0; i < count; i++) {
        const GLenum type = (GLenum)property(in, GL_UNIFORM, i, GL_TYPE);
        const GLenum query = binding_query_of(type);
        const bool is_image =
            type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
        if (!query && !is_image) {
            continue;
        }
        const GLint location = property(in, GL_UNIFORM, i, GL_LOCATION);
        const unsigned access = is_image ? access_of(in, GL_UNIFORM, i) : STRICT_READS;
        for (GLint k = 0; k < property(in, GL_UNIFORM, i, GL_ARRAY_SIZE); k++) {
            add_resource(in, (strict_resource){is_image ? GL_IMAGE_2D : GL_SAMPLER, location + k,
                                               query, access});
        }
    }
}

static void inspect(strict_gl *strict, GLuint program, const char *source) {
    GLint linked = GL_FALSE;
    strict->gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        return;
    }
    size_t capacity = 0;
    inspection in = {strict, program, source, NULL, 0};
    in.resources = strict_grow(NULL, &capacity, STRICT_MAX_RESOURCES, sizeof *in.resources);
    inspect_storage_blocks(&in);
    inspect_uniform_blocks(&in);
    inspect_textures(&in);

    strict_object *object = strict_object_of(strict, STRICT_PROGRAM, program);
    free(object->resources);
    object->resources = in.resources;
    object->resource_count = in.count;
}

static void GLAD_API_PTR link_program(GLuint program) {
    strict_gl *strict = strict_current();
    strict->gl.LinkProgram(program);
    char *source = strict_program_source(strict, program);
    inspect(strict, program, source);
    free(source);
}

static GLuint GLAD_API_PTR create_shader_program(GLenum type, GLsizei count,
                                                 const GLchar *const *strings) {
    strict_gl *strict = strict_current();
    const GLuint program = strict->gl.CreateShaderProgramv(type, count, strings);
    strict_object *object = strict_object_of(strict, STRICT_PROGRAM, program);
    object->alive = program != 0;
    object->owner = strict->side;
    strict->has_new_objects = true;

    size_t capacity = 0;
    char *source = strict_grow(NULL, &capacity, 1, 1);
    for (GLsizei i = 0; i < count; i++) {
        const size_t used = strlen(source);
        const size_t added = strlen(strings[i]) + 1;
        source = strict_grow(source, &capacity, used + added, 1);
        memcpy(source + used, strings[i], added);
    }
    inspect(strict, program, source);
    free(source);
    return program;
}

/* A binary has no source, so the thread keeps the source of each that it has handed out. In one
 * from elsewhere, every block counts as read and written. */
typedef struct known_binary {
    uint64_t hash;
    char *source;
} known_binary;

static _Thread_local struct {
    known_binary *items;
    size_t count, capacity;
} binaries;

static void GLAD_API_PTR get_binary(GLuint program, GLsizei room, GLsizei *size, GLenum *format,
                                    void *bytes) {
    const strict_gl *strict = strict_current();
    GLsizei written = 0;
    strict->gl.GetProgramBinary(program, room, &written, format, bytes);
    binaries.items =
        strict_grow(binaries.items, &binaries.capacity, binaries.count + 1, sizeof(known_binary));
    binaries.items[binaries.count++] =
        (known_binary){strict_hash(bytes, (size_t)written), strict_program_source(strict, program)};
    if (size) {
        *size = written;
    }
}

static void GLAD_API_PTR program_binary(GLuint program, GLenum format, const void *bytes,
                                        GLsizei size) {
    strict_gl *strict = strict_current();
    strict->gl.ProgramBinary(program, format, bytes, size);
    const uint64_t hash = strict_hash(bytes, (size_t)size);
    const char *source = "";
    for (size_t i = 0; i < binaries.count; i++) {
        source = binaries.items[i].hash == hash ? binaries.items[i].source : source;
    }
    inspect(strict, program, source);
}

void strict_hook_programs(strict_table *hooked) {
    hooked->GetProgramBinary = get_binary;
    hooked->ProgramBinary = program_binary;
    hooked->LinkProgram = link_program;
    hooked->CreateShaderProgramv = create_shader_program;
}

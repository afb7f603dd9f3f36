/* Indices out of bounds, which a software driver forgives and a GPU may not. The library's kernels
 * are rewritten, so that `name[index]` first compares the index with `name.length()` and notes the
 * place of a miss in a buffer of the layer's. A member of a struct is not checked. */
#include "support/strict/layer.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BINDING = 20 /* past all that the library and the tests use */, MAX_NESTING = 16 };

static const char checker[] =
    "layout(std430, binding = 20) buffer " STRICT_BOUNDS_BLOCK " { uint strict_miss; };\n"
    "uint strict_index(uint index, int size, uint place) {\n"
    "    if (index >= uint(size)) atomicMax(strict_miss, place);\n"
    "    return index;\n"
    "}\n";

typedef struct text {
    char *characters;
    size_t length, capacity;
} text;

static void append(text *to, const char *characters, size_t length) {
    to->characters = strict_grow(to->characters, &to->capacity, to->length + length + 1, 1);
    memcpy(to->characters + to->length, characters, length);
    to->length += length;
}

/* Sizes in declarations are made of numbers and names in capitals. */
static bool index_varies(const char *after_bracket) {
    for (strict_word w = strict_next_word(&after_bracket); w.length && *w.text != ']';
         w = strict_next_word(&after_bracket)) {
        if (islower((unsigned char)*w.text)) {
            return true;
        }
    }
    return false;
}

static void append_checked(text *to, const char *source) {
    strict_word open[MAX_NESTING]; /* for each open bracket, the array to check, if any */
    strict_word last = {"", 0}, before_last = last;
    size_t depth = 0;
    const char *copied = source;
    for (strict_word w = strict_next_word(&source); w.length; w = strict_next_word(&source)) {
        if (*w.text == ']' && depth > 0 && open[--depth].length) {
            char end[128];
            append(to, copied, (size_t)(w.text - copied));
            copied = w.text;
            (void)snprintf(end, sizeof end, "), %.*s.length(), %zuu)", (int)open[depth].length,
                           open[depth].text, to->length);
            append(to, end, strlen(end));
        } else if (*w.text == '[' && depth < MAX_NESTING) {
            const bool checked = isalpha((unsigned char)*last.text) && *before_last.text != '.' &&
                                 index_varies(source);
            open[depth++] = checked ? last : (strict_word){"", 0};
            if (checked) {
                append(to, copied, (size_t)(source - copied));
                copied = source;
                append(to, "strict_index(uint(", strlen("strict_index(uint("));
            }
        }
        before_last = last;
        last = w;
    }
    append(to, copied, strlen(copied));
}

/* A kernel's last piece is its body, and those before it hold only directives. */
static void GLAD_API_PTR shader_source(GLuint shader, GLsizei count, const GLchar *const *pieces,
                                       const GLint *lengths) {
    const strict_gl *strict = strict_current();
    GLint stage = 0;
    strict->gl.GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    if (strict->side != STRICT_LIBRARY || stage != GL_COMPUTE_SHADER) {
        strict->gl.ShaderSource(shader, count, pieces, lengths);
        return;
    }
    text source = {0};
    for (GLsizei i = 0; i + 1 < count; i++) {
        append(&source, pieces[i], lengths ? (size_t)lengths[i] : strlen(pieces[i]));
    }
    append(&source, checker, strlen(checker));
    append_checked(&source, pieces[count - 1]);
    strict->gl.ShaderSource(shader, 1, (const GLchar *[]){source.characters}, NULL);
    free(source.characters);
}

/* The library asks a program which blocks it has, and must not learn of the checker's. */
static GLuint hidden_block(const strict_gl *strict, GLuint program, GLenum interface) {
    return strict->side == STRICT_LIBRARY && interface == GL_SHADER_STORAGE_BLOCK
               ? strict->gl.GetProgramResourceIndex(program, interface, STRICT_BOUNDS_BLOCK)
               : GL_INVALID_INDEX;
}

static void GLAD_API_PTR get_interface(GLuint program, GLenum interface, GLenum name,
                                       GLint *value) {
    const strict_gl *strict = strict_current();
    strict->gl.GetProgramInterfaceiv(program, interface, name, value);
    *value -=
        name == GL_ACTIVE_RESOURCES && hidden_block(strict, program, interface) != GL_INVALID_INDEX;
}

static void GLAD_API_PTR get_resource_name(GLuint program, GLenum interface, GLuint index,
                                           GLsizei size, GLsizei *length, GLchar *name) {
    const strict_gl *strict = strict_current();
    index += index >= hidden_block(strict, program, interface);
    strict->gl.GetProgramResourceName(program, interface, index, size, length, name);
}

static void GLAD_API_PTR get_resource(GLuint program, GLenum interface, GLuint index, GLsizei count,
                                      const GLenum *names, GLsizei size, GLsizei *length,
                                      GLint *values) {
    const strict_gl *strict = strict_current();
    index += index >= hidden_block(strict, program, interface);
    strict->gl.GetProgramResourceiv(program, interface, index, count, names, size, length, values);
}

void strict_check_bounds(strict_gl *strict) {
    strict->gl.CreateBuffers(1, &strict->bounds_buffer);
    strict->gl.NamedBufferData(strict->bounds_buffer, sizeof(GLuint), &(GLuint){0},
                               GL_DYNAMIC_READ);
    strict->gl.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, BINDING, 1, &strict->bounds_buffer);
    strict->hooked.ShaderSource = shader_source;
    strict->hooked.GetProgramInterfaceiv = get_interface;
    strict->hooked.GetProgramResourceName = get_resource_name;
    strict->hooked.GetProgramResourceiv = get_resource;
}

void strict_look_for_misses(strict_gl *strict, GLuint program) {
    GLuint place = 0;
    if (strict->bounds_buffer) {
        strict->gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        strict->gl.GetNamedBufferSubData(strict->bounds_buffer, 0, sizeof place, &place);
    }
    if (place == 0) {
        return;
    }
    strict->gl.NamedBufferSubData(strict->bounds_buffer, 0, sizeof place, &(GLuint){0});
    char *source = strict_program_source(strict, program);
    source[place] = '\0';
    strict_fault(strict, STRICT_BOUNDS, "%s is out of bounds at: %s",
                 strict_object_of(strict, STRICT_PROGRAM, program)->label,
                 strrchr(source, '\n') + 1);
    free(source);
}

/* The functions that the library and the host are given in place of the driver's. A function that
 * is missing from the layer's `hooked` table does nothing, which is how a lost context behaves. */
#include "support/strict/layer.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators. */
#define VOID_THUNK(side, name, parameters, arguments)                                              \
    static void GLAD_API_PTR side##_##name parameters {                                            \
        const strict_table *hooked = &strict_enter(side, #name)->hooked;                           \
        if (hooked->name) {                                                                        \
            hooked->name arguments;                                                                \
        }                                                                                          \
    }
#define CALL_THUNK(side, result, name, parameters, arguments)                                      \
    static result GLAD_API_PTR side##_##name parameters {                                          \
        const strict_table *hooked = &strict_enter(side, #name)->hooked;                           \
        return hooked->name ? hooked->name arguments : 0;                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define GL_PROCEDURE(...) BOTH_SIDES(VOID_THUNK, __VA_ARGS__)
#define GL_FUNCTION(...) BOTH_SIDES(CALL_THUNK, __VA_ARGS__)
#define BOTH_SIDES(thunk, ...) thunk(STRICT_HOST, __VA_ARGS__) thunk(STRICT_LIBRARY, __VA_ARGS__)
#include "gl_calls.inc"
#undef GL_PROCEDURE
#undef GL_FUNCTION

typedef struct entry {
    const char *name;
    size_t offset; /* in a strict_table */
    strict_proc thunks[2];
} entry;

static const entry entries[] = {
#define GL_PROCEDURE(name, parameters, arguments)                                                  \
    {"gl" #name,                                                                                   \
     offsetof(strict_table, name),                                                                 \
     {(strict_proc)STRICT_HOST_##name, (strict_proc)STRICT_LIBRARY_##name}},
#define GL_FUNCTION(result, name, parameters, arguments) GL_PROCEDURE(name, parameters, arguments)
#include "gl_calls.inc"
};

enum { ENTRY_COUNT = sizeof entries / sizeof *entries };

void strict_load(strict_table *table, strict_proc (*get_proc)(const char *name)) {
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        const strict_proc proc = get_proc(entries[i].name);
        memcpy((char *)table + entries[i].offset, &proc, sizeof proc);
    }
}

static strict_proc find_thunk(const char *name, strict_side side) {
    for (size_t i = 0; i < ENTRY_COUNT; i++) {
        if (strcmp(entries[i].name, name) == 0) {
            return entries[i].thunks[side];
        }
    }
    return NULL;
}

strict_proc strict_library_proc(const char *name) {
    return find_thunk(name, STRICT_LIBRARY);
}

strict_proc strict_host_proc(const char *name) {
    return find_thunk(name, STRICT_HOST);
}

#include "harness/call_counter.h"

#include <string.h>

/* OpenGL's functions take no pointer of the caller's. */
static _Thread_local struct {
    wn_gl_proc (*get_proc)(const char *name);
    wn_gl_proc driver[CALL_FUNCTIONS]; /* NULL for one that is skipped */
    call_counts counts;
} counter;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators. */
#define GL_PROCEDURE(name, parameters, arguments)                                                  \
    static void GLAD_API_PTR counted_##name parameters {                                           \
        counter.counts.of[CALL_##name]++;                                                          \
        if (counter.driver[CALL_##name])                                                           \
            ((void(GLAD_API_PTR *) parameters)counter.driver[CALL_##name]) arguments;              \
    }
#define GL_FUNCTION(result, name, parameters, arguments)                                           \
    static result GLAD_API_PTR counted_##name parameters {                                         \
        counter.counts.of[CALL_##name]++;                                                          \
        return ((result(GLAD_API_PTR *) parameters)counter.driver[CALL_##name])arguments;          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#include "gl_calls.inc"
#undef GL_PROCEDURE
#undef GL_FUNCTION

static const struct {
    const char *name;
    wn_gl_proc counted;
} functions[CALL_FUNCTIONS] = {
#define GL_PROCEDURE(name, parameters, arguments) {"gl" #name, (wn_gl_proc)counted_##name},
#define GL_FUNCTION(result, name, parameters, arguments) {"gl" #name, (wn_gl_proc)counted_##name},
#include "gl_calls.inc"
};

static bool starts_with_one_of(const char *name, const char *const *prefixes) {
    for (; *prefixes; prefixes++) {
        if (strncmp(name, *prefixes, strlen(*prefixes)) == 0)
            return true;
    }
    return false;
}

void call_counter_start(wn_gl_proc (*get_proc)(const char *name), bool skip_draws) {
    static const char *const draws[] = {"glDrawArrays", "glDrawElements", "glMultiDraw", NULL};
    counter.get_proc = get_proc;
    for (size_t i = 0; i < CALL_FUNCTIONS; i++) {
        bool skipped = skip_draws && starts_with_one_of(functions[i].name, draws);
        counter.driver[i] = skipped ? NULL : get_proc(functions[i].name);
    }
    gladLoadGL(call_counter_get_proc);
    counter.counts = (call_counts){0};
}

void call_counter_stop(void) {
    gladLoadGL(counter.get_proc);
}

wn_gl_proc call_counter_get_proc(const char *name) {
    for (size_t i = 0; i < CALL_FUNCTIONS; i++) {
        if (strcmp(functions[i].name, name) == 0)
            return counter.get_proc(name) ? functions[i].counted : NULL;
    }
    return NULL;
}

void call_counter_take(call_counts *counts) {
    *counts = counter.counts;
    counter.counts = (call_counts){0};
}

const char *call_name(size_t function) {
    return functions[function].name;
}

uint32_t call_total(const call_counts *counts, const char *const *prefixes) {
    uint32_t total = 0;
    for (size_t i = 0; i < CALL_FUNCTIONS; i++)
        total += starts_with_one_of(functions[i].name, prefixes) ? counts->of[i] : 0;
    return total;
}

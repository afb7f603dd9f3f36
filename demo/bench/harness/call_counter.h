/* Counts this thread's OpenGL calls, by function, on their way to the driver. */
#ifndef BENCH_CALL_COUNTER_H
#define BENCH_CALL_COUNTER_H

#include <glad/gl.h>
#include <winnow/context.h>

enum {
#define GL_PROCEDURE(name, parameters, arguments) CALL_##name,
#define GL_FUNCTION(result, name, parameters, arguments) CALL_##name,
#include "gl_calls.inc"
#undef GL_PROCEDURE
#undef GL_FUNCTION
    CALL_FUNCTIONS
};

typedef struct call_counts {
    uint32_t of[CALL_FUNCTIONS];
} call_counts;

/* Between these two, the program's own calls through glad are counted too. With `skip_draws`,
 * draws are counted and not passed on. */
void call_counter_start(wn_gl_proc (*get_proc)(const char *name), bool skip_draws);
void call_counter_stop(void);

/* For wn_context_desc. Destroy that context before the counter stops. */
wn_gl_proc call_counter_get_proc(const char *name);
/* The calls since the last time. */
void call_counter_take(call_counts *counts);

const char *call_name(size_t function);
/* Calls of the functions whose names start with one of `prefixes`, a list that ends with NULL. */
uint32_t call_total(const call_counts *counts, const char *const *prefixes);

#endif

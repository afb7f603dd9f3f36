/* The programs' own shaders. */
#ifndef DEMO_PROGRAM_H
#define DEMO_PROGRAM_H

#include <stdint.h>

#include "common/error.h"

/* `preamble` goes after the #version line of the kernel or the vertex shader, and may be NULL. The
 * caller deletes `*program`, also after a failure. */
bool demo_link_program(const char *preamble, const char *vertex, const char *fragment,
                       uint32_t *program, demo_error *error);
bool demo_link_kernel(const char *preamble, const char *source, uint32_t *program,
                      demo_error *error);

#endif

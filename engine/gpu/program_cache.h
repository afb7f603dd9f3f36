/* The one cache of programs, kernels and drawing programs alike, kept for the context's life. */
#ifndef WN_GPU_PROGRAM_CACHE_H
#define WN_GPU_PROGRAM_CACHE_H

#include "gpu/program.h"

wn_result wn_programs_create(wn_context *context);
void wn_programs_destroy(wn_context *context);

/* Builds it at its first use. The key is the addresses of the shaders and of the inserts' texts,
 * which must last as long as the context, and the switches that the shaders test. `*program` stands
 * until the next is built; `program` may be NULL, to build ahead. */
WN_INTERNAL wn_result wn_program_get(wn_context *context, const wn_program_desc *desc,
                                     const wn_program **program);

#endif

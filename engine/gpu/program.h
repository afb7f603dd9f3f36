/* Building programs, and the one cache that keeps them for the context's life. */
#ifndef WN_GPU_PROGRAM_H
#define WN_GPU_PROGRAM_H

#include "gpu/driver.h"
#include "gpu/shader.h"

/* A compute stage alone, or the other two. Each stage gets a #define for the switches of `variant`
 * that it tests. A compute stage also gets WN_MAX_GROUPS and, where the driver has them,
 * WN_SUBGROUPS with the extensions enabled. */
typedef struct wn_program_desc {
    wn_stage_source compute, vertex, fragment;
    wn_variant variant;
} wn_program_desc;

enum { WN_MAX_PROGRAM_BLOCKS = 8, WN_BLOCK_NAME_SIZE = 28 };

typedef struct wn_block {
    char name[WN_BLOCK_NAME_SIZE];
    uint32_t binding;
} wn_block;

typedef struct wn_program {
    GLuint name;
    const char *label;
    /* What a compute stage must have bound. */
    uint32_t uniform_bindings; /* a bit for each */
    uint32_t block_count;
    wn_block blocks[WN_MAX_PROGRAM_BLOCKS];
} wn_program;

/* From the cache, which builds it at its first use. The key is the addresses of the shaders and of
 * the inserts' texts, which must last as long as the context, and the switches that they test.
 * `*program` stands until the next is built; `program` may be NULL, to build ahead. */
WN_INTERNAL wn_result wn_program_get(wn_context *context, const wn_program_desc *desc,
                                     const wn_program **program);

/* Outside the cache, for a program with the host's text in it. Destroying accepts all zero. */
WN_INTERNAL wn_result wn_program_create(wn_context *context, const wn_program_desc *desc,
                                        wn_program *program);
WN_INTERNAL void wn_program_destroy(wn_context *context, wn_program *program);

wn_result wn_programs_create(wn_context *context);
/* So that the first uses of programs in one call, however many, need none of the host's memory. */
WN_INTERNAL wn_result wn_programs_make_room(wn_context *context);
void wn_programs_destroy(wn_context *context);

#endif

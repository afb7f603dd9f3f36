/* Building a program, from its source or its binary, and learning which blocks it has. */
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

static inline wn_variant wn_tested_switches(const wn_program_desc *desc) {
    return desc->compute.shader ? desc->compute.shader->switches
                                : desc->vertex.shader->switches | desc->fragment.shader->switches;
}

enum { WN_MAX_PROGRAM_BLOCKS = 8, WN_BLOCK_NAME_SIZE = 28 };

typedef struct wn_block {
    char name[WN_BLOCK_NAME_SIZE];
    uint32_t binding;
} wn_block;

typedef struct wn_program {
    GLuint name;
    const char *label;
    /* What a launch must bind: the blocks of a compute stage, but for the host's own. */
    uint32_t uniform_bindings; /* a bit for each */
    uint32_t block_count;
    wn_block blocks[WN_MAX_PROGRAM_BLOCKS];
} wn_program;

/* Programs come from the cache, unless they have the host's text in them. Destroying accepts all
 * zero. */
WN_INTERNAL wn_result wn_program_create(wn_context *context, const wn_program_desc *desc,
                                        wn_program *program);
WN_INTERNAL void wn_program_destroy(wn_context *context, wn_program *program);

#endif

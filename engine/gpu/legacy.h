/* Launches that bind by position, until their last user names its buffers. */
#ifndef WN_GPU_LEGACY_H
#define WN_GPU_LEGACY_H

#include "base/heap.h"
#include "gpu/bindings.h"
#include "gpu/kernel.h"

/* `static const wn_legacy_kernel count = {"view/count", view_count_comp, "HISTORY FADE"};`
 * Bit i of a variant defines the i-th word of `switches`. Every kernel also gets WN_MAX_GROUPS and,
 * where the driver has them, WN_SUBGROUPS with the extensions enabled. */
typedef struct wn_legacy_kernel {
    const char *name;
    const char *source; /* starts with its #version line */
    const char *switches;
} wn_legacy_kernel;

typedef struct wn_legacy_program {
    const wn_legacy_kernel *kernel;
    uint32_t variant;
    GLuint name;
} wn_legacy_program;

typedef struct wn_legacy_programs {
    size_t count;
    wn_legacy_program items[1024];
} wn_legacy_programs;

/* `program` may be NULL, to compile ahead of a change that must not fail half-way. */
WN_INTERNAL wn_result wn_legacy_kernel_program(wn_context *context, const wn_legacy_kernel *kernel,
                                               uint32_t variant, GLuint *program);
void wn_legacy_destroy(wn_context *context);

enum { WN_MAX_SHADER_INSERTS = 4 };

typedef struct wn_shader_source {
    GLenum stage;
    const char *source;                         /* starts with its #version line */
    const char *inserts[WN_MAX_SHADER_INSERTS]; /* put after that line; NULL for none */
} wn_shader_source;

/* The caller deletes the program. A failure's message holds the driver's log. */
WN_INTERNAL wn_result wn_program_build(wn_context *context, const char *label,
                                       const wn_shader_source *shaders, size_t count,
                                       GLuint *program);

/* Appends a "#define" line to `text` for each word of `switches` whose bit is set in `variant`. */
WN_INTERNAL void wn_define_switches(char *text, size_t size, const char *switches,
                                    uint32_t variant);

typedef struct wn_legacy_launch {
    const wn_legacy_kernel *kernel;
    uint32_t variant;
    wn_range buffers[WN_KERNEL_BINDINGS]; /* by binding */
    const void *params;                   /* the std140 uniform block at binding 0 */
    size_t params_size;
    /* One of these. Many groups are folded into rows, so the kernel takes its place from
     * group_index() in gpu/dispatch.glsl, and must allow for groups past the last. */
    size_t groups;
    wn_range indirect; /* three uint32 at its offset, as dispatch_for() makes them */
    /* It shares no written memory with the launch just before, so no barrier comes between. */
    bool independent;
} wn_legacy_launch;

WN_INTERNAL wn_result wn_legacy_run(wn_context *context, const wn_legacy_launch *launch);

#endif

/* Running a kernel: its buffers, its parameters and the barrier before it, in one statement. */
#ifndef WN_GPU_KERNEL_H
#define WN_GPU_KERNEL_H

#include "gpu/buffer.h"
#include "gpu/program.h"

/* `static const wn_kernel count_kernel = WN_KERNEL(view_count_comp);` */
typedef wn_shader wn_kernel;
#define WN_KERNEL(symbol) WN_SHADER(symbol)

enum { WN_LAUNCH_BUFFERS = 12, WN_LAUNCH_UNIFORMS = 2 };

typedef struct wn_named_range {
    const char *name; /* of a storage block */
    wn_range range;
} wn_named_range;

typedef struct wn_launch {
    const wn_kernel *kernel;
    wn_variant variant;        /* switches that the kernel does not test are ignored */
    const wn_program *program; /* from wn_program_create, in place of those two */
    /* In any order, gaps allowed. Each block that the variant declares must be among them, and not
     * empty; the others are ignored. */
    wn_named_range buffers[WN_LAUNCH_BUFFERS];
    const void *params; /* the std140 uniform block at binding 0 */
    size_t params_size;
    wn_range uniforms[WN_LAUNCH_UNIFORMS]; /* those at bindings 1 and 2 */
    /* One of these. Many groups are folded into rows, so the kernel takes its place from
     * group_index() in gpu/dispatch.glsl, and must allow for groups past the last. */
    size_t groups;
    wn_range indirect; /* three uint32 at its offset, as dispatch_for() makes them */
    bool independent;  /* no barrier comes before it: the caller has issued the one that it needs */
} wn_launch;

/* `&(wn_launch){.kernel = &count_kernel, WN_PARAMS(params), ...}` */
#define WN_PARAMS(value) .params = &(value), .params_size = sizeof(value)

/* No groups is no work. */
WN_INTERNAL wn_result wn_run(wn_context *context, const wn_launch *launch);

/* Compiles a variant ahead of its first launch, as before a change that must not fail half-way. */
WN_INTERNAL wn_result wn_kernel_compile(wn_context *context, const wn_kernel *kernel,
                                        wn_variant variant);
wn_result wn_kernels_compile(wn_context *context, const wn_kernel *const *kernels, size_t count,
                             wn_variant variant);

/* Groups of 64 for a kernel that strides over at most `items` with FOR_EACH. */
WN_INTERNAL size_t wn_striding_groups(const wn_context *context, size_t items);

#endif

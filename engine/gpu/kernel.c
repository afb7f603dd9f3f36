#include "gpu/kernel.h"

#include "gpu/bindings.h"
#include "gpu/program_cache.h"
#include "gpu/state.h"
#include "gpu/sync.h"
#include "gpu/upload_ring.h"

#include <string.h>

static wn_result get_program(wn_context *context, const wn_kernel *kernel, wn_variant variant,
                             const wn_program **program) {
    const wn_program_desc desc = {.compute = {.shader = kernel}, .variant = variant};
    return wn_program_get(context, &desc, program);
}

wn_result wn_kernel_compile(wn_context *context, const wn_kernel *kernel, wn_variant variant) {
    return get_program(context, kernel, variant, NULL);
}

wn_result wn_kernels_compile(wn_context *context, const wn_kernel *const *kernels, size_t count,
                             wn_variant variant) {
    for (size_t i = 0; i < count; i++) {
        WN_TRY(wn_kernel_compile(context, kernels[i], variant));
    }
    return WN_OK;
}

size_t wn_striding_groups(const wn_context *context, size_t items) {
    enum { ENOUGH_TO_FILL_A_GPU = 1024 };
    const size_t groups = wn_divide_up(items, 64);
    const size_t most = WN_MIN(context->limits.groups, ENOUGH_TO_FILL_A_GPU);
    return WN_MIN(groups, most);
}

static wn_range range_named(const wn_launch *launch, const char *name) {
    for (size_t i = 0; i < WN_LAUNCH_BUFFERS; i++) {
        const wn_named_range *buffer = &launch->buffers[i];
        if (buffer->name && strcmp(buffer->name, name) == 0) {
            return buffer->range;
        }
    }
    return (wn_range){0};
}

/* Puts the launch's ranges in the order of the program's bindings. */
static wn_result match_blocks(const wn_program *program, const wn_launch *launch,
                              wn_range storage[WN_KERNEL_BINDINGS]) {
    for (uint32_t i = 0; i < program->block_count; i++) {
        const wn_block *block = &program->blocks[i];
        const wn_range range = range_named(launch, block->name);
        WN_CHECK(range.buffer && range.size > 0, "%s is launched without a buffer for %s",
                 program->label, block->name);
        storage[block->binding] = range;
    }
    for (uint32_t i = 0; i <= WN_LAUNCH_UNIFORMS; i++) {
        const bool given = i == 0 ? launch->params != NULL : launch->uniforms[i - 1].buffer != 0;
        WN_CHECK(given || !(program->uniform_bindings >> i & 1),
                 "%s is launched without its uniform block at binding %u", program->label, i);
    }
    return WN_OK;
}

static wn_result bind(wn_context *context, const wn_program *program, const wn_launch *launch) {
    wn_range storage[WN_KERNEL_BINDINGS] = {{0}};
    WN_TRY(match_blocks(program, launch, storage));
    wn_range uniforms[1 + WN_LAUNCH_UNIFORMS] = {{0}};
    if (program->uniform_bindings & 1) {
        WN_TRY(wn_ring_push_params(context, launch->params, launch->params_size, &uniforms[0]));
    }
    for (uint32_t i = 1; i <= WN_LAUNCH_UNIFORMS; i++) {
        if (program->uniform_bindings >> i & 1) {
            uniforms[i] = launch->uniforms[i - 1];
        }
    }
    wn_bind_uniform_ranges(context, 0, uniforms, WN_COUNT_OF(uniforms));
    wn_bind_program(context, program->name);
    wn_bind_storage(context, 0, storage, WN_KERNEL_BINDINGS);
    return WN_OK;
}

wn_result wn_run(wn_context *context, const wn_launch *launch) {
    const bool indirect = launch->indirect.buffer != 0;
    if (!indirect && launch->groups == 0) {
        return WN_OK;
    }
    const wn_program *program = launch->program;
    if (!program) {
        WN_TRY(get_program(context, launch->kernel, launch->variant, &program));
    }
    const size_t rows = wn_divide_up(launch->groups, context->limits.groups);
    if (rows > context->limits.groups) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s needs %zu workgroups, more than the driver launches",
                       program->label, launch->groups);
    }
    WN_TRY(bind(context, program, launch));
    if (!launch->independent) {
        wn_barrier(context,
                   GL_SHADER_STORAGE_BARRIER_BIT | (indirect ? GL_COMMAND_BARRIER_BIT : 0));
    }
    if (indirect) {
        wn_bind_buffer(context, GL_DISPATCH_INDIRECT_BUFFER, launch->indirect.buffer);
        context->gl.DispatchComputeIndirect((GLintptr)launch->indirect.offset);
    } else {
        context->gl.DispatchCompute((GLuint)wn_divide_up(launch->groups, rows), (GLuint)rows, 1);
    }
    wn_shaders_ran(context);
    context->unpublished = true;
    context->stats.dispatches++;
    return WN_OK;
}

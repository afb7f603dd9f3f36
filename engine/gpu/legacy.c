#include "gpu/legacy.h"

#include "gpu/state.h"
#include "gpu/sync.h"
#include "gpu/upload_ring.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 800, PRELUDE_SIZE = 1024, LABEL_SIZE = 96 };

static const char subgroup_prelude[] = "#extension GL_KHR_shader_subgroup_basic : require\n"
                                       "#extension GL_KHR_shader_subgroup_vote : require\n"
                                       "#extension GL_KHR_shader_subgroup_ballot : require\n"
                                       "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                                       "#define WN_SUBGROUPS 1\n";

static void set_source(const GladGLContext *gl, GLuint shader, const wn_shader_source *source) {
    const size_t version_length = strcspn(source->source, "\n") + 1;
    const char *pieces[WN_MAX_SHADER_INSERTS + 2] = {source->source};
    GLint lengths[WN_MAX_SHADER_INSERTS + 2] = {(GLint)version_length};
    GLsizei count = 1;
    for (size_t i = 0; i <= WN_MAX_SHADER_INSERTS; i++) {
        const char *piece =
            i < WN_MAX_SHADER_INSERTS ? source->inserts[i] : source->source + version_length;
        if (piece) {
            pieces[count] = piece;
            lengths[count++] = (GLint)strlen(piece);
        }
    }
    gl->ShaderSource(shader, count, pieces, lengths);
}

static wn_result attach(wn_context *context, GLuint program, const char *label,
                        const wn_shader_source *source) {
    const GladGLContext *gl = &context->gl;
    const GLuint shader = gl->CreateShader(source->stage);
    if (!shader) {
        return wn_refused(context, label);
    }
    gl->ObjectLabel(GL_SHADER, shader, -1, label);
    set_source(gl, shader, source);
    gl->CompileShader(shader);

    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    }
    gl->DeleteShader(shader); /* it lives on while attached */
    return compiled ? WN_OK : WN_FAIL(WN_ERROR_DEVICE, "%s did not compile: %s", label, log);
}

static wn_result compile_and_link(wn_context *context, GLuint program, const char *label,
                                  const wn_shader_source *shaders, size_t count) {
    const GladGLContext *gl = &context->gl;
    gl->ObjectLabel(GL_PROGRAM, program, -1, label);
    for (size_t i = 0; i < count; i++) {
        WN_TRY(attach(context, program, label, &shaders[i]));
    }
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return WN_FAIL(WN_ERROR_DEVICE, "%s did not link: %s", label, log);
    }
    return WN_OK;
}

wn_result wn_program_build(wn_context *context, const char *label, const wn_shader_source *shaders,
                           size_t count, GLuint *program) {
    const GLuint name = context->gl.CreateProgram();
    if (!name) {
        return wn_refused(context, label);
    }
    const wn_result result = compile_and_link(context, name, label, shaders, count);
    if (result == WN_OK) {
        *program = name;
        context->stats.programs_compiled++;
    } else {
        context->gl.DeleteProgram(name);
    }
    return result;
}

void wn_define_switches(char *text, size_t size, const char *switches, uint32_t variant) {
    for (const char *word = switches; variant && *word; variant >>= 1) {
        const size_t length = strcspn(word, " ");
        if (variant & 1) {
            const size_t used = strlen(text);
            (void)snprintf(text + used, size - used, "#define %.*s 1\n", (int)length, word);
        }
        word += length + (word[length] == ' ');
    }
}

static wn_result compile_kernel(wn_context *context, const wn_legacy_kernel *kernel,
                                uint32_t variant) {
    wn_legacy_programs *programs = context->legacy;
    WN_CHECK(programs->count < 1024, "too many kernels");

    char label[LABEL_SIZE], defines[PRELUDE_SIZE];
    (void)snprintf(label, sizeof label, "winnow %s", kernel->name);
    (void)snprintf(defines, sizeof defines, "#define WN_MAX_GROUPS %uu\n", context->limits.groups);
    wn_define_switches(defines, sizeof defines, kernel->switches, variant);
    const wn_shader_source shader = {
        GL_COMPUTE_SHADER,
        kernel->source,
        {context->limits.subgroups ? subgroup_prelude : NULL, defines},
    };
    wn_legacy_program cached = {kernel, variant, 0};
    WN_TRY(wn_program_build(context, label, &shader, 1, &cached.name));
    programs->items[programs->count++] = cached;
    return WN_OK;
}

wn_result wn_legacy_kernel_program(wn_context *context, const wn_legacy_kernel *kernel,
                                   uint32_t variant, GLuint *program) {
    const wn_legacy_programs *programs = context->legacy;
    size_t i = 0;
    while (i < programs->count &&
           (programs->items[i].kernel != kernel || programs->items[i].variant != variant)) {
        i++;
    }
    if (i == programs->count) {
        WN_TRY(compile_kernel(context, kernel, variant));
    }
    if (program) {
        *program = programs->items[i].name;
    }
    return WN_OK;
}

void wn_legacy_destroy(wn_context *context) {
    for (size_t i = 0; context->legacy && i < context->legacy->count; i++) {
        context->gl.DeleteProgram(context->legacy->items[i].name);
    }
    wn_free(&context->heap, context->legacy, sizeof(wn_legacy_programs));
}

static wn_result bind(wn_context *context, const wn_legacy_launch *launch) {
    GLuint program = 0;
    WN_TRY(wn_legacy_kernel_program(context, launch->kernel, launch->variant, &program));
    if (launch->params) {
        wn_range params;
        WN_TRY(wn_ring_push_params(context, launch->params, launch->params_size, &params));
        wn_bind_uniforms(context, 0, params);
    }
    wn_bind_program(context, program);
    wn_bind_storage(context, 0, launch->buffers, WN_KERNEL_BINDINGS);
    return WN_OK;
}

wn_result wn_legacy_run(wn_context *context, const wn_legacy_launch *launch) {
    const bool indirect = launch->indirect.buffer != 0;
    if (!indirect && launch->groups == 0) {
        return WN_OK;
    }
    const size_t rows = wn_divide_up(launch->groups, context->limits.groups);
    if (rows > context->limits.groups) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s needs %zu workgroups, more than the driver launches",
                       launch->kernel->name, launch->groups);
    }
    WN_TRY(bind(context, launch));
    if (!launch->independent || !context->unpublished) {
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

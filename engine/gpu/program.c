#include "gpu/program.h"

#include "gpu/shader_log.h"
#include "gpu/state.h"
#include "gpu/sync.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 800, PRELUDE_SIZE = 2048, LABEL_SIZE = 96, LINE_SIZE = 24 };
enum { MAX_PIECES = 4 + 2 * WN_MAX_INSERTS };

typedef struct cached_program {
    wn_program_desc key;
    wn_program program;
} cached_program;

typedef struct wn_programs {
    WN_ARRAY(cached_program) cached;
} wn_programs;

static const struct {
    const char *name;
    wn_variant needs, excludes;
} switches[] = {
#define SWITCH_ROW(name, needs, excludes, effect) {#name, needs, excludes},
    WN_SWITCHES(SWITCH_ROW)
#undef SWITCH_ROW
};

static const char subgroup_prelude[] = "#extension GL_KHR_shader_subgroup_basic : require\n"
                                       "#extension GL_KHR_shader_subgroup_vote : require\n"
                                       "#extension GL_KHR_shader_subgroup_ballot : require\n"
                                       "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                                       "#define WN_SUBGROUPS 1\n";

static wn_variant tested_by(const wn_program_desc *desc) {
    return desc->compute.shader ? desc->compute.shader->switches
                                : desc->vertex.shader->switches | desc->fragment.shader->switches;
}

static const char *label_of(const wn_program_desc *desc) {
    return (desc->compute.shader ? desc->compute.shader : desc->fragment.shader)->name;
}

static wn_result check_variant(const wn_program_desc *desc) {
    const wn_variant tested = tested_by(desc), variant = desc->variant & tested;
    for (size_t i = 0; i < WN_COUNT_OF(switches); i++) {
        const wn_variant wrong =
            (switches[i].needs & tested & ~variant) | (switches[i].excludes & variant);
        WN_CHECK(!(variant >> i & 1) || !wrong,
                 "%s: the switch %s lacks one that it needs, or has one that it excludes",
                 label_of(desc), switches[i].name);
    }
    return WN_OK;
}

static void write_prelude(const wn_context *context, GLenum stage, const wn_shader *shader,
                          wn_variant variant, char text[PRELUDE_SIZE]) {
    text[0] = '\0';
    if (stage == GL_COMPUTE_SHADER) {
        const bool subgroups = shader->tests_subgroups && context->limits.subgroups;
        (void)snprintf(text, PRELUDE_SIZE, "%s#define WN_MAX_GROUPS %uu\n",
                       subgroups ? subgroup_prelude : "", context->limits.groups);
    }
    for (size_t i = 0; i < WN_COUNT_OF(switches); i++) {
        if (variant >> i & 1) {
            const size_t used = strlen(text);
            (void)snprintf(text + used, PRELUDE_SIZE - used, "#define %s 1\n", switches[i].name);
        }
    }
}

static void set_source(wn_context *context, GLuint shader, GLenum stage,
                       const wn_stage_source *source, wn_variant variant) {
    char prelude[PRELUDE_SIZE], lines[WN_MAX_INSERTS][LINE_SIZE];
    write_prelude(context, stage, source->shader, variant & source->shader->switches, prelude);
    const char *text = source->shader->text, *pieces[MAX_PIECES] = {text, prelude};
    GLint lengths[MAX_PIECES] = {(GLint)strcspn(text, "\n") + 1};
    GLsizei count = 2;
    for (int i = 0; i < WN_MAX_INSERTS; i++) {
        if (source->inserts[i].text) {
            (void)snprintf(lines[i], LINE_SIZE, "\n#line %d\n", (i + 1) * WN_LINES_PER_INSERT + 1);
            pieces[count++] = lines[i];
            pieces[count++] = source->inserts[i].text;
        }
    }
    pieces[count++] = "\n#line 2\n";
    pieces[count++] = text + lengths[0];
    for (GLsizei i = 1; i < count; i++) {
        lengths[i] = (GLint)strlen(pieces[i]);
    }
    context->gl.ShaderSource(shader, count, pieces, lengths);
}

static void set_label(const GladGLContext *gl, GLenum kind, GLuint object, const char *name) {
    char label[LABEL_SIZE];
    (void)snprintf(label, sizeof label, "winnow %s", name);
    gl->ObjectLabel(kind, object, -1, label);
}

static wn_result attach(wn_context *context, GLuint program, GLenum stage,
                        const wn_stage_source *source, wn_variant variant) {
    if (!source->shader) {
        return WN_OK;
    }
    const GladGLContext *gl = &context->gl;
    const char *name = source->shader->name;
    const GLuint shader = gl->CreateShader(stage);
    if (!shader) {
        return wn_refused(context, name);
    }
    set_label(gl, GL_SHADER, shader, name);
    set_source(context, shader, stage, source, variant);
    gl->CompileShader(shader);

    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "", translated[LOG_SIZE];
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    }
    gl->DeleteShader(shader); /* it lives on while attached */
    wn_translate_log(source, log, translated, sizeof translated);
    return compiled ? WN_OK : WN_FAIL(WN_ERROR_DEVICE, "%s did not compile: %s", name, translated);
}

static wn_result compile_and_link(wn_context *context, const wn_program_desc *desc,
                                  GLuint program) {
    const GladGLContext *gl = &context->gl;
    WN_TRY(attach(context, program, GL_COMPUTE_SHADER, &desc->compute, desc->variant));
    WN_TRY(attach(context, program, GL_VERTEX_SHADER, &desc->vertex, desc->variant));
    WN_TRY(attach(context, program, GL_FRAGMENT_SHADER, &desc->fragment, desc->variant));
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return WN_FAIL(WN_ERROR_DEVICE, "%s did not link: %s", label_of(desc), log);
    }
    context->stats.programs_compiled++;
    return WN_OK;
}

static GLuint count_of(const GladGLContext *gl, GLuint program, GLenum interface) {
    GLint count = 0;
    gl->GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static uint32_t binding_of(const GladGLContext *gl, GLuint program, GLenum interface,
                           GLuint index) {
    GLint binding = 0;
    gl->GetProgramResourceiv(program, interface, index, 1, &(GLenum){GL_BUFFER_BINDING}, 1, NULL,
                             &binding);
    return (uint32_t)binding;
}

static wn_result list_blocks(const GladGLContext *gl, wn_program *program) {
    const GLuint name = program->name, uniform_count = count_of(gl, name, GL_UNIFORM_BLOCK);
    for (GLuint i = 0; i < uniform_count; i++) {
        const uint32_t binding = binding_of(gl, name, GL_UNIFORM_BLOCK, i);
        program->uniform_bindings |= binding < 32 ? 1u << binding : 0;
    }
    program->block_count = count_of(gl, name, GL_SHADER_STORAGE_BLOCK);
    if (program->block_count > WN_MAX_PROGRAM_BLOCKS) {
        return WN_FAIL(WN_ERROR_LIMIT, "%s has %u storage blocks, and a kernel may have %d",
                       program->label, program->block_count, WN_MAX_PROGRAM_BLOCKS);
    }
    for (GLuint i = 0; i < program->block_count; i++) {
        wn_block *block = &program->blocks[i];
        gl->GetProgramResourceName(name, GL_SHADER_STORAGE_BLOCK, i, sizeof block->name, NULL,
                                   block->name);
        block->binding = binding_of(gl, name, GL_SHADER_STORAGE_BLOCK, i);
        if (block->binding >= WN_MAX_PROGRAM_BLOCKS) {
            return WN_FAIL(WN_ERROR_LIMIT, "%s has %s at binding %u, and a kernel's end at %d",
                           program->label, block->name, block->binding, WN_MAX_PROGRAM_BLOCKS - 1);
        }
    }
    return WN_OK;
}

static wn_result build(wn_context *context, const wn_program_desc *desc, wn_program *program) {
    set_label(&context->gl, GL_PROGRAM, program->name, program->label);
    WN_TRY(compile_and_link(context, desc, program->name));
    return desc->compute.shader ? list_blocks(&context->gl, program) : WN_OK;
}

static wn_result create(wn_context *context, const wn_program_desc *desc, wn_program *program) {
    *program = (wn_program){.name = context->gl.CreateProgram(), .label = label_of(desc)};
    if (!program->name) {
        return wn_refused(context, program->label);
    }
    const wn_result result = build(context, desc, program);
    if (result != WN_OK) {
        wn_program_destroy(context, program);
    }
    return result;
}

/* A driver may offer subgroups that its compiler cannot handle. If a kernel builds without them,
 * they stay off. */
wn_result wn_program_create(wn_context *context, const wn_program_desc *desc, wn_program *program) {
    WN_TRY(check_variant(desc));
    wn_result result = create(context, desc, program);
    const wn_shader *kernel = desc->compute.shader;
    if (result == WN_ERROR_DEVICE && kernel && kernel->tests_subgroups &&
        context->limits.subgroups) {
        context->limits.subgroups = false;
        result = create(context, desc, program);
        context->limits.subgroups = result != WN_OK;
    }
    return result;
}

void wn_program_destroy(wn_context *context, wn_program *program) {
    if (program->name) {
        context->gl.DeleteProgram(program->name);
    }
    *program = (wn_program){0};
}

static bool same_source(const wn_stage_source *a, const wn_stage_source *b) {
    bool same = a->shader == b->shader;
    for (size_t i = 0; same && i < WN_MAX_INSERTS; i++) {
        same = a->inserts[i].text == b->inserts[i].text;
    }
    return same;
}

static bool same_key(const wn_program_desc *a, const wn_program_desc *b) {
    return same_source(&a->compute, &b->compute) && a->variant == b->variant &&
           same_source(&a->vertex, &b->vertex) && same_source(&a->fragment, &b->fragment);
}

wn_result wn_program_get(wn_context *context, const wn_program_desc *desc,
                         const wn_program **program) {
    wn_programs *programs = context->programs;
    wn_program_desc key = *desc;
    key.variant &= tested_by(desc);
    size_t i = 0;
    while (i < programs->cached.count && !same_key(&programs->cached.items[i].key, &key)) {
        i++;
    }
    if (i == programs->cached.count) {
        WN_TRY(WN_ARRAY_RESERVE(&context->heap, programs->cached, i + 1));
        WN_TRY(wn_program_create(context, &key, &programs->cached.items[i].program));
        programs->cached.items[programs->cached.count++].key = key;
    }
    if (program) {
        *program = &programs->cached.items[i].program;
    }
    return WN_OK;
}

wn_result wn_programs_make_room(wn_context *context) {
    enum { MOST_PROGRAMS_IN_A_CALL = 32 };
    wn_programs *programs = context->programs;
    return WN_ARRAY_RESERVE(&context->heap, programs->cached,
                            programs->cached.count + MOST_PROGRAMS_IN_A_CALL);
}

wn_result wn_programs_create(wn_context *context) {
    context->programs = wn_allocate(&context->heap, sizeof(wn_programs));
    return context->programs ? WN_OK : WN_ERROR_MEMORY;
}

void wn_programs_destroy(wn_context *context) {
    wn_programs *programs = context->programs;
    if (!programs) {
        return;
    }
    for (size_t i = 0; i < programs->cached.count; i++) {
        wn_program_destroy(context, &programs->cached.items[i].program);
    }
    WN_ARRAY_FREE(&context->heap, programs->cached);
    wn_free(&context->heap, programs, sizeof *programs);
}

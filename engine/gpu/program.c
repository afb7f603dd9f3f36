#include "gpu/program.h"

#include "gpu/binaries.h"
#include "gpu/binary_file.h"
#include "gpu/shader_log.h"
#include "gpu/shader_source.h"
#include "gpu/state.h"
#include "gpu/sync.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 800, LABEL_SIZE = 96, MAX_STAGES = 2 };

typedef struct stage_text {
    GLenum stage;
    const wn_stage_source *source;
    wn_pieces pieces;
} stage_text;

typedef struct program_text {
    size_t count;
    stage_text stages[MAX_STAGES];
} program_text;

static const char *label_of(const wn_program_desc *desc) {
    return (desc->compute.shader ? desc->compute.shader : desc->fragment.shader)->name;
}

static void add_stage(const wn_limits *limits, GLenum stage, const wn_stage_source *source,
                      wn_variant variant, program_text *text) {
    stage_text *added = &text->stages[text->count++];
    added->stage = stage;
    added->source = source;
    wn_assemble(limits, stage, source, variant, &added->pieces);
}

static void assemble(const wn_limits *limits, const wn_program_desc *desc, program_text *text) {
    text->count = 0;
    if (desc->compute.shader) {
        add_stage(limits, GL_COMPUTE_SHADER, &desc->compute, desc->variant, text);
    } else {
        add_stage(limits, GL_VERTEX_SHADER, &desc->vertex, desc->variant, text);
        add_stage(limits, GL_FRAGMENT_SHADER, &desc->fragment, desc->variant, text);
    }
}

/* What tells one variant from another leaves out the text that a new version of Winnow changes. */
static uint64_t hash_of_variant(uint64_t hash, const stage_text *stage) {
    const wn_stage_source *source = stage->source;
    hash = wn_hash(hash, source->shader->name, strlen(source->shader->name));
    hash = wn_hash(hash, stage->pieces.prelude, strlen(stage->pieces.prelude));
    hash = wn_hash(hash, stage->pieces.switches, strlen(stage->pieces.switches));
    for (const wn_insert *each = source->inserts; each < source->inserts + WN_MAX_INSERTS; each++) {
        if (each->text) {
            const char *mark = each->built_in ? each->name : each->text;
            hash = wn_hash(hash, mark, strlen(mark) + 1);
        }
    }
    return hash;
}

static wn_binary_key key_of(const program_text *text, const char *label) {
    wn_binary_key key = {label, WN_HASH_START, WN_HASH_START};
    for (const stage_text *stage = text->stages; stage < text->stages + text->count; stage++) {
        const wn_pieces *pieces = &stage->pieces;
        key.variant = hash_of_variant(key.variant, stage);
        for (GLsizei i = 0; i < pieces->count; i++) {
            key.source = wn_hash(key.source, pieces->texts[i], (size_t)pieces->lengths[i]);
        }
    }
    return key;
}

static void set_label(const GladGLContext *gl, GLenum kind, GLuint object, const char *name) {
    char label[LABEL_SIZE];
    (void)snprintf(label, sizeof label, "winnow %s", name);
    gl->ObjectLabel(kind, object, -1, label);
}

static wn_result attach(wn_context *context, GLuint program, const stage_text *stage) {
    const wn_stage_source *source = stage->source;
    const GladGLContext *gl = &context->gl;
    const char *name = source->shader->name;
    const GLuint shader = gl->CreateShader(stage->stage);
    if (!shader) {
        return wn_refused(context, name);
    }
    set_label(gl, GL_SHADER, shader, name);
    gl->ShaderSource(shader, stage->pieces.count, stage->pieces.texts, stage->pieces.lengths);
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

static wn_result compile_and_link(wn_context *context, const program_text *text, const char *label,
                                  GLuint program) {
    const GladGLContext *gl = &context->gl;
    for (size_t i = 0; i < text->count; i++) {
        WN_TRY(attach(context, program, &text->stages[i]));
    }
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        return WN_FAIL(WN_ERROR_DEVICE, "%s did not link: %s", label, log);
    }
    context->stats.programs_compiled++;
    return WN_OK;
}

static wn_result load_or_compile(wn_context *context, const program_text *text, const char *label,
                                 GLuint program) {
    if (!context->binaries) {
        return compile_and_link(context, text, label, program);
    }
    const wn_binary_key key = key_of(text, label);
    if (wn_binaries_load(context, key, program)) {
        context->stats.programs_loaded++;
        return WN_OK;
    }
    context->gl.ProgramParameteri(program, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, GL_TRUE);
    WN_TRY(compile_and_link(context, text, label, program));
    wn_binaries_save(context, key, program);
    return WN_OK;
}

static GLuint count_of(const GladGLContext *gl, GLuint program, GLenum interface) {
    GLint count = 0;
    gl->GetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static wn_block block_at(const GladGLContext *gl, GLuint program, GLenum interface, GLuint index) {
    wn_block block = {"", 0};
    GLint binding = 0;
    gl->GetProgramResourceName(program, interface, index, sizeof block.name, NULL, block.name);
    gl->GetProgramResourceiv(program, interface, index, 1, &(GLenum){GL_BUFFER_BINDING}, 1, NULL,
                             &binding);
    block.binding = (uint32_t)binding;
    return block;
}

/* Beside a host's GLSL our names start with wn_. Any other block is the host's, which binds it. */
static bool is_hosts(const wn_stage_source *source, const wn_block *block) {
    bool has_hosts_text = false;
    for (size_t i = 0; i < WN_MAX_INSERTS; i++) {
        has_hosts_text |= source->inserts[i].text && !source->inserts[i].built_in;
    }
    return has_hosts_text && strncmp(block->name, "wn_", 3) != 0;
}

static wn_result list_blocks(const GladGLContext *gl, const wn_stage_source *source,
                             wn_program *program) {
    const GLuint uniform_count = count_of(gl, program->name, GL_UNIFORM_BLOCK);
    for (GLuint i = 0; i < uniform_count; i++) {
        const wn_block block = block_at(gl, program->name, GL_UNIFORM_BLOCK, i);
        if (block.binding < 32 && !is_hosts(source, &block)) {
            program->uniform_bindings |= 1u << block.binding;
        }
    }
    const GLuint storage_count = count_of(gl, program->name, GL_SHADER_STORAGE_BLOCK);
    for (GLuint i = 0; i < storage_count; i++) {
        const wn_block block = block_at(gl, program->name, GL_SHADER_STORAGE_BLOCK, i);
        if (is_hosts(source, &block)) {
            continue;
        }
        if (WN_MAX(block.binding, program->block_count) >= WN_MAX_PROGRAM_BLOCKS) {
            return WN_FAIL(WN_ERROR_LIMIT, "%s: the block %s is past a kernel's %d bindings",
                           program->label, block.name, WN_MAX_PROGRAM_BLOCKS);
        }
        program->blocks[program->block_count++] = block;
    }
    return WN_OK;
}

static wn_result build(wn_context *context, const wn_program_desc *desc, wn_program *program) {
    set_label(&context->gl, GL_PROGRAM, program->name, program->label);
    program_text text;
    assemble(&context->limits, desc, &text);
    WN_TRY(load_or_compile(context, &text, program->label, program->name));
    return desc->compute.shader ? list_blocks(&context->gl, &desc->compute, program) : WN_OK;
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
static wn_result create_or_retry(wn_context *context, const wn_program_desc *desc,
                                 wn_program *program) {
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

wn_result wn_program_create(wn_context *context, const wn_program_desc *desc, wn_program *program) {
    WN_TRY(wn_check_variant(label_of(desc), desc->variant, wn_tested_switches(desc)));
    /* A missing binary or a first try is no failure of the host's call, and leaves no message. */
    char earlier[WN_MESSAGE_SIZE];
    (void)snprintf(earlier, sizeof earlier, "%s", wn_last_error());
    WN_TRY(create_or_retry(context, desc, program));
    wn_error_set("%s", earlier);
    return WN_OK;
}

void wn_program_destroy(wn_context *context, wn_program *program) {
    if (program->name) {
        context->gl.DeleteProgram(program->name);
    }
    *program = (wn_program){0};
}

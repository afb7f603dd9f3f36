/* Draws and dispatches: what each one uses, found by asking the driver what is bound. */
#include "support/strict/layer.h"

typedef struct command {
    strict_gl *strict;
    GLuint program;
    strict_use uses[STRICT_MAX_USES];
    size_t count;
} command;

static const strict_range whole = {0, STRICT_WHOLE};

static void add_use(command *c, strict_use use) {
    if (use.name && c->count < STRICT_MAX_USES) {
        c->uses[c->count++] = use;
    }
}

static GLint64 indexed(const strict_gl *strict, GLenum query, GLint index) {
    GLint64 value = 0;
    strict->gl.GetInteger64i_v(query, (GLuint)index, &value);
    return value;
}

static void add_block(command *c, const strict_resource *block) {
    strict_gl *strict = c->strict;
    const bool storage = block->interface == GL_SHADER_STORAGE_BLOCK;
    const GLenum property = GL_BUFFER_BINDING;
    GLint binding = 0;
    strict->gl.GetProgramResourceiv(c->program, block->interface, (GLuint)block->index, 1,
                                    &property, 1, NULL, &binding);
    const GLuint buffer = (GLuint)indexed(
        strict, storage ? GL_SHADER_STORAGE_BUFFER_BINDING : GL_UNIFORM_BUFFER_BINDING, binding);
    const uint64_t start = (uint64_t)indexed(
        strict, storage ? GL_SHADER_STORAGE_BUFFER_START : GL_UNIFORM_BUFFER_START, binding);
    const uint64_t size = (uint64_t)indexed(
        strict, storage ? GL_SHADER_STORAGE_BUFFER_SIZE : GL_UNIFORM_BUFFER_SIZE, binding);

    const strict_object *object = strict_object_of(strict, STRICT_BUFFER, buffer);
    const strict_range range = {start, size ? start + size : object->size};
    if (buffer && (strict->side == STRICT_LIBRARY || object->owner == STRICT_LIBRARY)) {
        strict_check_limit(strict, "the end of a bound range", range.end, object->size);
        if (start % strict->limits.offset_alignment != 0) {
            strict_fault(strict, STRICT_LIMIT, "buffer %u (%s) is bound at the unaligned offset %u",
                         buffer, object->label, (unsigned)start);
        }
        if (storage) {
            strict_check_limit(strict, "a storage binding's number", (uint64_t)binding,
                               strict->limits.storage_bindings - 1);
            strict_check_limit(strict, "bytes in a storage binding", range.end - range.begin,
                               strict->limits.storage_block_bytes);
            strict_check_limit(strict, "bytes in one of the driver's storage bindings",
                               range.end - range.begin, (uint64_t)strict->drivers_block_bytes);
        }
    }
    add_use(c, (strict_use){STRICT_BUFFER, buffer, range,
                            storage ? GL_SHADER_STORAGE_BARRIER_BIT : GL_UNIFORM_BARRIER_BIT,
                            block->access});
}

static void add_sampler(command *c, const strict_resource *sampler) {
    const strict_table *gl = &c->strict->gl;
    GLint unit = 0;
    GLint texture = 0;
    gl->GetUniformiv(c->program, sampler->index, &unit);
    gl->GetIntegeri_v(sampler->binding_query, (GLuint)unit, &texture);
    strict_use use = {STRICT_TEXTURE, (GLuint)texture, whole, GL_TEXTURE_FETCH_BARRIER_BIT,
                      STRICT_READS};
    if (texture && sampler->binding_query == GL_TEXTURE_BINDING_BUFFER) {
        GLint buffer = 0;
        gl->GetTextureLevelParameteriv(use.name, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING, &buffer);
        use.kind = STRICT_BUFFER;
        use.name = (GLuint)buffer;
    }
    add_use(c, use);
}

static void add_image(command *c, const strict_resource *image) {
    GLint unit = 0;
    c->strict->gl.GetUniformiv(c->program, image->index, &unit);
    strict_check_limit(c->strict, "an image unit's number", (uint64_t)unit, 7);
    const GLuint texture = (GLuint)indexed(c->strict, GL_IMAGE_BINDING_NAME, unit);
    const uint64_t level = (uint64_t)indexed(c->strict, GL_IMAGE_BINDING_LEVEL, unit);
    add_use(c, (strict_use){STRICT_TEXTURE, texture, (strict_range){level, level + 1},
                            GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, image->access});
}

static void begin_command(command *c) {
    c->strict = strict_current();
    c->program = strict_bound(c->strict, GL_CURRENT_PROGRAM);
    c->count = 0;
    const strict_object *program = strict_object_of(c->strict, STRICT_PROGRAM, c->program);
    for (uint32_t i = 0; i < program->resource_count; i++) {
        const strict_resource *resource = &program->resources[i];
        if (resource->interface == GL_SAMPLER) {
            add_sampler(c, resource);
        } else if (resource->interface == GL_IMAGE_2D) {
            add_image(c, resource);
        } else {
            add_block(c, resource);
        }
    }
}

static GLuint add_arguments(command *c, GLenum target, uint64_t offset, uint64_t size) {
    const GLuint buffer = strict_buffer_at(c->strict, target);
    add_use(c, (strict_use){STRICT_BUFFER, buffer, (strict_range){offset, offset + size},
                            GL_COMMAND_BARRIER_BIT, STRICT_READS});
    return buffer;
}

/* Dispatches. Each returns whether the driver can safely be given the command. */

static bool end_dispatch(command *c, const GLuint groups[3]) {
    strict_gl *strict = c->strict;
    strict_counter(strict)->dispatches++;
    strict_run(strict, c->program, c->uses, c->count);
    if (strict->side == STRICT_HOST) {
        return true;
    }
    if (strict->group_depth <= 0) {
        strict_fault(strict, STRICT_LABEL, "%s is dispatched outside any debug group",
                     strict_object_of(strict, STRICT_PROGRAM, c->program)->label);
    }
    bool within_limits = true;
    for (int axis = 0; axis < 3; axis++) {
        strict_check_limit(strict, "workgroups along an axis", groups[axis],
                           strict->limits.group_count);
        within_limits = within_limits && groups[axis] <= strict_least_limits().group_count;
    }
    return within_limits;
}

static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) {
    command c;
    begin_command(&c);
    strict_counter(c.strict)->workgroups += (uint64_t)x * y * z;
    if (end_dispatch(&c, (const GLuint[]){x, y, z})) {
        c.strict->gl.DispatchCompute(x, y, z);
        strict_look_for_misses(c.strict, c.program);
    }
}

static void GLAD_API_PTR dispatch_indirect(GLintptr offset) {
    command c;
    begin_command(&c);
    GLuint groups[3] = {0};
    const GLuint buffer =
        add_arguments(&c, GL_DISPATCH_INDIRECT_BUFFER, (uint64_t)offset, sizeof groups);
    /* No driver reports too many groups in an indirect dispatch, so look for ourselves. */
    c.strict->gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    c.strict->gl.GetNamedBufferSubData(buffer, offset, sizeof groups, groups);
    if (end_dispatch(&c, groups)) {
        c.strict->gl.DispatchComputeIndirect(offset);
        strict_look_for_misses(c.strict, c.program);
    }
}

/* Draws. */

void strict_use_framebuffer(strict_gl *strict, GLuint framebuffer) {
    static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                         GL_COLOR_ATTACHMENT2, GL_COLOR_ATTACHMENT3,
                                         GL_DEPTH_ATTACHMENT};
    for (size_t i = 0; framebuffer && i < sizeof attachments / sizeof *attachments; i++) {
        GLint type = GL_NONE;
        GLint texture = 0;
        GLint level = 0;
        void(GLAD_API_PTR * get)(GLuint, GLenum, GLenum, GLint *) =
            strict->gl.GetNamedFramebufferAttachmentParameteriv;
        get(framebuffer, attachments[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &type);
        if (type == GL_TEXTURE) {
            get(framebuffer, attachments[i], GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
            get(framebuffer, attachments[i], GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, &level);
            const strict_use use = {STRICT_TEXTURE, (GLuint)texture,
                                    (strict_range){(uint64_t)level, (uint64_t)level + 1},
                                    GL_FRAMEBUFFER_BARRIER_BIT, STRICT_READS};
            strict_run(strict, 0, &use, 1);
        }
    }
}

static void add_vertex_input(command *c, bool elements) {
    const strict_table *gl = &c->strict->gl;
    for (GLuint attribute = 0; attribute < 16; attribute++) {
        GLint enabled = GL_FALSE;
        GLint buffer = 0;
        gl->GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_ENABLED, &enabled);
        if (enabled) {
            gl->GetVertexAttribiv(attribute, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, &buffer);
            add_use(c, (strict_use){STRICT_BUFFER, (GLuint)buffer, whole,
                                    GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT, STRICT_READS});
        }
    }
    if (elements) {
        add_use(c, (strict_use){STRICT_BUFFER, strict_buffer_at(c->strict, GL_ELEMENT_ARRAY_BUFFER),
                                whole, GL_ELEMENT_ARRAY_BARRIER_BIT, STRICT_READS});
    }
}

typedef struct draw {
    bool elements;
    const void *indirect;
    GLsizei command_count; /* 0 for a direct draw */
    GLsizei stride;
    bool counted; /* by the parameter buffer */
    GLintptr count_offset;
} draw;

static const strict_table *check_draw(draw d) {
    command c;
    begin_command(&c);
    add_vertex_input(&c, d.elements);
    if (d.command_count > 0) {
        const uint64_t packed = d.elements ? 20 : 16;
        const uint64_t stride = d.stride ? (uint64_t)d.stride : packed;
        add_arguments(&c, GL_DRAW_INDIRECT_BUFFER, (uintptr_t)d.indirect,
                      (uint64_t)(d.command_count - 1) * stride + packed);
    }
    if (d.counted) {
        add_arguments(&c, GL_PARAMETER_BUFFER, (uint64_t)d.count_offset, sizeof(GLuint));
    }
    strict_counts *counts = strict_counter(c.strict);
    counts->draws++;
    if ((uint64_t)d.command_count > counts->most_draw_count) {
        counts->most_draw_count = (uint64_t)d.command_count;
    }
    strict_use_framebuffer(c.strict, strict_bound(c.strict, GL_DRAW_FRAMEBUFFER_BINDING));
    strict_run(c.strict, c.program, c.uses, c.count);
    return &c.strict->gl;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators. */
#define DRAW_HOOK(function, parameters, arguments, ...)                                            \
    static void GLAD_API_PTR on_##function parameters {                                            \
        check_draw((draw){__VA_ARGS__})->function arguments;                                       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define INSTALL_HOOK(function, ...) hooked->function = on_##function;

/* clang-format off */
#define COUNTED_DRAW(X, function)                                                                  \
    X(function, (GLenum mode, GLenum type, const void *at, GLintptr count_at, GLsizei n, GLsizei stride), \
      (mode, type, at, count_at, n, stride), true, at, n, stride, true, count_at)
#define DRAWS(X)                                                                                   \
    X(DrawArrays, (GLenum mode, GLint first, GLsizei count), (mode, first, count), .elements = false) \
    X(DrawArraysInstanced, (GLenum mode, GLint first, GLsizei count, GLsizei n),                   \
      (mode, first, count, n), .elements = false)                                                  \
    X(DrawArraysInstancedBaseInstance, (GLenum mode, GLint first, GLsizei count, GLsizei n, GLuint base), \
      (mode, first, count, n, base), .elements = false)                                            \
    X(DrawArraysIndirect, (GLenum mode, const void *at), (mode, at), .indirect = at, .command_count = 1) \
    X(MultiDrawArraysIndirect, (GLenum mode, const void *at, GLsizei n, GLsizei stride),           \
      (mode, at, n, stride), .indirect = at, .command_count = n, .stride = stride)                 \
    X(DrawElements, (GLenum mode, GLsizei count, GLenum type, const void *at),                     \
      (mode, count, type, at), .elements = true)                                                   \
    X(DrawElementsBaseVertex, (GLenum mode, GLsizei count, GLenum type, const void *at, GLint vertex), \
      (mode, count, type, at, vertex), .elements = true)                                           \
    X(DrawElementsInstanced, (GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei n), \
      (mode, count, type, at, n), .elements = true)                                                \
    X(DrawElementsInstancedBaseVertexBaseInstance,                                                 \
      (GLenum mode, GLsizei count, GLenum type, const void *at, GLsizei n, GLint vertex, GLuint base), \
      (mode, count, type, at, n, vertex, base), .elements = true)                                  \
    X(DrawElementsIndirect, (GLenum mode, GLenum type, const void *at), (mode, type, at),          \
      .elements = true, .indirect = at, .command_count = 1)                                        \
    X(MultiDrawElementsIndirect, (GLenum mode, GLenum type, const void *at, GLsizei n, GLsizei stride), \
      (mode, type, at, n, stride), .elements = true, .indirect = at, .command_count = n, .stride = stride) \
    COUNTED_DRAW(X, MultiDrawElementsIndirectCount)                                                \
    COUNTED_DRAW(X, MultiDrawElementsIndirectCountARB)
/* clang-format on */

DRAWS(DRAW_HOOK)

void strict_hook_commands(strict_table *hooked) {
    hooked->DispatchCompute = dispatch;
    hooked->DispatchComputeIndirect = dispatch_indirect;
    DRAWS(INSTALL_HOOK)
}

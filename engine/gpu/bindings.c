#include "gpu/bindings.h"

#include "gpu/state.h"

#include <assert.h>
#include <string.h>

/* The kinds of binding point, in four groups: the program, buffers, indexed buffers, and a unit's
 * sampler and textures. */
typedef enum binding_point {
    PROGRAM,
    DISPATCH_BUFFER,
    DRAW_BUFFER,
    PARAMETER_BUFFER,
    QUERY_BUFFER,
    PACK_BUFFER,
    UNPACK_BUFFER,
    STORAGE,
    UNIFORMS,
    SAMPLER,
    TEXTURE_2D,
    TEXTURE_ARRAY,
    TEXTURE_MULTISAMPLE,
    TEXTURE_CUBE,
    TEXTURE_BUFFER,
    POINT_COUNT
} binding_point;

static const struct {
    GLenum target, query, query_start, query_size;
} points[POINT_COUNT] = {
    [PROGRAM] = {GL_PROGRAM, GL_CURRENT_PROGRAM},
    [DISPATCH_BUFFER] = {GL_DISPATCH_INDIRECT_BUFFER, GL_DISPATCH_INDIRECT_BUFFER_BINDING},
    [DRAW_BUFFER] = {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
    [PARAMETER_BUFFER] = {GL_PARAMETER_BUFFER, GL_PARAMETER_BUFFER_BINDING},
    [QUERY_BUFFER] = {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING},
    [PACK_BUFFER] = {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
    [UNPACK_BUFFER] = {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
    [STORAGE] = {GL_SHADER_STORAGE_BUFFER, GL_SHADER_STORAGE_BUFFER_BINDING,
                 GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE},
    [UNIFORMS] = {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START,
                  GL_UNIFORM_BUFFER_SIZE},
    [SAMPLER] = {GL_SAMPLER, GL_SAMPLER_BINDING},
    [TEXTURE_2D] = {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
    [TEXTURE_ARRAY] = {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
    [TEXTURE_MULTISAMPLE] = {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
    [TEXTURE_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
    [TEXTURE_BUFFER] = {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
};

/* A binding that this call has used. Only indexed buffers have more than a name in their ranges. */
typedef struct binding {
    binding_point point;
    GLuint index;
    bool known; /* `ours` is what is bound */
    wn_range ours, hosts;
} binding;

enum { MAX_BINDINGS = 128, TABLE_SIZE = 512 };

typedef struct wn_bindings {
    bool restore;
    GLenum active_unit, hosts_active_unit; /* 0 until this call needs an active unit */
    uint32_t count;
    uint8_t table[TABLE_SIZE]; /* a hash table of places in `used`, plus one */
    binding used[MAX_BINDINGS];
} wn_bindings;

wn_result wn_bindings_create(wn_context *context, bool restore) {
    context->bindings = wn_allocate(&context->heap, sizeof(wn_bindings));
    if (!context->bindings) {
        return WN_ERROR_MEMORY;
    }
    context->bindings->restore = restore;
    return WN_OK;
}

void wn_bindings_destroy(wn_context *context) {
    wn_free(&context->heap, context->bindings, sizeof(wn_bindings));
}

static GLuint get_name(const GladGLContext *gl, GLenum query) {
    return (GLuint)wn_gl_integer(gl, query);
}

static void activate_unit(wn_context *context, GLuint unit) {
    wn_bindings *bindings = context->bindings;
    if (!bindings->active_unit && !context->owns_state) {
        bindings->hosts_active_unit = get_name(&context->gl, GL_ACTIVE_TEXTURE);
        bindings->active_unit = bindings->hosts_active_unit;
    }
    if (bindings->active_unit != GL_TEXTURE0 + unit) {
        bindings->active_unit = GL_TEXTURE0 + unit;
        context->gl.ActiveTexture(bindings->active_unit);
    }
}

static wn_range ask_driver(wn_context *context, binding_point point, GLuint index) {
    const GladGLContext *gl = &context->gl;
    if (point == STORAGE || point == UNIFORMS) {
        GLint name = 0;
        GLint64 start = 0, size = 0;
        gl->GetIntegeri_v(points[point].query, index, &name);
        if (name) {
            gl->GetInteger64i_v(points[point].query_start, index, &start);
            gl->GetInteger64i_v(points[point].query_size, index, &size);
        }
        return (wn_range){(GLuint)name, (size_t)start, (size_t)size};
    }
    if (point >= SAMPLER) {
        activate_unit(context, index);
    }
    return (wn_range){.buffer = get_name(gl, points[point].query)};
}

static void tell_driver(wn_context *context, binding_point point, GLuint index, wn_range range) {
    const GladGLContext *gl = &context->gl;
    const GLenum target = points[point].target;
    const GLuint name = range.buffer;
    if (point == PROGRAM) {
        gl->UseProgram(name);
    } else if (point < STORAGE) {
        gl->BindBuffer(target, name);
    } else if (point < SAMPLER && range.size == 0) {
        /* Multi-bind, unlike glBindBufferRange, leaves the target's general binding alone. */
        gl->BindBuffersBase(target, index, 1, &name);
    } else if (point < SAMPLER) {
        gl->BindBuffersRange(target, index, 1, &name, &(GLintptr){(GLintptr)range.offset},
                             &(GLsizeiptr){(GLsizeiptr)range.size});
    } else if (point == SAMPLER) {
        gl->BindSampler(index, name);
    } else if (name && point != TEXTURE_CUBE) {
        gl->BindTextureUnit(index, name);
    } else {
        /* glBindTextureUnit with 0 would clear all the unit's targets, and Intel's Windows driver
         * is known to bind no cube map with it. */
        activate_unit(context, index);
        gl->BindTexture(target, name);
    }
}

/* The table's cell for a binding: 0 if this call has not used it. */
static uint8_t *cell_of(wn_bindings *bindings, binding_point point, GLuint index) {
    for (size_t at = (size_t)index * POINT_COUNT + point;; at++) {
        uint8_t *cell = &bindings->table[at % TABLE_SIZE];
        if (!*cell || (bindings->used[*cell - 1].point == point &&
                       bindings->used[*cell - 1].index == index)) {
            return cell;
        }
    }
}

static binding *use(wn_context *context, binding_point point, GLuint index) {
    wn_bindings *bindings = context->bindings;
    assert(context->call_depth > 0); /* between calls, the host may bind anything */
    uint8_t *cell = cell_of(bindings, point, index);
    if (!*cell) {
        assert(bindings->count < MAX_BINDINGS);
        binding *first_use = &bindings->used[bindings->count++];
        *first_use = (binding){.point = point, .index = index};
        if (bindings->restore) {
            first_use->hosts = ask_driver(context, point, index);
            /* Any other name may be that of an object which a sharing context has deleted. */
            first_use->known = first_use->hosts.buffer == 0;
        }
        *cell = (uint8_t)bindings->count;
    }
    return &bindings->used[*cell - 1];
}

static bool holds(const binding *used, wn_range range) {
    return used->known && used->ours.buffer == range.buffer && used->ours.offset == range.offset &&
           used->ours.size == range.size;
}

/* Notes what is about to be bound, and returns whether the driver needs to be told. */
static bool change(wn_context *context, binding_point point, GLuint index, wn_range range) {
    binding *changed = use(context, point, index);
    const bool differs = !holds(changed, range);
    changed->ours = range;
    changed->known = true;
    return differs;
}

static void bind_name(wn_context *context, binding_point point, GLuint index, GLuint name) {
    const wn_range range = {.buffer = name};
    if (change(context, point, index, range)) {
        tell_driver(context, point, index, range);
    }
}

static wn_range known_range(wn_bindings *bindings, binding_point point, GLuint index) {
    const uint8_t cell = *cell_of(bindings, point, index);
    return cell && bindings->used[cell - 1].known ? bindings->used[cell - 1].ours : (wn_range){0};
}

/* Neighbours go to the driver in one call, which also spans the bindings between them that are
 * known, and so can be bound again as they are. */
static void bind_ranges(wn_context *context, binding_point point, GLuint first,
                        const wn_range *ranges, size_t count) {
    assert(count <= WN_KERNEL_BINDINGS);
    GLuint names[WN_KERNEL_BINDINGS];
    GLintptr offsets[WN_KERNEL_BINDINGS];
    GLsizeiptr sizes[WN_KERNEL_BINDINGS];
    GLuint begin = 0, end = 0; /* of the changes that the driver has not had */
    for (GLuint i = 0; i <= count; i++) {
        if (i < count && ranges[i].buffer && change(context, point, first + i, ranges[i])) {
            begin = begin < end ? begin : i;
            end = i + 1;
        }
        const wn_range range =
            i < count ? known_range(context->bindings, point, first + i) : (wn_range){0};
        if (range.buffer) {
            names[i] = range.buffer;
            offsets[i] = (GLintptr)range.offset;
            sizes[i] = (GLsizeiptr)range.size;
        } else if (begin < end) {
            context->gl.BindBuffersRange(points[point].target, first + begin,
                                         (GLsizei)(end - begin), names + begin, offsets + begin,
                                         sizes + begin);
            begin = end;
        }
    }
}

static binding_point point_of(GLenum target, binding_point first, binding_point last) {
    binding_point found = first;
    while (found < last && points[found].target != target) {
        found++;
    }
    assert(points[found].target == target);
    return found;
}

void wn_bind_program(wn_context *context, GLuint program) {
    bind_name(context, PROGRAM, 0, program);
}

void wn_bind_storage(wn_context *context, GLuint first, const wn_range *ranges, size_t count) {
    bind_ranges(context, STORAGE, first, ranges, count);
}

void wn_bind_uniform_ranges(wn_context *context, GLuint first, const wn_range *ranges,
                            size_t count) {
    bind_ranges(context, UNIFORMS, first, ranges, count);
}

void wn_bind_buffer(wn_context *context, GLenum target, GLuint buffer) {
    bind_name(context, point_of(target, DISPATCH_BUFFER, UNPACK_BUFFER), 0, buffer);
}

void wn_bind_texture(wn_context *context, GLuint unit, GLenum target, GLuint texture,
                     GLuint sampler) {
    bind_name(context, point_of(target, TEXTURE_2D, TEXTURE_BUFFER), unit, texture);
    bind_name(context, SAMPLER, unit, sampler);
}

static GLenum find_where_it_binds(const wn_context *context, GLuint texture) {
    static const struct {
        GLenum target, query;
    } targets[] = {
        {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
        {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
        {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
        {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
        {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
        {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
        {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
        {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
        {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
        {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
        {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
    };
    const GladGLContext *gl = &context->gl;
    GLuint held[WN_COUNT_OF(targets)];
    for (size_t i = 0; i < WN_COUNT_OF(targets); i++) {
        held[i] = get_name(gl, targets[i].query);
    }
    gl->BindTextureUnit(get_name(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0, texture);
    for (size_t i = 0; i < WN_COUNT_OF(targets); i++) {
        if (get_name(gl, targets[i].query) == texture) {
            gl->BindTexture(targets[i].target, held[i]);
            return targets[i].target;
        }
    }
    return GL_NONE;
}

GLenum wn_target_of_texture(const wn_context *context, GLuint texture) {
    GLint target = GL_NONE;
    if (context->limits.tells_texture_targets) {
        context->gl.GetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
    }
    return target ? (GLenum)target : find_where_it_binds(context, texture);
}

void wn_bindings_keep(wn_context *context) {
    wn_bindings *bindings = context->bindings;
    for (uint32_t i = 0; context->call_depth == 1 && i < bindings->count; i++) {
        bindings->used[i].hosts = bindings->used[i].ours;
    }
}

void wn_bindings_forget(wn_context *context, GLuint buffer) {
    for (uint32_t i = 0; i < context->bindings->count; i++) {
        binding *used = &context->bindings->used[i];
        if (used->point != PROGRAM && used->point < SAMPLER) {
            used->known &= used->ours.buffer != buffer;
            used->hosts = used->hosts.buffer == buffer ? (wn_range){0} : used->hosts;
        }
    }
}

void wn_bindings_forget_units(wn_context *context) {
    for (uint32_t i = 0; i < context->bindings->count; i++) {
        context->bindings->used[i].known &= context->bindings->used[i].point < SAMPLER;
    }
}

static void put_back(wn_context *context, const binding *used) {
    if (holds(used, used->hosts)) {
        return;
    }
    /* A program that the host deleted while in use went when we replaced it. */
    const GLuint name = used->hosts.buffer;
    const bool gone = used->point == PROGRAM && name && !context->gl.IsProgram(name);
    tell_driver(context, used->point, used->index, gone ? (wn_range){0} : used->hosts);
}

void wn_bindings_end_call(wn_context *context) {
    wn_bindings *bindings = context->bindings;
    while (bindings->count > 0) {
        const binding *used = &bindings->used[--bindings->count];
        /* Mesa takes any indirect draw's count from a parameter buffer that is bound, so ours never
         * stays: without the host's to put back, that is 0. */
        if (bindings->restore || used->point == PARAMETER_BUFFER) {
            put_back(context, used);
        }
    }
    if (bindings->hosts_active_unit) {
        activate_unit(context, bindings->hosts_active_unit - GL_TEXTURE0);
    }
    bindings->active_unit = bindings->hosts_active_unit = 0;
    memset(bindings->table, 0, sizeof bindings->table);
}

#include "gpu/buffer.h"

#include "gpu/bindings.h"
#include "gpu/state.h"
#include "gpu/sync.h"

enum { MIN_BUFFER_SIZE = 16 };

static size_t size_of_buffer(const GladGLContext *gl, GLuint name) {
    GLint64 size = 0;
    gl->GetNamedBufferParameteri64v(name, GL_BUFFER_SIZE, &size);
    return (size_t)size;
}

static wn_result create_buffer(wn_context *context, size_t size, GLbitfield flags,
                               const char *label, wn_storage *storage) {
    const GladGLContext *gl = &context->gl;
    GLuint name = 0;
    gl->CreateBuffers(1, &name);
    if (name) {
        gl->ObjectLabel(GL_BUFFER, name, -1, label);
        gl->NamedBufferStorage(name, (GLsizeiptr)size, NULL, flags);
    }
    /* glGetError would swallow an error of the host's; a refused buffer has no size. */
    if (!name || size_of_buffer(gl, name) != size) {
        gl->DeleteBuffers(1, &name);
        WN_TRY(wn_check_device(context));
        return WN_FAIL(WN_ERROR_MEMORY, "the driver refused %zu bytes for %s", size, label);
    }
    *storage = (wn_storage){name, size};
    return WN_OK;
}

static wn_result replace(wn_context *context, wn_storage *storage, size_t size, const char *label,
                         bool keep) {
    if (storage->name && size <= storage->size) {
        return WN_OK;
    }
    wn_storage larger;
    WN_TRY(
        create_buffer(context, wn_round_up(WN_MAX(size, MIN_BUFFER_SIZE), 4), 0, label, &larger));
    context->stats.gpu_bytes += larger.size;
    if (keep) {
        wn_copy(context, wn_whole(*storage), larger.name, 0);
        wn_fill(context, wn_part(larger, storage->size, larger.size - storage->size), 0);
    }
    wn_storage_destroy(context, storage);
    *storage = larger;
    return WN_OK;
}

wn_result wn_storage_reserve(wn_context *context, wn_storage *storage, size_t size,
                             const char *label) {
    return replace(context, storage, size, label, false);
}

wn_result wn_storage_grow(wn_context *context, wn_storage *storage, size_t size,
                          const char *label) {
    return replace(context, storage, size, label, true);
}

void wn_storage_shrink(wn_context *context, wn_storage *storage, size_t size, const char *label) {
    wn_storage shorter = {0};
    if (WN_MAX(size, MIN_BUFFER_SIZE) < storage->size &&
        wn_storage_reserve(context, &shorter, size, label) == WN_OK) {
        wn_copy(context, wn_part(*storage, 0, shorter.size), shorter.name, 0);
        wn_storage_destroy(context, storage);
        *storage = shorter;
    }
}

size_t wn_array_size(const wn_context *context, size_t words) {
    return wn_round_up(words * sizeof(uint32_t), context->limits.alignment);
}

size_t wn_with_headroom(const wn_context *context, wn_storage storage, size_t size) {
    if (size <= storage.size) {
        return size;
    }
    const size_t grown = wn_grown(storage.size, size);
    const size_t allowed = WN_MIN(grown, context->limits.binding_size / 4 * 4);
    return WN_MAX(size, allowed);
}

static void delete_buffer(wn_context *context, wn_storage *storage) {
    if (storage->name) {
        wn_bindings_forget(context, storage->name);
        context->known_buffer_count = 0; /* a nested call may have been given this one */
        /* Mesa clears the general binding too, when the buffer is at an indexed one. */
        const GLint general =
            context->owns_state ? 0 : wn_gl_integer(&context->gl, GL_SHADER_STORAGE_BUFFER_BINDING);
        context->gl.DeleteBuffers(1, &storage->name);
        if (general && (GLuint)general != storage->name) {
            context->gl.BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)general);
        }
    }
    *storage = (wn_storage){0};
}

void wn_storage_destroy(wn_context *context, wn_storage *storage) {
    context->stats.gpu_bytes -= storage->size;
    delete_buffer(context, storage);
}

wn_result wn_mapped_create(wn_context *context, wn_mapped *mapped, size_t size, GLbitfield access,
                           const char *label) {
    const GLbitfield flags = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    wn_storage storage;
    WN_TRY(create_buffer(context, size, flags | GL_CLIENT_STORAGE_BIT, label, &storage));
    void *bytes = context->gl.MapNamedBufferRange(storage.name, 0, (GLsizeiptr)size, flags);
    if (!bytes) {
        delete_buffer(context, &storage);
        WN_TRY(wn_check_device(context));
        return WN_FAIL(WN_ERROR_MEMORY, "the driver could not map %zu bytes for %s", size, label);
    }
    context->stats.ring_bytes += size;
    *mapped = (wn_mapped){storage, bytes};
    return WN_OK;
}

void wn_mapped_destroy(wn_context *context, wn_mapped *mapped) {
    context->stats.ring_bytes -= mapped->storage.size;
    delete_buffer(context, &mapped->storage);
    mapped->bytes = NULL;
}

/* A kernel nearly always follows a clear or a copy, and one barrier can serve both. */
static void barrier_for_transfer(wn_context *context) {
    if (context->unsynced & GL_BUFFER_UPDATE_BARRIER_BIT) {
        wn_barrier(context, GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                                GL_COMMAND_BARRIER_BIT);
    }
}

/* Mesa reads a clear's value through the host's pixel unpacking state; zero needs no value. */
void wn_fill(wn_context *context, wn_range range, uint32_t word) {
    static const GLenum unpacking[] = {GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS,
                                       GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES};
    if (range.size == 0) {
        return;
    }
    const GladGLContext *gl = &context->gl;
    const size_t guarded = word ? WN_COUNT_OF(unpacking) : 0;
    GLint host[WN_COUNT_OF(unpacking)] = {0};
    for (size_t i = 0; i < guarded; i++) {
        host[i] = context->owns_state ? 0 : wn_gl_integer(gl, unpacking[i]);
        if (host[i] || context->owns_state) {
            gl->PixelStorei(unpacking[i], 0);
        }
    }
    barrier_for_transfer(context);
    gl->ClearNamedBufferSubData(range.buffer, GL_R32UI, (GLintptr)range.offset,
                                (GLsizeiptr)range.size, GL_RED_INTEGER, GL_UNSIGNED_INT,
                                word ? &word : NULL);
    for (size_t i = 0; i < guarded; i++) {
        if (host[i]) {
            gl->PixelStorei(unpacking[i], host[i]);
        }
    }
}

void wn_copy(wn_context *context, wn_range from, GLuint to, size_t to_offset) {
    if (from.size > 0) {
        barrier_for_transfer(context);
        context->gl.CopyNamedBufferSubData(from.buffer, to, (GLintptr)from.offset,
                                           (GLintptr)to_offset, (GLsizeiptr)from.size);
    }
}

static size_t stride_of(wn_buffer buffer, size_t item_size) {
    return buffer.stride ? buffer.stride : item_size;
}

static bool is_mapped(const GladGLContext *gl, GLuint name) {
    GLint mapped = GL_FALSE;
    gl->GetNamedBufferParameteriv(name, GL_BUFFER_MAPPED, &mapped);
    return mapped;
}

/* Three queries, each of which keeps an OpenGL error from the host. It can delete, map or resize a
 * buffer between any two calls, so the answers are kept only until the outermost call ends. */
static wn_result size_of_host_buffer(wn_context *context, const char *name, GLuint buffer,
                                     size_t *size) {
    for (uint32_t i = 0; i < context->known_buffer_count; i++) {
        if (context->known_buffers[i].name == buffer) {
            *size = context->known_buffers[i].size;
            return WN_OK;
        }
    }
    const GladGLContext *gl = &context->gl;
    if (!gl->IsBuffer(buffer)) {
        WN_TRY(wn_check_device(context));
        return WN_FAIL(WN_ERROR_ARGUMENT, "%s.name (%u) is not a buffer", name, buffer);
    }
    GLint access = 0;
    gl->GetNamedBufferParameteriv(buffer, GL_BUFFER_ACCESS_FLAGS, &access);
    WN_CHECK(!access || ((GLbitfield)access & GL_MAP_PERSISTENT_BIT) || !is_mapped(gl, buffer),
             "%s is mapped, and not persistently", name);
    *size = size_of_buffer(gl, buffer);
    if (context->call_depth > 0 && context->known_buffer_count < WN_KNOWN_BUFFERS) {
        context->known_buffers[context->known_buffer_count++] = (wn_known_buffer){buffer, *size};
    }
    return WN_OK;
}

wn_result wn_host_array_check(wn_context *context, const char *name, wn_buffer buffer,
                              size_t item_size, size_t count, uint32_t flags) {
    if (buffer.name == 0) {
        WN_CHECK(!(flags & WN_ARRAY_REQUIRED), "%s names no buffer", name);
        return WN_OK;
    }
    const size_t stride = stride_of(buffer, item_size);
    WN_CHECK(buffer.offset % 4 == 0, "%s.offset (%zu) is no multiple of 4", name, buffer.offset);
    WN_CHECK(stride % 4 == 0, "%s.stride (%zu) is no multiple of 4", name, stride);
    WN_CHECK(stride > 0 && stride >= item_size, "%s.stride (%zu) is below an item's %zu bytes",
             name, stride, item_size);
    WN_CHECK(stride == item_size || !(flags & WN_ARRAY_PACKED),
             "%s.stride (%zu) must be 0: the array is packed", name, stride);

    size_t size = 0;
    WN_TRY(size_of_host_buffer(context, name, buffer.name, &size));
    const size_t room = size > buffer.offset ? size - buffer.offset : 0;
    WN_CHECK(count == 0 || (room >= item_size && (room - item_size) / stride >= count - 1),
             "%s is too short: %zu bytes do not hold %zu items from offset %zu", name, size, count,
             buffer.offset);
    return WN_OK;
}

wn_host_array wn_host_array_slice(const wn_context *context, wn_buffer buffer, size_t item_size,
                                  size_t begin, size_t count) {
    if (buffer.name == 0 || count == 0) {
        return (wn_host_array){0};
    }
    const size_t stride = stride_of(buffer, item_size);
    const size_t offset = buffer.offset + begin * stride;
    const size_t lead = offset % context->limits.alignment;
    return (wn_host_array){
        .range = {buffer.name, offset - lead, lead + (count - 1) * stride + item_size},
        .first = (uint32_t)(lead / 4),
        .stride = (uint32_t)(stride / 4),
    };
}

size_t wn_host_array_reach(const wn_context *context, wn_buffer buffer, size_t item_size) {
    const size_t room = context->limits.binding_size - context->limits.alignment - item_size;
    return 1 + room / stride_of(buffer, item_size);
}

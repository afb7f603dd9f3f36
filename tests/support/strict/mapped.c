/* Persistently mapped memory, which the CPU and the GPU share with only fences between them.
 *
 * A command borrows the ranges that it uses until a later fence is seen to signal. What it reads
 * must hash the same then. What it writes is copied only then into the shadow that the reader was
 * given in place of the driver's pointer. */
#include "support/strict/layer.h"

#include <stdlib.h>
#include <string.h>

static unsigned char *address(unsigned char *base, const strict_object *buffer, uint64_t offset) {
    return base + (offset - buffer->map.range.begin);
}

uint64_t strict_hash(const void *memory, size_t size) {
    const unsigned char *bytes = memory;
    uint64_t hash = 0;
    size_t i = 0;
    for (uint64_t word = 0; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        hash = ((hash << 5U | hash >> 59U) ^ word) * 0x9E3779B97F4A7C15U;
    }
    for (; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

static uint64_t hash_range(const strict_object *buffer, strict_range range) {
    return strict_hash(address(buffer->map.memory, buffer, range.begin),
                       (size_t)(range.end - range.begin));
}

static void check_unchanged(strict_gl *strict, const strict_loan *loan) {
    const strict_object *buffer = strict_object_of(strict, STRICT_BUFFER, loan->buffer);
    if (!loan->written && hash_range(buffer, loan->range) != loan->hash) {
        strict_fault(strict, STRICT_MAPPED,
                     "bytes %u to %u of buffer %u (%s) changed while the GPU could still read them",
                     (unsigned)loan->range.begin, (unsigned)loan->range.end, loan->buffer,
                     buffer->label);
    }
}

/* The newest few are enough: commands that share a range follow each other closely. */
static strict_loan *find_recent(strict_gl *strict, const strict_loan *loan) {
    const size_t oldest = strict->loan_count > 16 ? strict->loan_count - 16 : 0;
    for (size_t i = strict->loan_count; i-- > oldest;) {
        strict_loan *old = &strict->loans[i];
        if (old->buffer == loan->buffer && old->written == loan->written &&
            old->range.begin == loan->range.begin && old->range.end == loan->range.end) {
            return old;
        }
    }
    return NULL;
}

void strict_lend(strict_gl *strict, const strict_use *use, bool by_shader) {
    const strict_object *buffer = strict_object_of(strict, STRICT_BUFFER, use->name);
    const strict_range mapped = buffer->map.range;
    strict_loan loan = {.buffer = use->name, .range = use->range, .time = strict->time};
    loan.range.begin = loan.range.begin > mapped.begin ? loan.range.begin : mapped.begin;
    loan.range.end = loan.range.end < mapped.end ? loan.range.end : mapped.end;
    loan.written = (use->access & STRICT_WRITES) != 0;
    loan.needs_barrier = loan.written && (by_shader || !(buffer->map.access & GL_MAP_COHERENT_BIT));
    const bool extent_unknown = use->range.end == STRICT_WHOLE; /* as of a vertex buffer */
    const GLbitfield needed = loan.written ? GL_MAP_READ_BIT : GL_MAP_WRITE_BIT;
    if (extent_unknown || loan.range.begin >= loan.range.end || !(buffer->map.access & needed)) {
        return;
    }

    const strict_loan *recent = find_recent(strict, &loan);
    loan.hash = loan.written ? 0 : hash_range(buffer, loan.range);
    if (loan.written) {
        strict_counter(strict)->bytes_read += loan.range.end - loan.range.begin;
    } else if (!recent || recent->hash != loan.hash) {
        strict_counter(strict)->bytes_uploaded += loan.range.end - loan.range.begin;
    }
    strict->loans =
        strict_grow(strict->loans, &strict->loan_capacity, strict->loan_count + 1, sizeof loan);
    strict->loans[strict->loan_count++] = loan;
}

void strict_check_mapped_barriers(strict_gl *strict) {
    for (size_t i = 0; i < strict->loan_count; i++) {
        strict_loan *loan = &strict->loans[i];
        if (loan->needs_barrier) {
            strict_fault(strict, STRICT_BARRIER,
                         "writes to mapped buffer %u (%s) are fenced with no "
                         "GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT",
                         loan->buffer,
                         strict_object_of(strict, STRICT_BUFFER, loan->buffer)->label);
            loan->needs_barrier = false;
        }
    }
}

static void end_loan(strict_gl *strict, const strict_loan *loan) {
    check_unchanged(strict, loan);
    const strict_object *buffer = strict_object_of(strict, STRICT_BUFFER, loan->buffer);
    if (loan->written && buffer->map.shadow) {
        memcpy(address(buffer->map.shadow, buffer, loan->range.begin),
               address(buffer->map.memory, buffer, loan->range.begin),
               (size_t)(loan->range.end - loan->range.begin));
    }
}

void strict_finish_until(strict_gl *strict, uint64_t time) {
    if (time <= strict->finished_time) {
        return;
    }
    strict->finished_time = time;
    size_t kept = 0;
    for (size_t i = 0; i < strict->loan_count; i++) {
        if (strict->loans[i].time <= time) {
            end_loan(strict, &strict->loans[i]);
        } else {
            strict->loans[kept++] = strict->loans[i];
        }
    }
    strict->loan_count = kept;
}

void strict_forget_mapping(strict_gl *strict, GLuint buffer) {
    size_t kept = 0;
    for (size_t i = 0; i < strict->loan_count; i++) {
        if (strict->loans[i].buffer != buffer) {
            strict->loans[kept++] = strict->loans[i];
        } else if (!strict->lost) {
            check_unchanged(strict, &strict->loans[i]);
        }
    }
    strict->loan_count = kept;
    strict_object *object = strict_object_of(strict, STRICT_BUFFER, buffer);
    free(object->map.shadow);
    memset(&object->map, 0, sizeof object->map);
}

static void map_briefly(strict_gl *strict, GLuint buffer, GLintptr offset, GLsizeiptr size,
                        GLbitfield access) {
    strict_counts *counts = strict_counter(strict);
    *(access & GL_MAP_READ_BIT ? &counts->bytes_read : &counts->bytes_uploaded) += (uint64_t)size;
    strict_transfer(strict, buffer, offset, size, GL_BUFFER_UPDATE_BARRIER_BIT, STRICT_READS);
    if (!(access & (GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_INVALIDATE_BUFFER_BIT))) {
        strict_drain(strict, strict_object_of(strict, STRICT_BUFFER, buffer)->written_time);
    }
}

static void *GLAD_API_PTR map_named(GLuint buffer, GLintptr offset, GLsizeiptr size,
                                    GLbitfield access) {
    strict_gl *strict = strict_current();
    if (strict_creation_fails(strict)) {
        return NULL;
    }
    unsigned char *memory = strict->gl.MapNamedBufferRange(buffer, offset, size, access);
    if (!memory || !(access & GL_MAP_PERSISTENT_BIT)) {
        map_briefly(strict, buffer, offset, size, access);
        return memory;
    }
    strict_object *object = strict_object_of(strict, STRICT_BUFFER, buffer);
    object->map.memory = memory;
    object->map.range = (strict_range){(uint64_t)offset, (uint64_t)(offset + size)};
    object->map.access = access;
    object->map.shadow = access & GL_MAP_WRITE_BIT ? NULL : malloc((size_t)size);
    return object->map.shadow ? memcpy(object->map.shadow, memory, (size_t)size) : memory;
}

static GLboolean GLAD_API_PTR unmap_named(GLuint buffer) {
    strict_gl *strict = strict_current();
    strict_forget_mapping(strict, buffer);
    return strict->gl.UnmapNamedBuffer(buffer);
}

static void *GLAD_API_PTR map_bound(GLenum target, GLintptr offset, GLsizeiptr size,
                                    GLbitfield access) {
    return map_named(strict_buffer_at(strict_current(), target), offset, size, access);
}

static GLboolean GLAD_API_PTR unmap_bound(GLenum target) {
    return unmap_named(strict_buffer_at(strict_current(), target));
}

void strict_hook_mapping(strict_table *hooked) {
    hooked->MapNamedBufferRange = map_named;
    hooked->UnmapNamedBuffer = unmap_named;
    hooked->MapBufferRange = map_bound;
    hooked->UnmapBuffer = unmap_bound;
}

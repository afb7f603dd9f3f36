/* What the parts of the strict layer share.
 *
 * Every OpenGL function has two thunks, the library's and the host's, which note who is calling and
 * go on through `hooked`. That table starts as a copy of the driver's, `gl`, and each part of the
 * layer puts its own hooks into it. */
#ifndef WINNOW_TESTS_STRICT_LAYER_H
#define WINNOW_TESTS_STRICT_LAYER_H

#include "support/strict_gl.h"

#include <glad/gl.h>
#include <stddef.h>

#define STRICT_WHOLE UINT64_MAX

typedef struct strict_table {
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators. */
#define GL_PROCEDURE(name, parameters, arguments) void(GLAD_API_PTR * name) parameters;
#define GL_FUNCTION(result, name, parameters, arguments) result(GLAD_API_PTR *name) parameters;
/* NOLINTEND(bugprone-macro-parentheses) */
#include "gl_calls.inc"
#undef GL_PROCEDURE
#undef GL_FUNCTION
} strict_table;

typedef enum strict_side { STRICT_HOST, STRICT_LIBRARY } strict_side;

typedef enum strict_kind {
    STRICT_BUFFER,
    STRICT_TEXTURE,
    STRICT_PROGRAM,
    STRICT_QUERY,
    STRICT_SAMPLER,
    STRICT_VERTEX_ARRAY,
    STRICT_FRAMEBUFFER,
    STRICT_RENDERBUFFER,
    STRICT_KIND_COUNT
} strict_kind;

/* Bytes of a buffer, or levels of a texture; `end` is exclusive. */
typedef struct strict_range {
    uint64_t begin, end;
} strict_range;

enum { STRICT_READS = 1U << 0, STRICT_WRITES = 1U << 1 };

/* One use of a buffer or a texture by one command. */
typedef struct strict_use {
    strict_kind kind;
    GLuint name;
    strict_range range;
    GLbitfield barrier; /* the bit that names this use */
    unsigned access;
} strict_use;

/* What a draw or a dispatch did to an object. */
typedef struct strict_trace {
    strict_range range;
    uint64_t time;
    GLuint program;
    bool written;
} strict_trace;

/* A storage block, uniform block, sampler or image of a program. */
typedef struct strict_resource {
    GLenum interface;     /* GL_SHADER_STORAGE_BLOCK, GL_UNIFORM_BLOCK, GL_SAMPLER or GL_IMAGE_2D */
    GLint index;          /* of a block, or the location of a uniform */
    GLenum binding_query; /* of a sampler: which texture of its unit it reads */
    unsigned access;
} strict_resource;

enum { STRICT_MAX_TRACES = 32, STRICT_MAX_RESOURCES = 64, STRICT_MAX_USES = 128 };

typedef struct strict_object {
    bool alive;
    bool exempt; /* from the rule on barriers */
    strict_side owner;
    char label[64];
    uint64_t size;
    uint64_t written_time; /* by the GPU in any way; for a query, when it was issued */
    uint64_t due_frame;    /* of a query */
    strict_trace *traces;
    uint32_t trace_count;
    struct {
        unsigned char *memory; /* the driver's pointer, while persistently mapped */
        unsigned char *shadow; /* what a reader is given in its place */
        strict_range range;
        GLbitfield access;
    } map;
    strict_resource *resources;
    uint32_t resource_count;
} strict_object;

/* A range of mapped memory that a command uses, until a later fence is seen to signal. */
typedef struct strict_loan {
    GLuint buffer;
    strict_range range;
    uint64_t time;
    uint64_t hash;      /* of what the GPU is to read */
    bool written;       /* by the GPU */
    bool needs_barrier; /* before the fence, for the client to see the writes */
} strict_loan;

typedef struct strict_fence {
    GLsync sync;
    strict_side owner;
    uint64_t time, due_frame;
    bool dropped;
} strict_fence;

enum { STRICT_MAX_STATE = 768 };

typedef struct strict_state_slot {
    const char *name;
    GLenum query;
    int index;        /* or -1 */
    strict_kind kind; /* of the object that it names, or STRICT_KIND_COUNT */
    double value[4];
} strict_state_slot;

struct strict_gl {
    strict_table gl, hooked;
    strict_side side;
    const char *call;
    strict_counts counts[2];
    strict_limits limits;
    GLint64 drivers_block_bytes;

    unsigned faults, ignored;
    char report[2048];

    strict_object *objects[STRICT_KIND_COUNT]; /* by name */
    size_t object_capacity[STRICT_KIND_COUNT];
    bool has_new_objects;
    int group_depth; /* of the library's debug groups */

    uint64_t time; /* rises with every command, barrier and fence */
    uint64_t barrier_time[32];
    uint64_t flushed_time;
    uint64_t drained_time;  /* the GPU is done with all up to here, as only the host knows */
    uint64_t finished_time; /* the GPU is known to be done with all up to here */
    uint64_t frame;
    uint32_t latency;
    bool waits_forbidden, hung, lost;
    bool fence_refused; /* the library may finish in its place */
    strict_fence *fences;
    size_t fence_count, fence_capacity;
    strict_loan *loans;
    size_t loan_count, loan_capacity;

    uint32_t barrier_countdown, fence_countdown, allocation_countdown, creation_countdown;
    GLenum pending_error;
    GLuint bounds_buffer;

    strict_state_slot state[STRICT_MAX_STATE];
    size_t state_count;
};

/* layer.c */
strict_gl *strict_current(void);
strict_gl *strict_enter(strict_side side, const char *call);
void strict_fault(strict_gl *strict, unsigned kind, const char *format, ...);
/* Whether this is the library's call that a countdown was set for. */
bool strict_strikes(const strict_gl *strict, uint32_t *countdown);
/* Returns `array` with room for `needed` elements, the new ones zero. It aborts without memory. */
void *strict_grow(void *array, size_t *capacity, size_t needed, size_t element_size);

static inline strict_counts *strict_counter(strict_gl *strict) {
    return &strict->counts[strict->side];
}

static inline GLuint strict_bound(const strict_gl *strict, GLenum query) {
    GLint name = 0;
    strict->gl.GetIntegerv(query, &name);
    return (GLuint)name;
}

/* objects.c. The pointer stands until the next look-up of a new name of that kind. */
strict_object *strict_object_of(strict_gl *strict, strict_kind kind, GLuint name);
GLuint strict_buffer_at(const strict_gl *strict, GLenum target);
void strict_check_labels(strict_gl *strict);
void strict_free_objects(strict_gl *strict);
void strict_hook_objects(strict_table *hooked);
void strict_hook_deletion(strict_table *hooked);

/* programs.c */
typedef struct strict_word {
    const char *text;
    size_t length;
} strict_word;

/* An identifier, a number or a single mark; its length is 0 at the end of the source. */
strict_word strict_next_word(const char **cursor);
/* The sources of all the program's stages, end to end. Release it with free. */
char *strict_program_source(const strict_gl *strict, GLuint program);
void strict_hook_programs(strict_table *hooked);

/* bounds.c: after a dispatch. */
#define STRICT_BOUNDS_BLOCK "StrictBounds"
void strict_look_for_misses(strict_gl *strict, GLuint program);

/* hazards.c: one command's uses. `program` is 0 for a copy, a clear or an upload. */
void strict_run(strict_gl *strict, GLuint program, const strict_use *uses, size_t count);
void strict_hook_barriers(strict_table *hooked);

/* commands.c */
void strict_use_framebuffer(strict_gl *strict, GLuint framebuffer);
void strict_hook_commands(strict_table *hooked);

/* transfers.c and pixels.c */
void strict_transfer(strict_gl *strict, GLuint buffer, GLintptr offset, GLsizeiptr size,
                     GLbitfield barrier, unsigned access);
void strict_hook_transfers(strict_table *hooked);
void strict_hook_pixels(strict_table *hooked);

/* junk.c */
void strict_spoil_buffer(const strict_gl *strict, GLuint buffer);
void strict_spoil_texture(const strict_gl *strict, GLuint texture, GLsizei levels);

/* mapped.c */
uint64_t strict_hash(const void *memory, size_t size);
void strict_lend(strict_gl *strict, const strict_use *use, bool by_shader);
void strict_check_mapped_barriers(strict_gl *strict);
void strict_finish_until(strict_gl *strict, uint64_t time);
void strict_forget_mapping(strict_gl *strict, GLuint buffer);
void strict_hook_mapping(strict_table *hooked);

/* fences.c: the caller blocks until the GPU is done with all up to `time`. */
void strict_drain(strict_gl *strict, uint64_t time);
void strict_hook_fences(strict_table *hooked);

/* limits.c */
void strict_check_limit(strict_gl *strict, const char *what, uint64_t value, uint64_t limit);
void strict_hook_limits(strict_table *hooked);

/* state.c */
void strict_list_state(strict_gl *strict);
void strict_save_state(strict_gl *strict);
void strict_compare_state(strict_gl *strict);
void strict_unbind_saved(strict_gl *strict, strict_kind kind, GLuint name);

/* failures.c */
bool strict_allocation_fails(strict_gl *strict);
bool strict_creation_fails(strict_gl *strict);
void strict_hook_failures(strict_table *hooked);

/* thunks.c */
void strict_load(strict_table *table, strict_proc (*get_proc)(const char *name));

#endif

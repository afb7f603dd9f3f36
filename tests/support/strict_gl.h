/* The strict layer: an OpenGL that forgives nothing.
 *
 * A software driver runs every command in order, so it hides the faults that break on hardware.
 * This layer sits between the driver and both of its users, the library and the host (the test),
 * and records a fault wherever the specification would let a driver misbehave. It calls no test
 * framework: its owner asks for the faults, as the fixture does at the end of each test.
 *
 * The library's new buffers and textures hold junk, as they may on a GPU.
 *
 * A layer serves one OpenGL context, on the thread where it is current. */
#ifndef WINNOW_TESTS_STRICT_GL_H
#define WINNOW_TESTS_STRICT_GL_H

#include <stdbool.h>
#include <stdint.h>

typedef struct strict_gl strict_gl;
typedef void (*strict_proc)(void);

/* Kinds of fault. The first three hold for the host's calls too. */
enum {
    /* A range of a buffer or a texture is used after a shader wrote it, or written by a shader
     * after a draw or dispatch read it, with no barrier that names the later use. A storage block
     * or image counts as read and written over all that is bound, unless it is `readonly` or
     * `writeonly`. */
    STRICT_BARRIER = 1U << 0,
    /* A bound or copied range of mapped memory changed before a later fence was seen to signal. */
    STRICT_MAPPED = 1U << 1,
    STRICT_DEBUG = 1U << 2, /* an OpenGL error, or a debug message above a notification */
    /* A call that drains the GPU, a wait on an unflushed fence, or see strict_forbid_waits. */
    STRICT_STALL = 1U << 3,
    STRICT_STATE = 1U << 4, /* at the host's next call, the state is not as the host left it */
    STRICT_LIMIT = 1U << 5, /* past one of the limits that the layer reports */
    STRICT_LABEL = 1U << 6, /* an object has no label, or a dispatch is in no debug group */
    STRICT_LEAK = 1U << 7,  /* see strict_check_leaks */
    STRICT_BOUNDS = 1U << 8 /* see strict_check_bounds */
};

/* What the library is told, and held to; the driver's own limit wins where it is tighter. Limits
 * that are not listed here are always the least that OpenGL 4.6 guarantees. */
typedef struct strict_limits {
    uint32_t storage_bindings; /* also the blocks of one stage, and of all stages together */
    uint32_t vertex_storage_blocks;
    /* Told even if the driver's is smaller, so that any driver reaches the paths for large
     * bindings; what is bound is held to both. */
    uint32_t storage_block_bytes;
    uint32_t offset_alignment;  /* of storage and uniform bindings */
    uint32_t group_count;       /* in each dimension */
    uint32_t fragment_textures; /* 0 reads as 16 */
    uint32_t buffer_texels;     /* 0 reads as 65,536 */
    bool reports_resets;        /* it says that it was made with GL_LOSE_CONTEXT_ON_RESET */
    bool poses_as_gpu;          /* its GL_RENDERER is not that of a software driver */
} strict_limits;

/* The least that the specification guarantees. It has no storage in the vertex stage. */
strict_limits strict_least_limits(void);
/* The same, but with storage in the vertex stage and long buffer textures, as nearly every driver
 * has. A new layer's. */
strict_limits strict_usual_limits(void);

/* Wraps the OpenGL context that is current, and becomes this thread's layer. */
strict_gl *strict_create(strict_proc (*get_proc)(const char *name));
void strict_destroy(strict_gl *strict);
void strict_make_current(strict_gl *strict);

/* For wn_context_desc.get_proc, and for the host's own loader. */
strict_proc strict_library_proc(const char *name);
strict_proc strict_host_proc(const char *name);

/* Set them before the library asks, which it does when its context is made. */
void strict_set_limits(strict_gl *strict, strict_limits limits);

/* Faults. */

/* The kinds recorded since the last call. Their descriptions stand until the next fault. */
unsigned strict_take_faults(strict_gl *strict);
const char *strict_report(const strict_gl *strict);
/* Stops recording these kinds, and records all others. */
void strict_ignore(strict_gl *strict, unsigned kinds);
/* Uses of this buffer of the host's need no barriers between them. */
void strict_exempt_buffer(strict_gl *strict, uint32_t buffer);
/* Call after wn_view_bind, which is meant to leave buffers bound. */
void strict_accept_bindings(strict_gl *strict);
/* The kernels that the library compiles from now on check each index into a buffer, into shared
 * memory or into a local array. They run slower, and each dispatch drains the GPU. */
void strict_check_bounds(strict_gl *strict);
/* Records a fault for each object that the library made and has not deleted. */
void strict_check_leaks(strict_gl *strict);

/* Time. The GPU's results reach memory that is mapped for reading only once the reader has seen a
 * later fence signal, so a read that comes too early finds old bytes. */

/* Fences and queries finish this many strict_end_frame calls after they are issued, or when
 * something blocks on them. A new layer has 0. */
void strict_set_latency(strict_gl *strict, uint32_t frames);
/* Stands for the swap of buffers: it flushes, and the GPU gets a frame further. */
void strict_end_frame(strict_gl *strict);
/* While set, blocking on a fence that has not finished is a STRICT_STALL. */
void strict_forbid_waits(strict_gl *strict, bool forbid);

/* Sabotage of the library's calls. `nth` counts from 1, from now; 0 calls it off. */

void strict_drop_barrier(strict_gl *strict, uint32_t nth);
/* That fence claims to have signalled at once, and orders nothing. */
void strict_drop_fence(strict_gl *strict, uint32_t nth);
/* That request for buffer, texture or renderbuffer storage gives GL_OUT_OF_MEMORY. */
void strict_fail_allocation(strict_gl *strict, uint32_t nth);
/* So does that request for anything else: a name of any kind, a shader, a fence or a mapping. */
void strict_fail_creation(strict_gl *strict, uint32_t nth);
/* From now on no fence signals; waits time out at once. */
void strict_hang(strict_gl *strict);
/* From now on calls do nothing and give GL_CONTEXT_LOST, as after a reset of the GPU. */
void strict_lose_context(strict_gl *strict);

/* Counts. */

typedef struct strict_counts {
    uint64_t calls;
    uint64_t dispatches;
    uint64_t workgroups; /* of direct dispatches */
    uint64_t draws;      /* a multi-draw is one */
    uint64_t barriers;
    uint64_t fences;
    uint64_t queries;         /* of state: every glGet, glIs and glCheck */
    uint64_t most_draw_count; /* the largest drawcount or maxdrawcount of an indirect draw */
    uint64_t waits;           /* times blocked on a fence that had not finished */
    uint64_t allocations;     /* requests for storage, failed ones too */
    uint64_t creations;       /* the other requests that can fail */
    uint64_t bytes_uploaded;  /* passed in calls, or read by the GPU from mapped memory */
    uint64_t bytes_read;      /* returned by calls, or written by the GPU to mapped memory */
} strict_counts;

/* Each returns what was counted since its last call. */
strict_counts strict_take_counts(strict_gl *strict);
strict_counts strict_take_host_counts(strict_gl *strict);
/* The size of all the buffers that the library holds. */
uint64_t strict_buffer_bytes(const strict_gl *strict);
/* Its objects of every kind but fences. */
uint64_t strict_object_count(const strict_gl *strict);

#endif

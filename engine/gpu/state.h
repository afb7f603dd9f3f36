/* What a context holds. Where a part is only named here, the file that makes it keeps it private.
 */
#ifndef WN_GPU_STATE_H
#define WN_GPU_STATE_H

#include "base/heap.h"
#include "base/numbers.h"
#include "base/owned.h"
#include "gpu/driver.h"

enum {
    WN_MAX_FRAMES_IN_FLIGHT = 8,
    WN_MAX_CALL_DEPTH = 8, /* public calls within public calls, as the renderer makes them */
    WN_GLSL_SIZE = 12288,
    WN_GLSL_BINDINGS = 4, /* the storage blocks of wn_glsl's vertex stage */
    WN_KNOWN_BUFFERS = 8
};

/* A buffer of the host's that this call has found fit to use. */
typedef struct wn_known_buffer {
    GLuint name;
    size_t size;
} wn_known_buffer;

struct wn_context {
    GladGLContext gl;
    wn_limits limits;
    wn_heap heap;
    wn_context_stats stats; /* each module counts what it holds and does */
    uint32_t first_binding, frames_in_flight;
    bool owns_state;    /* WN_CONTEXT_OWNS_STATE: no state is saved, or put back */
    bool defers_fences; /* WN_CONTEXT_ONE_FENCE_A_FRAME */

    struct wn_timeline *timeline;
    struct wn_bindings *bindings;
    struct wn_upload_ring *ring;
    struct wn_programs *programs;
    struct wn_binaries *binaries;     /* NULL if none are kept */
    struct wn_timestamps *timestamps; /* NULL while the profiler is off */

    GLbitfield unsynced; /* the barrier bits not issued since shaders last ran */
    bool unpublished;    /* our kernels have run since the last full barrier */
    bool lost;           /* a driver reports a reset only for a while */

    uint32_t call_depth, scope_depth;
    uint32_t scope_depth_at_call[WN_MAX_CALL_DEPTH];
    uint32_t host_scopes; /* open ones, counted even while the profiler is off */
    uint32_t known_buffer_count;
    wn_known_buffer known_buffers[WN_KNOWN_BUFFERS];

    wn_owned *owned;
    char vertex_glsl[WN_GLSL_SIZE];
    char binding_glsl[40]; /* defines WN_FIRST_BINDING, as that does */
};

/* Of the eight storage bindings that every driver has, the four that are not wn_glsl's. */
static inline GLuint wn_spare_binding(const wn_context *context, uint32_t n) {
    return n < context->first_binding ? n : n + WN_GLSL_BINDINGS;
}

#endif

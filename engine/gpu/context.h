/* The context, and the bracket around every public call that touches OpenGL. */
#ifndef WN_GPU_CONTEXT_H
#define WN_GPU_CONTEXT_H

#include "base/descriptor.h"
#include "base/heap.h"
#include "base/numbers.h"
#include "base/owned.h"
#include "gpu/bindings.h"
#include "gpu/buffer.h"
#include "gpu/driver.h"
#include "gpu/kernel.h"
#include "gpu/legacy.h"
#include "gpu/profiler.h"
#include "gpu/program.h"
#include "gpu/scope.h"
#include "gpu/sync.h"
#include "gpu/upload_ring.h"

#include <winnow/context.h>

enum {
    WN_MAX_CALL_DEPTH = 8, /* public calls within public calls, as the renderer makes them */
    WN_GLSL_SIZE = 8192
};

struct wn_context {
    GladGLContext gl;
    wn_limits limits;
    wn_heap heap;
    wn_context_stats stats; /* each module counts what it holds and does */
    uint32_t first_binding;
    bool owns_state; /* WN_CONTEXT_OWNS_STATE */

    wn_bindings bindings;
    wn_programs programs;
    wn_legacy_programs legacy;
    wn_upload_ring ring;
    GLbitfield unsynced; /* the barrier bits not issued since shaders last ran */
    bool unpublished;    /* our kernels have run since the last full barrier */
    bool lost;           /* a driver reports a reset only for a while */

    uint32_t call_depth, scope_depth;
    uint32_t scope_depth_at_call[WN_MAX_CALL_DEPTH];

    wn_profiler *profiler; /* NULL while it is off */
    uint32_t host_scopes;  /* open ones, counted even then */

    wn_owned *owned;
    char vertex_glsl[WN_GLSL_SIZE];
};

/* A public call that touches OpenGL runs between these two. The beginning makes no OpenGL call. The
 * end closes the scopes that a failure left open, makes what kernels wrote visible to the host,
 * puts back the host's bindings if it is the outermost, and names the call in a
 * failure's message. */
WN_INTERNAL void wn_call_begin(wn_context *context);
WN_INTERNAL wn_result wn_call_end(wn_context *context, const char *call, wn_result result);

/* `WN_REQUIRE(view); return WN_CALL(view->context, prepare(view, camera));`
 * `context` is evaluated twice, and perhaps after `work`. */
#define WN_CALL(context, work) (wn_call_begin(context), wn_call_end((context), __func__, (work)))

/* What every module keeps for the context's whole life, such as scratch buffers: `size` zeroed
 * bytes that start with a wn_owned, made at first use and found again by `destroy`, which disowns
 * and frees them. NULL if the allocator refuses. */
WN_INTERNAL void *wn_context_part(wn_context *context, size_t size, void (*destroy)(wn_owned *));

#endif

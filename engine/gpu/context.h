/* All of this folder that most modules need, and the context's own life. */
#ifndef WN_GPU_CONTEXT_H
#define WN_GPU_CONTEXT_H

#include "base/descriptor.h"
#include "gpu/bindings.h"
#include "gpu/buffer.h"
#include "gpu/call.h"
#include "gpu/kernel.h"
#include "gpu/program_cache.h"
#include "gpu/scope.h"
#include "gpu/state.h"
#include "gpu/sync.h"
#include "gpu/upload_ring.h"

/* What every module keeps for the context's whole life, such as scratch buffers: `size` zeroed
 * bytes that start with a wn_owned, made at first use and found again by `destroy`, which disowns
 * and frees them. NULL if the allocator refuses. */
WN_INTERNAL void *wn_context_module_state(wn_context *context, size_t size,
                                          void (*destroy)(wn_owned *));

#endif

#include "gpu/sync.h"

#include "gpu/state.h"

void wn_barrier(wn_context *context, GLbitfield next_use) {
    if (next_use & context->unsynced) {
        /* All bits together are a value of their own; a part of them is not. */
        context->gl.MemoryBarrier(next_use == GL_ALL_BARRIER_BITS ? next_use
                                                                  : next_use & context->unsynced);
        context->unsynced &= ~next_use;
        context->stats.barriers++;
    }
}

void wn_shaders_ran(wn_context *context) {
    context->unsynced = GL_ALL_BARRIER_BITS;
}

void wn_publish(wn_context *context) {
    if (context->unpublished) {
        wn_barrier(context, GL_ALL_BARRIER_BITS);
        context->unpublished = false;
    }
}

void wn_before_draw(wn_context *context) {
    wn_publish(context);
    wn_shaders_ran(context);
}

wn_result wn_check_device(wn_context *context) {
    if (context->limits.reports_resets && context->gl.GetGraphicsResetStatus() != GL_NO_ERROR) {
        context->lost = true;
    }
    return context->lost ? WN_FAIL(WN_ERROR_DEVICE, "the OpenGL context was lost") : WN_OK;
}

wn_result wn_refused(wn_context *context, const char *label) {
    WN_TRY(wn_check_device(context));
    return WN_FAIL(WN_ERROR_MEMORY, "the driver refused to create %s", label);
}

#include "gpu/timeline.h"

#include "gpu/state.h"
#include "gpu/sync.h"

#include <string.h>

enum {
    MAX_FENCES = 128,
    /* A GPU's watchdog fires within seconds, but a software driver can take a minute a frame. */
    WAIT_SECONDS = 120
};

typedef struct fence {
    GLsync sync;
    uint64_t number;
} fence;

typedef struct wn_timeline {
    uint64_t issued, passed, requested;
    uint32_t count;
    fence fences[MAX_FENCES]; /* issued and not passed, the oldest first */
} wn_timeline;

wn_result wn_timeline_create(wn_context *context) {
    context->timeline = wn_allocate(&context->heap, sizeof(wn_timeline));
    return context->timeline ? WN_OK : WN_ERROR_MEMORY;
}

static void delete_oldest(wn_context *context, uint32_t count) {
    wn_timeline *timeline = context->timeline;
    for (uint32_t i = 0; i < count; i++) {
        context->gl.DeleteSync(timeline->fences[i].sync);
    }
    timeline->count -= count;
    memmove(timeline->fences, timeline->fences + count, timeline->count * sizeof(fence));
}

void wn_timeline_destroy(wn_context *context) {
    if (context->timeline) {
        delete_oldest(context, context->timeline->count);
        wn_free(&context->heap, context->timeline, sizeof(wn_timeline));
    }
}

uint64_t wn_fence_next(const wn_context *context) {
    return context->timeline->issued + 1;
}

wn_result wn_fence_issue(wn_context *context) {
    wn_timeline *timeline = context->timeline;
    wn_publish(context);
    GLsync sync = context->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!sync) {
        /* A fence comes after a call's changes, when it is too late to refuse the call. */
        WN_TRY(wn_check_device(context));
        context->gl.Finish();
        context->stats.fence_waits++;
        delete_oldest(context, timeline->count);
        timeline->passed = ++timeline->issued;
        return WN_OK;
    }
    /* The newest gives way, so that the older ones still signal however far the GPU lags. */
    if (timeline->count == MAX_FENCES) {
        context->gl.DeleteSync(timeline->fences[--timeline->count].sync);
    }
    timeline->fences[timeline->count++] = (fence){sync, ++timeline->issued};
    return WN_OK;
}

void wn_fence_request(wn_context *context) {
    context->timeline->requested = wn_fence_next(context);
}

wn_result wn_timeline_end_call(wn_context *context) {
    const wn_timeline *timeline = context->timeline;
    return timeline->requested > timeline->issued ? wn_fence_issue(context) : WN_OK;
}

static wn_result pass_sync(wn_context *context, GLsync sync, bool wait) {
    const GladGLContext *gl = &context->gl;
    GLenum status = gl->ClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, 0);
    if (status == GL_TIMEOUT_EXPIRED && !wait) {
        return WN_NOT_READY;
    }
    context->stats.fence_waits += status == GL_TIMEOUT_EXPIRED;
    for (int second = 0; status == GL_TIMEOUT_EXPIRED && second < WAIT_SECONDS; second++) {
        WN_TRY(wn_check_device(context));
        status = gl->ClientWaitSync(sync, GL_SYNC_FLUSH_COMMANDS_BIT, 1000000000);
    }
    /* A lost context reports every fence as signalled. */
    WN_TRY(wn_check_device(context));
    if (status == GL_TIMEOUT_EXPIRED) {
        return WN_FAIL(WN_ERROR_DEVICE, "the GPU did not reach a fence in %d s", WAIT_SECONDS);
    }
    if (status != GL_ALREADY_SIGNALED && status != GL_CONDITION_SATISFIED) {
        return WN_FAIL(WN_ERROR_DEVICE, "the driver could not wait for a fence");
    }
    return WN_OK;
}

wn_result wn_fence_pass(wn_context *context, uint64_t number, wn_patience patience) {
    wn_timeline *timeline = context->timeline;
    if (number > timeline->issued) {
        WN_TRY(patience == WN_PEEK ? WN_NOT_READY : wn_fence_issue(context));
    }
    if (number <= timeline->passed) {
        return WN_OK;
    }
    uint32_t at = 0;
    while (timeline->fences[at].number < number) {
        at++;
    }
    WN_TRY(pass_sync(context, timeline->fences[at].sync, patience == WN_WAIT));
    timeline->passed = timeline->fences[at].number;
    delete_oldest(context, at + 1);
    return WN_OK;
}

#include "gpu/timestamps.h"

#include "gpu/timeline.h"

#include <string.h>

wn_result wn_timestamps_create(wn_context *context) {
    wn_timestamps *timestamps = wn_allocate(&context->heap, sizeof *timestamps);
    if (!timestamps) {
        return WN_ERROR_MEMORY;
    }
    const char *renderer = (const char *)context->gl.GetString(GL_RENDERER);
    timestamps->driver_bins_them = renderer && strstr(renderer, "llvmpipe") == renderer;
    timestamps->frame = 1;
    timestamps->open_scope = WN_NO_SCOPE;
    context->timestamps = timestamps;
    return WN_OK;
}

void wn_timestamps_destroy(wn_context *context) {
    wn_timestamps *timestamps = context->timestamps;
    for (size_t frame = 0; timestamps && frame < WN_TIMED_FRAMES; frame++) {
        const wn_timed_scope *scopes = timestamps->frames[frame].scopes;
        for (size_t i = 0; i < WN_PROFILE_MAX_SCOPES && scopes[i].queries[0]; i++) {
            context->gl.DeleteQueries(2, scopes[i].queries);
        }
    }
    wn_free(&context->heap, timestamps, sizeof *timestamps);
    context->timestamps = NULL;
}

static bool make_queries(wn_context *context, wn_timed_scope *scope) {
    for (int i = 0; i < 2; i++) {
        if (scope->queries[i] != 0) {
            continue;
        }
        context->gl.CreateQueries(GL_TIMESTAMP, 1, &scope->queries[i]);
        if (scope->queries[i] == 0) {
            return false;
        }
        context->gl.ObjectLabel(GL_QUERY, scope->queries[i], -1, "winnow: profiler");
    }
    return true;
}

/* llvmpipe bins a timestamp with the draws around it, and would time only their last tile. */
static void take_timestamp(wn_context *context, GLuint query) {
    if (context->timestamps->driver_bins_them) {
        context->gl.Flush();
    }
    context->gl.QueryCounter(query, GL_TIMESTAMP);
    if (context->timestamps->driver_bins_them) {
        context->gl.Flush();
    }
}

void wn_timestamps_open(wn_context *context, const char *name) {
    wn_timestamps *timestamps = context->timestamps;
    if (!timestamps) {
        return;
    }
    wn_timed_frame *frame = wn_timed_frame_of(timestamps, timestamps->frame);
    if (timestamps->open_dropped > 0 || frame->count == WN_PROFILE_MAX_SCOPES ||
        !make_queries(context, &frame->scopes[frame->count])) {
        timestamps->open_dropped++;
        frame->dropped++;
        return;
    }

    wn_timed_scope *scope = &frame->scopes[frame->count];
    memset(scope->name, 0, sizeof scope->name);
    memcpy(scope->name, name, WN_MIN(strlen(name), sizeof scope->name - 1));
    scope->parent = timestamps->open_scope;
    timestamps->open_scope = frame->count++;
    take_timestamp(context, scope->queries[0]);
}

void wn_timestamps_close(wn_context *context) {
    wn_timestamps *timestamps = context->timestamps;
    if (!timestamps) {
        return;
    }
    if (timestamps->open_dropped > 0) {
        timestamps->open_dropped--;
        return;
    }
    const wn_timed_frame *frame = wn_timed_frame_of(timestamps, timestamps->frame);
    const wn_timed_scope *scope = &frame->scopes[timestamps->open_scope];
    take_timestamp(context, scope->queries[1]);
    timestamps->open_scope = scope->parent;
}

void wn_timestamps_end_frame(wn_context *context) {
    wn_timestamps *timestamps = context->timestamps;
    if (timestamps) {
        wn_timed_frame_of(timestamps, timestamps->frame)->fence = wn_fence_next(context);
        wn_timed_frame *next = wn_timed_frame_of(timestamps, ++timestamps->frame);
        next->count = next->dropped = 0;
    }
}

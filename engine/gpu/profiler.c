/* The profiler's public calls: the host's scopes, and reading a frame's timestamps. */
#include "base/descriptor.h"
#include "gpu/bindings.h"
#include "gpu/call.h"
#include "gpu/scope.h"
#include "gpu/timeline.h"
#include "gpu/timestamps.h"

#include <string.h>

static wn_result enable(wn_context *context, bool enabled) {
    if (enabled == (context->timestamps != NULL)) {
        return WN_OK;
    }
    WN_TRY(wn_check_outside_scopes(context));
    if (enabled) {
        return wn_timestamps_create(context);
    }
    wn_timestamps_destroy(context);
    return WN_OK;
}

wn_result wn_profiler_enable(wn_context *context, bool enabled) {
    WN_REQUIRE(context);
    return WN_NAMED(enable(context, enabled));
}

wn_result wn_profiler_begin(wn_context *context, const char *name) {
    WN_REQUIRE(context);
    WN_REQUIRE(name);
    const size_t length = strlen(name);
    WN_CHECK(length > 0 && length < WN_PROFILE_NAME_SIZE,
             "%s: name has %zu bytes, and must have 1 to %d", __func__, length,
             WN_PROFILE_NAME_SIZE - 1);
    context->host_scopes++;
    wn_timestamps_open(context, name);
    return WN_OK;
}

wn_result wn_profiler_end(wn_context *context) {
    WN_REQUIRE(context);
    WN_CHECK(context->host_scopes > 0, "%s: no scope is open", __func__);
    context->host_scopes--;
    wn_timestamps_close(context);
    return WN_OK;
}

static wn_profile_total *total_named(wn_read_frame *read, const char *name) {
    wn_profile_total *total = read->totals;
    for (; total < read->totals + read->profile.total_count; total++) {
        if (strcmp(total->name, name) == 0) {
            return total;
        }
    }
    read->profile.total_count++;
    *total = (wn_profile_total){0};
    memcpy(total->name, name, sizeof total->name);
    return total;
}

/* `earliest` is the latest time at which the scopes before it started or ended. A driver whose
 * units keep clocks of their own can report them a little out of order. */
static wn_profile_scope read_scope(wn_context *context, const wn_timed_scope *timed,
                                   const wn_profile_scope *parent, uint64_t earliest) {
    GLuint64 ns[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        context->gl.GetQueryObjectui64v(timed->queries[i], GL_QUERY_RESULT, &ns[i]);
    }
    const uint64_t latest = parent ? parent->start_ns + parent->gpu_ns : UINT64_MAX;
    const uint64_t start = WN_MIN(WN_MAX(ns[0], earliest), latest);
    const uint64_t end = WN_MIN(WN_MAX(ns[1], start), latest);

    wn_profile_scope scope = {
        .start_ns = start, .gpu_ns = end - start, .depth = parent ? parent->depth + 1 : 0};
    memcpy(scope.name, timed->name, sizeof scope.name);
    return scope;
}

/* The end of the scope's elder sibling, or else the start of its parent. */
static uint64_t earliest_start(const wn_read_frame *read, const wn_timed_frame *frame,
                               uint32_t index) {
    if (index == 0) {
        return 0;
    }
    const uint32_t parent = frame->scopes[index].parent;
    uint32_t sibling = index - 1;
    if (sibling == parent) {
        return read->scopes[parent].start_ns;
    }
    while (frame->scopes[sibling].parent != parent) {
        sibling = frame->scopes[sibling].parent;
    }
    return read->scopes[sibling].start_ns + read->scopes[sibling].gpu_ns;
}

static void read_frame(wn_context *context, uint64_t number) {
    wn_read_frame *read = &context->timestamps->latest;
    const wn_timed_frame *frame = wn_timed_frame_of(context->timestamps, number);
    read->profile = (wn_profile){.frame = number,
                                 .scopes = read->scopes,
                                 .totals = read->totals,
                                 .scope_count = frame->count,
                                 .dropped = frame->dropped};
    /* With a buffer bound there, results would go to it and not to us. */
    wn_bind_buffer(context, GL_QUERY_BUFFER, 0);

    for (uint32_t i = 0; i < frame->count; i++) {
        const wn_timed_scope *timed = &frame->scopes[i];
        const wn_profile_scope *parent =
            timed->parent == WN_NO_SCOPE ? NULL : &read->scopes[timed->parent];
        read->scopes[i] = read_scope(context, timed, parent, earliest_start(read, frame, i));

        const uint64_t ns = read->scopes[i].gpu_ns;
        wn_profile_total *total = total_named(read, timed->name);
        total->count++;
        total->gpu_ns += ns;
        if (parent) {
            total_named(read, parent->name)->gpu_ns -= ns;
        } else {
            read->profile.gpu_ns += ns;
        }
    }
}

static wn_result read_newest_finished(wn_context *context, bool wait) {
    wn_timestamps *timestamps = context->timestamps;
    for (uint64_t number = timestamps->frame - 1;
         number > timestamps->latest.profile.frame && timestamps->frame - number < WN_TIMED_FRAMES;
         number--) {
        const wn_result passed = wn_fence_pass(
            context, wn_timed_frame_of(timestamps, number)->fence, wait ? WN_WAIT : WN_PEEK);
        if (passed == WN_OK) {
            read_frame(context, number);
        } else if (passed != WN_NOT_READY) {
            return passed;
        }
    }
    return timestamps->latest.profile.frame > 0 ? WN_OK : WN_NOT_READY;
}

static wn_result read_profile(wn_context *context, bool wait, wn_profile *profile) {
    WN_TRY(wn_check_output("profile", profile));
    wn_timestamps *timestamps = context->timestamps;
    if (!timestamps) {
        return WN_NOT_READY;
    }
    WN_TRY(read_newest_finished(context, wait));
    timestamps->latest.profile.age =
        (uint32_t)(timestamps->frame - 1 - timestamps->latest.profile.frame);
    wn_write_output(profile, &timestamps->latest.profile, sizeof timestamps->latest.profile);
    return WN_OK;
}

wn_result wn_profiler_read(wn_context *context, bool wait, wn_profile *profile) {
    WN_REQUIRE(context);
    return WN_CALL(context, read_profile(context, wait, profile));
}

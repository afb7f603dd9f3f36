#include "gpu/profiler.h"

#include "gpu/context.h"

#include <winnow/profiler.h>

#include <string.h>

enum {
    FRAME_SLOTS = WN_MAX_RING_PARTS + 2, /* those in flight, one finished and one being recorded */
    NO_SCOPE = WN_PROFILE_MAX_SCOPES
};

typedef struct timed_scope {
    char name[WN_PROFILE_NAME_SIZE];
    GLuint timestamps[2]; /* made at first use, and kept */
    uint32_t parent;
} timed_scope;

typedef struct timed_frame {
    timed_scope scopes[WN_PROFILE_MAX_SCOPES];
    uint32_t count, dropped;
    GLsync fence;
} timed_frame;

struct wn_profiler {
    timed_frame slots[FRAME_SLOTS];
    uint64_t frame; /* the one being recorded */
    uint32_t open_scope;
    uint32_t open_dropped; /* scopes inside it that found no room */
    bool driver_bins_timestamps;

    wn_profile latest; /* its frame is 0 until one has been read */
    wn_profile_scope scopes[WN_PROFILE_MAX_SCOPES];
    wn_profile_total totals[WN_PROFILE_MAX_SCOPES];
};

static timed_frame *slot_of(wn_profiler *profiler, uint64_t frame) {
    return &profiler->slots[frame % FRAME_SLOTS];
}

static bool make_timestamps(wn_context *context, timed_scope *scope) {
    for (int i = 0; i < 2; i++) {
        if (scope->timestamps[i] != 0) {
            continue;
        }
        context->gl.CreateQueries(GL_TIMESTAMP, 1, &scope->timestamps[i]);
        if (scope->timestamps[i] == 0) {
            return false;
        }
        context->gl.ObjectLabel(GL_QUERY, scope->timestamps[i], -1, "winnow: profiler");
    }
    return true;
}

/* llvmpipe bins a timestamp with the draws around it, and would time only their last tile. */
static void take_timestamp(wn_context *context, GLuint timestamp) {
    if (context->profiler->driver_bins_timestamps) {
        context->gl.Flush();
    }
    context->gl.QueryCounter(timestamp, GL_TIMESTAMP);
    if (context->profiler->driver_bins_timestamps) {
        context->gl.Flush();
    }
}

void wn_profiler_open_scope(wn_context *context, const char *name) {
    wn_profiler *profiler = context->profiler;
    if (!profiler) {
        return;
    }
    timed_frame *frame = slot_of(profiler, profiler->frame);
    if (profiler->open_dropped > 0 || frame->count == WN_PROFILE_MAX_SCOPES ||
        !make_timestamps(context, &frame->scopes[frame->count])) {
        profiler->open_dropped++;
        frame->dropped++;
        return;
    }

    timed_scope *scope = &frame->scopes[frame->count];
    memset(scope->name, 0, sizeof scope->name);
    memcpy(scope->name, name, WN_MIN(strlen(name), sizeof scope->name - 1));
    scope->parent = profiler->open_scope;
    profiler->open_scope = frame->count++;
    take_timestamp(context, scope->timestamps[0]);
}

void wn_profiler_close_scope(wn_context *context) {
    wn_profiler *profiler = context->profiler;
    if (!profiler) {
        return;
    }
    if (profiler->open_dropped > 0) {
        profiler->open_dropped--;
        return;
    }
    const timed_scope *scope = &slot_of(profiler, profiler->frame)->scopes[profiler->open_scope];
    take_timestamp(context, scope->timestamps[1]);
    profiler->open_scope = scope->parent;
}

static wn_result check_outside_scopes(const wn_context *context) {
    WN_CHECK(context->host_scopes == 0 && context->scope_depth == 0,
             "a wn_profiler_begin lacks its wn_profiler_end");
    return WN_OK;
}

wn_result wn_profiler_end_frame(wn_context *context) {
    WN_TRY(check_outside_scopes(context));
    wn_profiler *profiler = context->profiler;
    if (!profiler) {
        return WN_OK;
    }
    WN_TRY(wn_fence_insert(context, &slot_of(profiler, profiler->frame)->fence, "profiler"));
    timed_frame *next = slot_of(profiler, ++profiler->frame);
    next->count = next->dropped = 0;
    return WN_OK;
}

void wn_profiler_destroy(wn_context *context) {
    wn_profiler *profiler = context->profiler;
    if (!profiler) {
        return;
    }
    for (timed_frame *frame = profiler->slots; frame < profiler->slots + FRAME_SLOTS; frame++) {
        for (size_t i = 0; i < WN_PROFILE_MAX_SCOPES && frame->scopes[i].timestamps[0]; i++) {
            context->gl.DeleteQueries(2, frame->scopes[i].timestamps);
        }
        wn_fence_destroy(context, &frame->fence);
    }
    wn_free(&context->heap, profiler, sizeof *profiler);
    context->profiler = NULL;
}

static wn_result enable(wn_context *context, bool enabled) {
    if (enabled == (context->profiler != NULL)) {
        return WN_OK;
    }
    WN_TRY(check_outside_scopes(context));
    if (!enabled) {
        wn_profiler_destroy(context);
        return WN_OK;
    }
    context->profiler = wn_allocate(&context->heap, sizeof *context->profiler);
    if (!context->profiler) {
        return WN_ERROR_MEMORY;
    }
    const char *renderer = (const char *)context->gl.GetString(GL_RENDERER);
    context->profiler->driver_bins_timestamps =
        renderer && strstr(renderer, "llvmpipe") == renderer;
    context->profiler->frame = 1;
    context->profiler->open_scope = NO_SCOPE;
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
    wn_profiler_open_scope(context, name);
    return WN_OK;
}

wn_result wn_profiler_end(wn_context *context) {
    WN_REQUIRE(context);
    WN_CHECK(context->host_scopes > 0, "%s: no scope is open", __func__);
    context->host_scopes--;
    wn_profiler_close_scope(context);
    return WN_OK;
}

static wn_profile_total *total_named(wn_profiler *profiler, const char *name) {
    wn_profile_total *total = profiler->totals;
    for (; total < profiler->totals + profiler->latest.total_count; total++) {
        if (strcmp(total->name, name) == 0) {
            return total;
        }
    }
    profiler->latest.total_count++;
    *total = (wn_profile_total){0};
    memcpy(total->name, name, sizeof total->name);
    return total;
}

/* `earliest` is the latest time at which the scopes before it started or ended. A driver whose
 * units keep clocks of their own can report them a little out of order. */
static wn_profile_scope read_scope(wn_context *context, const timed_scope *timed,
                                   const wn_profile_scope *parent, uint64_t earliest) {
    GLuint64 ns[2] = {0, 0};
    for (int i = 0; i < 2; i++) {
        context->gl.GetQueryObjectui64v(timed->timestamps[i], GL_QUERY_RESULT, &ns[i]);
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
static uint64_t earliest_start(const wn_profiler *profiler, const timed_frame *frame,
                               uint32_t index) {
    if (index == 0) {
        return 0;
    }
    const uint32_t parent = frame->scopes[index].parent;
    uint32_t sibling = index - 1;
    if (sibling == parent) {
        return profiler->scopes[parent].start_ns;
    }
    while (frame->scopes[sibling].parent != parent) {
        sibling = frame->scopes[sibling].parent;
    }
    return profiler->scopes[sibling].start_ns + profiler->scopes[sibling].gpu_ns;
}

static void read_frame(wn_context *context, uint64_t number) {
    wn_profiler *profiler = context->profiler;
    const timed_frame *frame = slot_of(profiler, number);
    profiler->latest = (wn_profile){.frame = number,
                                    .scopes = profiler->scopes,
                                    .totals = profiler->totals,
                                    .scope_count = frame->count,
                                    .dropped = frame->dropped};
    /* With a buffer bound there, results would go to it and not to us. */
    wn_bind_buffer(context, GL_QUERY_BUFFER, 0);

    for (uint32_t i = 0; i < frame->count; i++) {
        const timed_scope *timed = &frame->scopes[i];
        const wn_profile_scope *parent =
            timed->parent == NO_SCOPE ? NULL : &profiler->scopes[timed->parent];
        profiler->scopes[i] =
            read_scope(context, timed, parent, earliest_start(profiler, frame, i));

        const uint64_t ns = profiler->scopes[i].gpu_ns;
        wn_profile_total *total = total_named(profiler, timed->name);
        total->count++;
        total->gpu_ns += ns;
        if (parent) {
            total_named(profiler, parent->name)->gpu_ns -= ns;
        } else {
            profiler->latest.gpu_ns += ns;
        }
    }
}

static wn_result read_newest_finished(wn_context *context, bool wait) {
    wn_profiler *profiler = context->profiler;
    for (uint64_t number = profiler->frame - 1;
         number > profiler->latest.frame && profiler->frame - number < FRAME_SLOTS; number--) {
        const wn_result passed = wn_fence_pass(context, &slot_of(profiler, number)->fence, wait);
        if (passed == WN_OK) {
            read_frame(context, number);
        } else if (passed != WN_NOT_READY) {
            return passed;
        }
    }
    return profiler->latest.frame > 0 ? WN_OK : WN_NOT_READY;
}

static wn_result read_profile(wn_context *context, bool wait, wn_profile *profile) {
    WN_TRY(wn_check_output("profile", profile));
    wn_profiler *profiler = context->profiler;
    if (!profiler) {
        return WN_NOT_READY;
    }
    WN_TRY(read_newest_finished(context, wait));
    profiler->latest.age = (uint32_t)(profiler->frame - 1 - profiler->latest.frame);
    wn_write_output(profile, &profiler->latest, sizeof profiler->latest);
    return WN_OK;
}

wn_result wn_profiler_read(wn_context *context, bool wait, wn_profile *profile) {
    WN_REQUIRE(context);
    return WN_CALL(context, read_profile(context, wait, profile));
}

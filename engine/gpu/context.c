#include "gpu/context.h"

#include "gpu/binaries.h"
#include "gpu/timeline.h"
#include "gpu/timestamps.h"

#include <stdio.h>

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 3,
    DEFAULT_FIRST_BINDING = 4,
    DEFAULT_UPLOAD_BYTES = 8 << 20,
    MIN_UPLOAD_BYTES = 64 << 10,
    MAX_UPLOAD_BYTES = 1 << 30
};

static wn_result read_context_desc(const wn_context_desc *desc, wn_context_desc *checked) {
    WN_CHECK_GIVEN(desc);
    WN_TRY(WN_READ_DESC(desc, checked));
    WN_CHECK(checked->get_proc != NULL, "desc->get_proc is NULL");
    WN_CHECK(checked->allocator.resize || !checked->allocator.user,
             "desc->allocator has a user pointer but no resize function");
    WN_CHECK_FLAGS("desc->flags", checked->flags,
                   WN_CONTEXT_NO_STATE_RESTORE | WN_CONTEXT_OWNS_STATE | WN_CONTEXT_NO_SUBGROUPS |
                       WN_CONTEXT_ONE_FENCE_A_FRAME);
    WN_CHECK(checked->frames_in_flight <= WN_MAX_FRAMES_IN_FLIGHT,
             "desc->frames_in_flight (%u) is above %d", checked->frames_in_flight,
             WN_MAX_FRAMES_IN_FLIGHT);
    WN_CHECK(checked->reserved == 0, "desc->reserved is not 0");

    if (checked->frames_in_flight == 0) {
        checked->frames_in_flight = DEFAULT_FRAMES_IN_FLIGHT;
    }
    if (checked->first_binding == 0) {
        checked->first_binding = DEFAULT_FIRST_BINDING;
    }
    if (checked->upload_bytes == 0) {
        checked->upload_bytes = DEFAULT_UPLOAD_BYTES;
    }
    WN_CHECK(checked->upload_bytes >= MIN_UPLOAD_BYTES && checked->upload_bytes <= MAX_UPLOAD_BYTES,
             "desc->upload_bytes (%zu) must be from 64 KiB to 1 GiB", checked->upload_bytes);
    return WN_OK;
}

static wn_result start(wn_context *context, const wn_context_desc *desc) {
    WN_TRY(wn_driver_load(desc->get_proc, &context->gl, &context->limits));
    if (desc->first_binding > context->limits.storage_bindings - WN_GLSL_BINDINGS) {
        return WN_FAIL(WN_ERROR_LIMIT,
                       "desc->first_binding (%u) leaves fewer than %d of the driver's %u storage "
                       "bindings",
                       desc->first_binding, WN_GLSL_BINDINGS, context->limits.storage_bindings);
    }
    context->limits.subgroups &= !(desc->flags & WN_CONTEXT_NO_SUBGROUPS);
    const bool restore = !(desc->flags & (WN_CONTEXT_NO_STATE_RESTORE | WN_CONTEXT_OWNS_STATE));
    WN_TRY(wn_bindings_create(context, restore));
    WN_TRY(wn_timeline_create(context));
    WN_TRY(wn_binaries_create(context, desc->program_folder));
    WN_TRY(wn_programs_create(context));
    return wn_ring_create(context, desc->upload_bytes);
}

static wn_result create_context(const wn_context_desc *desc, wn_context **context) {
    WN_CHECK_GIVEN(context);
    wn_context_desc checked;
    WN_TRY(read_context_desc(desc, &checked));

    wn_heap heap = {.allocator = checked.allocator};
    wn_context *created = wn_allocate(&heap, sizeof *created);
    if (!created) {
        return WN_ERROR_MEMORY;
    }
    created->heap = heap;
    created->first_binding = checked.first_binding;
    (void)snprintf(created->binding_glsl, sizeof created->binding_glsl,
                   "#define WN_FIRST_BINDING %u\n", checked.first_binding);
    created->owns_state = (checked.flags & WN_CONTEXT_OWNS_STATE) != 0;
    created->defers_fences = (checked.flags & WN_CONTEXT_ONE_FENCE_A_FRAME) != 0;
    created->frames_in_flight = checked.frames_in_flight;

    const wn_result result = start(created, &checked);
    if (result != WN_OK) {
        wn_context_destroy(created);
        return result;
    }
    *context = created;
    return WN_OK;
}

wn_result wn_context_create(const wn_context_desc *desc, wn_context **context) {
    return WN_NAMED(create_context(desc, context));
}

void wn_context_destroy(wn_context *context) {
    if (!context) {
        return;
    }
    wn_destroy_owned(&context->owned);
    wn_timestamps_destroy(context);
    wn_programs_destroy(context);
    wn_binaries_destroy(context);
    wn_ring_destroy(context);
    wn_timeline_destroy(context);
    wn_bindings_destroy(context);
    wn_free(&context->heap, context, sizeof *context);
}

static wn_result end_frame(wn_context *context) {
    WN_TRY(wn_check_outside_scopes(context));
    wn_timestamps_end_frame(context);
    context->stats.frames++;
    for (wn_owned *item = context->owned; item; item = item->next) {
        if (item->frame_ended) {
            item->frame_ended(item);
        }
    }
    return wn_ring_advance(context);
}

wn_result wn_frame_end(wn_context *context) {
    WN_REQUIRE(context);
    return WN_CALL(context, end_frame(context));
}

wn_result wn_context_read_stats(const wn_context *context, wn_context_stats *stats) {
    WN_REQUIRE(context);
    WN_TRY(WN_NAMED(wn_check_output("stats", stats)));
    wn_context_stats current = context->stats;
    current.host_bytes = context->heap.bytes;
    wn_write_output(stats, &current, sizeof current);
    return WN_OK;
}

void *wn_context_module_state(wn_context *context, size_t size, void (*destroy)(wn_owned *)) {
    wn_owned **last = &context->owned;
    for (; *last; last = &(*last)->next) {
        if ((*last)->destroy == destroy) {
            return *last;
        }
    }
    /* At the list's end, so that it outlives all that may use it. */
    wn_owned *state = wn_allocate(&context->heap, size);
    if (state) {
        wn_own(last, state, destroy);
    }
    return state;
}

#include "view/events.h"

#include "view/view.h"

#include <string.h>

#include "embedded/view/drain.comp.h"
#include "embedded/view/observe.comp.h"
#include "embedded/view/requeue.comp.h"

static const wn_legacy_kernel observe_kernel = {"view/observe", view_observe_comp, WN_VIEW_SWITCHES};
static const wn_legacy_kernel drain_kernel = {"view/drain", view_drain_comp, ""};
static const wn_legacy_kernel requeue_kernel = {"view/requeue", view_requeue_comp, ""};

enum { MOST_IN_A_CHUNK = 32767 };

/* A chunk's first record is its header. */
typedef struct chunk_header {
    uint32_t taken, left;
} chunk_header;

static uint32_t chunk_size(const wn_context *context) {
    const size_t fit = context->limits.binding_size / 2 / sizeof(wn_change);
    return (uint32_t)WN_MIN(fit, MOST_IN_A_CHUNK);
}

static void forget(wn_observer *observer, uint32_t index, uint64_t serial) {
    wn_view *view = (wn_view *)observer;
    wn_inbox_forget(&view->events.inbox, index, (uint32_t)serial);
}

wn_result wn_events_create(wn_view *view) {
    wn_events *events = &view->events;
    for (uint32_t i = 0; i < WN_COUNT_OF(events->bands); i++) {
        events->bands[i] = i < view->desc.band_count ? view->desc.bands[i] : -1;
    }
    /* New memory is zero, which must not read as "awake last time". */
    events->observation = events->received = events->acknowledged = 1;
    view->observer.forget = forget;
    return wn_readback_create(view->context, &events->chunks,
                              (1 + chunk_size(view->context)) * sizeof(wn_change), "winnow events");
}

void wn_events_destroy(wn_view *view) {
    wn_events *events = &view->events;
    wn_storage_destroy(view->context, &events->watched);
    wn_storage_destroy(view->context, &events->awake);
    wn_readback_destroy(view->context, &events->chunks);
    wn_inbox_destroy(&view->context->heap, &events->inbox);
}

/* For the kernels that need only the queue, and may run between prepares. */
static wn_result run_on_queue(wn_view *view, const wn_legacy_kernel *kernel, uint32_t queue_size,
                              wn_range chunk, size_t groups) {
    const wn_view_params params = {.queue_size = queue_size,
                                   .chunk_size = chunk_size(view->context)};
    const wn_legacy_launch launch = {
        .kernel = kernel,
        .buffers[WN_BIND_WORK] = wn_whole(view->work),
        .buffers[WN_BIND_FIRST] = chunk,
        .buffers[WN_BIND_SECOND] = wn_whole(view->events.watched),
        WN_PARAMS(params),
        .groups = groups,
    };
    return wn_legacy_run(view->context, &launch);
}

static wn_result grow_queue(wn_view *view, uint32_t size) {
    wn_events *events = &view->events;
    WN_TRY(wn_inbox_make_room(&view->context->heap, &events->inbox, size));
    WN_TRY(wn_view_reserve(view, &events->watched, WN_QUEUE_HEADER_SIZE + size * sizeof(wn_watch),
                           "winnow watched objects"));
    if (events->queue_size > 0) {
        WN_TRY(wn_legacy_kernel_program(view->context, &requeue_kernel, 0, NULL));
        wn_fill(view->context, wn_part(events->watched, 0, WN_QUEUE_HEADER_SIZE), 0);
        wn_scope_begin(view->context, "events");
        WN_TRY(run_on_queue(view, &requeue_kernel, size, (wn_range){0}, wn_divide_up(size, 64)));
        wn_scope_end(view->context);
    }
    events->queue_size = size;
    return WN_OK;
}

uint32_t wn_events_first_reordered(const wn_view *view) {
    const wn_snapshot scene = wn_scene_snapshot(view->scene), *upkeep = &scene;
    if (upkeep->sorts == view->events.sorts) {
        return UINT32_MAX;
    }
    return upkeep->last_whole_sort > view->events.sorts ? 0
                                                        : upkeep->recent_begin / WN_CLUSTER_SLOTS;
}

wn_result wn_events_make_room(wn_view *view, wn_plan *plan) {
    if (!(plan->switches & WN_WITH_WATCHED)) {
        return WN_OK;
    }
    wn_events *events = &view->events;
    const wn_snapshot scene = wn_scene_snapshot(view->scene), *store = &scene;
    WN_TRY(wn_view_reserve(view, &events->awake,
                           store->slot_capacity / WN_CLUSTER_SLOTS * sizeof(uint32_t),
                           "winnow awake clusters"));
    if (store->capacity > events->queue_size) {
        WN_TRY(grow_queue(view, store->capacity));
    }

    wn_view_params *params = &plan->params;
    memcpy(params->bands, events->bands, sizeof params->bands);
    params->band_count = view->desc.band_count;
    params->observation = events->observation + 1;
    params->acknowledged = events->acknowledged;
    params->observed_serial = (uint32_t)events->serial;
    params->queue_size = events->queue_size;
    return WN_OK;
}

/* Takes in the chunks that have arrived; with `wait`, all that are on their way. */
static wn_result receive(wn_view *view, bool wait) {
    wn_events *events = &view->events;
    wn_arrival arrival;
    wn_result result;
    while ((result = wn_readback_pop(view->context, &events->chunks, wait, &arrival)) == WN_OK) {
        const chunk_header header = *(const chunk_header *)arrival.bytes;
        wn_inbox_merge(&events->inbox, (const wn_change *)arrival.bytes + 1, header.taken,
                       (uint32_t)arrival.tag);
        view->context->stats.downloaded_bytes += (1 + header.taken) * sizeof(wn_change);
        if (header.left == 0) {
            events->received = events->chunk_observations[arrival.part];
        }
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

/* With the ring full, the changes stay in the GPU's queue, where later ones merge with them. */
static wn_result send_chunk(wn_view *view) {
    wn_events *events = &view->events;
    if (wn_readback_full(&events->chunks)) {
        return WN_OK;
    }
    events->chunk_observations[wn_readback_next_part(&events->chunks)] = events->observation;
    wn_scope_begin(view->context, "events");
    WN_TRY(run_on_queue(view, &drain_kernel, events->queue_size,
                        wn_readback_next_range(&events->chunks), 1));
    wn_scope_end(view->context);
    return wn_readback_commit(view->context, &events->chunks, events->serial);
}

wn_result wn_events_observe(wn_view *view) {
    if (!(view->plan.switches & WN_WITH_WATCHED)) {
        return WN_OK;
    }
    wn_events *events = &view->events;
    wn_legacy_launch launch = wn_view_launch(view, &observe_kernel, WN_WITH_HISTORY);
    launch.buffers[WN_BIND_MODELS] = wn_scene_snapshot(view->scene).identities;
    launch.buffers[WN_BIND_FIRST] = wn_whole(events->awake);
    launch.buffers[WN_BIND_SECOND] = wn_whole(events->watched);
    launch.indirect = wn_per_cluster(view, WN_PASS_MAIN);
    wn_scope_begin(view->context, "events");
    WN_TRY(wn_legacy_run(view->context, &launch));
    wn_scope_end(view->context);
    events->observation++;
    events->serial = view->plan.serial;
    events->sorts = wn_scene_snapshot(view->scene).sorts;

    WN_TRY(receive(view, false));
    return send_chunk(view);
}

static wn_result catch_up(wn_view *view, bool wait) {
    wn_events *events = &view->events;
    WN_TRY(receive(view, wait));
    while (events->received != events->observation && events->chunks.pending == 0) {
        WN_TRY(send_chunk(view));
        if (wait) {
            WN_TRY(receive(view, true));
        }
    }
    return WN_OK;
}

static wn_result read_events(wn_view *view, bool wait, wn_event *events, size_t capacity,
                             size_t *count) {
    WN_CHECK(view->desc.flags & WN_VIEW_EVENTS, "the view was made without WN_VIEW_EVENTS");
    WN_CHECK(capacity == 0 || events != NULL, "events is NULL");
    WN_CHECK_GIVEN(count);
    WN_CHECK(!wait || !view->observer.holds_slots,
             "the latest prepare has no events until wn_view_prepare_late");
    WN_TRY(catch_up(view, wait));
    *count = wn_inbox_take(&view->events.inbox, view->desc.band_count, events, capacity);
    if (*count < capacity) {
        view->events.acknowledged = view->events.received;
    }
    return WN_OK;
}

wn_result wn_view_read_events(wn_view *view, bool wait, wn_event *events, size_t capacity,
                              size_t *count) {
    WN_REQUIRE(view);
    return WN_CALL(view->context, read_events(view, wait, events, capacity, count));
}

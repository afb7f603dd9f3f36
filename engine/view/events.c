#include "view/events.h"

#include <string.h>

#include "embedded/view/drain.comp.h"
#include "embedded/view/observe.comp.h"
#include "embedded/view/requeue.comp.h"

static const wn_kernel observe_kernel = WN_KERNEL(view_observe_comp);
static const wn_kernel drain_kernel = WN_KERNEL(view_drain_comp);
static const wn_kernel requeue_kernel = WN_KERNEL(view_requeue_comp);

enum { MOST_IN_A_CHUNK = 32766 };

static uint32_t chunk_size(const wn_context *context) {
    const size_t fit = context->limits.binding_size / 2 / sizeof(wn_change);
    return (uint32_t)WN_MIN(fit, MOST_IN_A_CHUNK);
}

static size_t chunk_bytes(uint32_t changes) {
    return sizeof(wn_chunk_header) + changes * sizeof(wn_change);
}

wn_result wn_events_create(wn_context *context, wn_events *events, const wn_view_desc *desc) {
    events->band_count = desc->band_count;
    for (uint32_t i = 0; i < WN_COUNT_OF(events->bands); i++) {
        events->bands[i] = i < desc->band_count ? desc->bands[i] : -1;
    }
    /* New memory is zero, which must not read as "awake last time". */
    events->observation = events->received = events->acknowledged = 1;
    return wn_readback_create(context, &events->chunks, chunk_bytes(chunk_size(context)),
                              "winnow events");
}

void wn_events_destroy(wn_context *context, wn_events *events) {
    wn_storage_destroy(context, &events->watched);
    wn_storage_destroy(context, &events->awake);
    wn_readback_destroy(context, &events->chunks);
    wn_inbox_destroy(&context->heap, &events->inbox);
}

wn_result wn_events_compile(wn_context *context, wn_variant variant) {
    const wn_kernel *const kernels[] = {&observe_kernel, &drain_kernel, &requeue_kernel};
    return wn_kernels_compile(context, kernels, WN_COUNT_OF(kernels), variant);
}

static wn_result requeue(wn_context *context, const wn_events *events, uint32_t size) {
    const wn_queue_params params = {.queue_size = size};
    wn_fill(context, wn_part(events->watched, 0, sizeof(wn_event_queue)), 0);
    wn_scope_begin(context, "events");
    WN_TRY(wn_run(context, &(wn_launch){.kernel = &requeue_kernel,
                                        .buffers = {{"Watched", wn_whole(events->watched)}},
                                        WN_PARAMS(params),
                                        .groups = wn_divide_up(size, 64)}));
    wn_scope_end(context);
    return WN_OK;
}

static size_t awake_size(const wn_snapshot *scene) {
    return scene->slot_capacity / WN_CLUSTER_SLOTS * sizeof(uint32_t);
}

static size_t watched_size(uint32_t objects) {
    return sizeof(wn_event_queue) + objects * sizeof(wn_watch);
}

wn_result wn_events_reserve(wn_context *context, wn_events *events, const wn_snapshot *scene) {
    WN_TRY(
        wn_view_buffer_grow(context, &events->awake, awake_size(scene), "winnow awake clusters"));
    const uint32_t size = scene->capacity;
    if (size <= events->queue_size) {
        return WN_OK;
    }
    WN_TRY(wn_inbox_make_room(&context->heap, &events->inbox, size, events->observation));
    WN_TRY(wn_view_buffer_grow(context, &events->watched, watched_size(size),
                               "winnow watched objects"));
    if (events->queue_size > 0) {
        WN_TRY(requeue(context, events, size));
    }
    events->queue_size = size;
    return WN_OK;
}

void wn_events_trim(wn_context *context, wn_events *events, const wn_snapshot *scene) {
    const uint32_t size = WN_MAX(scene->capacity, 1); /* the queue is a ring */
    if (size < events->queue_size && requeue(context, events, size) == WN_OK) {
        events->queue_size = size;
        wn_storage_shrink(context, &events->watched, watched_size(size), "winnow watched objects");
        wn_storage_shrink(context, &events->awake, awake_size(scene), "winnow awake clusters");
        wn_inbox_trim(&context->heap, &events->inbox, size);
    }
}

wn_wakefulness wn_events_wakefulness(const wn_events *events) {
    return (wn_wakefulness){
        .awake = wn_whole(events->awake),
        .farthest_band = events->band_count ? events->bands[events->band_count - 1] : -1,
        .observation = events->observation + 1,
        .observed_clock = events->clock,
    };
}

wn_result wn_events_observe(const wn_job *job, wn_events *events) {
    const wn_plan *plan = job->plan;
    wn_observe_params params = {
        .layers = plan->options.layers,
        .stamp = plan->stamp,
        .occlusion = plan->occlusion,
        .observation = events->observation + 1,
        .acknowledged = events->acknowledged,
        .serial = (uint32_t)plan->serial,
        .observed_serial = (uint32_t)events->serial,
        .queue_size = events->queue_size,
    };
    memcpy(params.bands, events->bands, sizeof params.bands);
    wn_launch launch = {
        .kernel = &observe_kernel,
        .buffers = {{"Survivors", job->survivors},
                    {"Clusters", wn_job_spheres(job)},
                    {"Tags", job->scene->tags},
                    {"Identities", job->scene->identities},
                    {"Watched", wn_whole(events->watched)},
                    {"Awake", wn_whole(events->awake)},
                    {"History", job->history}},
        WN_PARAMS(params),
        .indirect = wn_per_slot(job, WN_PASS_MAIN),
    };
    wn_scope_begin(job->context, "events");
    WN_TRY(wn_job_run(job, &launch));
    wn_scope_end(job->context);
    events->observation++;
    events->serial = plan->serial;
    events->clock = plan->clock;
    return WN_OK;
}

/* Takes in the chunks that have arrived; with `wait`, all that are on their way. */
static wn_result receive(wn_context *context, wn_events *events, bool wait) {
    wn_arrival arrival;
    wn_result result;
    while ((result = wn_readback_pop(context, &events->chunks, wait, &arrival)) == WN_OK) {
        const wn_chunk_header *header = arrival.bytes;
        wn_inbox_merge(&events->inbox, (const wn_change *)(header + 1), header->taken);
        context->stats.downloaded_bytes += chunk_bytes(header->taken);
        if (header->left == 0) {
            events->received = (uint32_t)arrival.tag;
        }
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

wn_result wn_events_send(wn_context *context, wn_events *events) {
    if (wn_readback_full(&events->chunks)) {
        WN_TRY(receive(context, events, false));
    }
    /* With the ring still full, changes stay in the GPU's queue, where later ones merge with them.
     */
    if (wn_readback_full(&events->chunks)) {
        return WN_OK;
    }
    const wn_queue_params params = {events->queue_size, chunk_size(context)};
    const wn_launch launch = {
        .kernel = &drain_kernel,
        .buffers = {{"Watched", wn_whole(events->watched)},
                    {"Chunk", wn_readback_next_range(&events->chunks)}},
        WN_PARAMS(params),
        .groups = 1,
        .independent = true,
    };
    wn_scope_begin(context, "events");
    WN_TRY(wn_run(context, &launch));
    wn_scope_end(context);
    return wn_readback_commit(context, &events->chunks, events->observation);
}

wn_result wn_events_read(wn_context *context, wn_events *events, bool wait, wn_event *taken,
                         size_t capacity, size_t *count) {
    WN_TRY(receive(context, events, wait));
    while (events->received != events->observation && events->chunks.pending == 0) {
        wn_next_step(context);
        WN_TRY(wn_events_send(context, events));
        if (wait) {
            WN_TRY(receive(context, events, true));
        }
    }
    *count = wn_inbox_take(&events->inbox, events->band_count, taken, capacity);
    if (*count < capacity) {
        events->acknowledged = events->received;
    }
    return WN_OK;
}

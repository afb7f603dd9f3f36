#include "scene/announce.h"

#include "gpu/sync.h"
#include "scene/object_limits.h"
#include "scene/observer.h"

/* Puts a list of indices into the ring. There it lasts for one launch, so each has its own copy. */
typedef wn_result (*list_sender)(wn_context *context, const void *list, wn_targets *targets);

static wn_owned *first_listener(wn_owned *each) {
    while (each && !((wn_observer *)each)->before_change) {
        each = each->next;
    }
    return each;
}

static wn_result tell_listeners(wn_audience to, list_sender send, const void *list,
                                wn_targets *targets) {
    for (wn_owned *each = first_listener(to.observers); each;) {
        wn_observer *group[WN_OBSERVER_GROUP];
        size_t count = 0;
        for (; each && count < WN_OBSERVER_GROUP; each = first_listener(each->next)) {
            group[count++] = (wn_observer *)each;
        }
        WN_TRY(send ? send(to.context, list, targets) : WN_OK);
        WN_TRY(group[0]->before_change(group, count, targets));
    }
    return WN_OK;
}

/* The launches for a page share one barrier. */
static wn_result announce(wn_audience to, list_sender send, const void *list, wn_targets targets) {
    const size_t pages = wn_divide_up(to.opened, wn_page_objects(to.context));
    for (; targets.count > 0 && targets.page < pages; targets.page++) {
        wn_barrier(to.context, GL_SHADER_STORAGE_BARRIER_BIT);
        WN_TRY(tell_listeners(to, send, list, &targets));
    }
    return WN_OK;
}

static bool changes_layers(const wn_edit *edit) {
    return (edit->target & WN_EDIT_LAYERS) != 0;
}

static wn_result send_queued(wn_context *context, const void *list, wn_targets *targets) {
    const wn_changes *changes = list;
    void *mapped;
    targets->indices.stride = 1;
    WN_TRY(wn_ring_claim(context, targets->count * sizeof(uint32_t), &targets->indices.range,
                         &mapped));
    uint32_t *next = mapped;
    for (size_t i = 0; i < changes->moves.count; i++) {
        *next++ = changes->moves.items[i / 4].targets[i % 4] & WN_INDEX_MASK;
    }
    for (size_t i = 0; i < changes->edits.count; i++) {
        if (changes_layers(&changes->edits.items[i])) {
            *next++ = changes->edits.items[i].target & WN_INDEX_MASK;
        }
    }
    return WN_OK;
}

wn_result wn_announce_queued(wn_audience to, const wn_changes *changes) {
    if (!first_listener(to.observers)) {
        return WN_OK;
    }
    wn_targets targets = {.count = (uint32_t)changes->moves.count};
    for (size_t i = 0; i < changes->edits.count; i++) {
        targets.count += changes_layers(&changes->edits.items[i]);
    }
    return announce(to, send_queued, changes, targets);
}

static wn_result send_handles(wn_context *context, const void *list, wn_targets *targets) {
    targets->indices.first = offsetof(wn_object, index) / sizeof(uint32_t);
    targets->indices.stride = sizeof(wn_object) / sizeof(uint32_t);
    return wn_ring_push(context, list, targets->count * sizeof(wn_object), &targets->indices.range);
}

wn_result wn_announce_objects(wn_audience to, const wn_object *objects, size_t count) {
    if (!first_listener(to.observers)) {
        return WN_OK;
    }
    wn_scope_begin(to.context, "upload");
    WN_TRY(announce(to, send_handles, objects, (wn_targets){.count = (uint32_t)count}));
    wn_scope_end(to.context);
    return WN_OK;
}

wn_result wn_announce_update(wn_audience to, const wn_gpu_update *update) {
    wn_context *context = to.context;
    const wn_update_source *sources = update->sources;
    const bool matters =
        sources[WN_SOURCE_TRANSFORMS].buffer.name || sources[WN_SOURCE_LAYERS].buffer.name;
    if (!matters || !first_listener(to.observers)) {
        return WN_OK;
    }
    const wn_buffer indices = sources[WN_SOURCE_INDICES].buffer;
    const size_t piece =
        indices.name ? wn_host_array_reach(context, indices, sizeof(uint32_t)) : update->count;
    wn_targets targets = {
        .indices.first = update->first_index,
        .gpu_count =
            wn_host_array_slice(context, sources[WN_SOURCE_COUNT].buffer, sizeof(uint32_t), 0, 1),
    };
    wn_scope_begin(context, "upload");
    for (; targets.begin < update->count; targets.begin += targets.count) {
        targets.count = (uint32_t)WN_MIN(piece, update->count - targets.begin);
        if (indices.name) {
            targets.indices = wn_host_array_slice(context, indices, sizeof(uint32_t), targets.begin,
                                                  targets.count);
        }
        WN_TRY(announce(to, NULL, NULL, targets));
    }
    wn_scope_end(context);
    return WN_OK;
}

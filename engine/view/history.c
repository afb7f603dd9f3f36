#include "view/history.h"

#include "view/job.h"

static size_t size_of(size_t histories) {
    return histories * sizeof(wn_history);
}

static wn_result resize(wn_context *context, wn_histories *histories, const wn_snapshot *scene) {
    wn_histories resized = {.objects = scene->capacity,
                            .clusters = scene->slot_capacity / WN_CLUSTER_SLOTS,
                            .current = histories->current};
    WN_TRY(wn_view_buffer_grow(context, &resized.buffer,
                               size_of(resized.objects + resized.clusters), "winnow histories"));
    const size_t objects = WN_MIN(histories->objects, resized.objects);
    const size_t clusters = WN_MIN(histories->clusters, resized.clusters);
    wn_copy(context, wn_part(histories->buffer, 0, size_of(objects)), resized.buffer.name, 0);
    wn_copy(context, wn_part(histories->buffer, size_of(histories->objects), size_of(clusters)),
            resized.buffer.name, size_of(resized.objects));
    wn_storage_destroy(context, &histories->buffer);
    *histories = resized;
    return WN_OK;
}

wn_result wn_histories_reserve(wn_context *context, wn_histories *histories,
                               const wn_snapshot *scene) {
    const bool fits = histories->buffer.name && scene->capacity <= histories->objects &&
                      scene->slot_capacity / WN_CLUSTER_SLOTS <= histories->clusters;
    return fits ? WN_OK : resize(context, histories, scene);
}

void wn_histories_trim(wn_context *context, wn_histories *histories, const wn_snapshot *scene) {
    if (scene->capacity < histories->objects) {
        (void)resize(context, histories, scene); /* if it is refused, the larger buffer stays */
    }
}

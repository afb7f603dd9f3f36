#include "gpu/readback.h"

#include "gpu/timeline.h"

/* A ring that holds this many results for one fence does not wait for the frame's end. */
enum { MOST_UNFENCED = 3 };

wn_result wn_readback_create(wn_context *context, wn_readback *readback, size_t part_size,
                             const char *label) {
    wn_readback created = {
        .part_size = wn_round_up(part_size, context->limits.alignment),
        .part_count = context->frames_in_flight + 2,
    };
    WN_TRY(wn_mapped_create(context, &created.memory, created.part_count * created.part_size,
                            GL_MAP_READ_BIT, label));
    *readback = created;
    return WN_OK;
}

void wn_readback_destroy(wn_context *context, wn_readback *readback) {
    wn_mapped_destroy(context, &readback->memory);
    *readback = (wn_readback){0};
}

uint32_t wn_readback_next_part(const wn_readback *readback) {
    const uint32_t place = WN_MIN(readback->pending, readback->part_count - 1);
    return (readback->oldest + place) % readback->part_count;
}

wn_range wn_readback_next_range(const wn_readback *readback) {
    return wn_part(readback->memory.storage, wn_readback_next_part(readback) * readback->part_size,
                   readback->part_size);
}

wn_result wn_readback_commit(wn_context *context, wn_readback *readback, uint64_t tag) {
    const uint32_t part = wn_readback_next_part(readback);
    readback->fences[part] = wn_fence_next(context);
    readback->tags[part] = tag;
    readback->pending += !wn_readback_full(readback);

    uint32_t unfenced = 0;
    for (uint32_t i = 0; i < readback->part_count; i++) {
        unfenced += readback->fences[i] == readback->fences[part];
    }
    if (!context->defers_fences || unfenced >= MOST_UNFENCED) {
        wn_fence_request(context);
    }
    return WN_OK;
}

static wn_result take_oldest(wn_context *context, wn_readback *readback, wn_patience patience,
                             wn_arrival *arrival) {
    if (readback->pending == 0) {
        return WN_NOT_READY;
    }
    const uint32_t part = readback->oldest;
    WN_TRY(wn_fence_pass(context, readback->fences[part], patience));
    *arrival = (wn_arrival){readback->memory.bytes + part * readback->part_size,
                            readback->tags[part], part};
    readback->oldest = (part + 1) % readback->part_count;
    readback->pending--;
    return WN_OK;
}

static wn_result take_all(wn_context *context, wn_readback *readback, wn_patience patience,
                          wn_arrival *arrival) {
    WN_TRY(take_oldest(context, readback, patience, arrival));
    wn_result result = WN_OK;
    while (result == WN_OK) {
        result = take_oldest(context, readback, patience, arrival);
    }
    return result == WN_NOT_READY ? WN_OK : result;
}

wn_result wn_readback_pop(wn_context *context, wn_readback *readback, bool wait,
                          wn_arrival *arrival) {
    return take_oldest(context, readback, wait ? WN_WAIT : WN_POLL, arrival);
}

wn_result wn_readback_newest(wn_context *context, wn_readback *readback, bool wait,
                             wn_arrival *arrival) {
    return take_all(context, readback, wait ? WN_WAIT : WN_POLL, arrival);
}

wn_result wn_readback_arrived(wn_context *context, wn_readback *readback, wn_arrival *arrival) {
    return take_all(context, readback, WN_PEEK, arrival);
}

wn_result wn_readback_drop_outdated(wn_context *context, wn_readback *readback) {
    while (readback->pending > 1) {
        const uint32_t second = (readback->oldest + 1) % readback->part_count;
        const wn_result result = wn_fence_pass(context, readback->fences[second], WN_PEEK);
        if (result != WN_OK) {
            return result == WN_NOT_READY ? WN_OK : result;
        }
        readback->oldest = second;
        readback->pending--;
    }
    return WN_OK;
}

wn_result wn_readback_make_room(wn_context *context, wn_readback *readback) {
    if (wn_readback_full(readback)) {
        WN_TRY(wn_readback_drop_outdated(context, readback));
    }
    readback->pending -= wn_readback_full(readback);
    return WN_OK;
}

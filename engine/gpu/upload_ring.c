#include "gpu/upload_ring.h"

#include "gpu/state.h"
#include "gpu/timeline.h"

#include <assert.h>
#include <string.h>

typedef struct wn_upload_ring {
    wn_mapped memory;
    uint64_t fences[WN_MAX_FRAMES_IN_FLIGHT]; /* numbers on the context's timeline */
    uint32_t part;
    size_t part_size, used;
} wn_upload_ring;

/* What a push leaves free, so that the parameters of the kernel that reads it share its part. */
static size_t params_room(const wn_context *context) {
    return wn_round_up(WN_MAX_PARAMS_SIZE, context->limits.alignment);
}

wn_result wn_ring_create(wn_context *context, size_t part_size) {
    wn_upload_ring *ring = context->ring = wn_allocate(&context->heap, sizeof *ring);
    if (!ring) {
        return WN_ERROR_MEMORY;
    }
    const uint32_t part_count = context->frames_in_flight;
    ring->part_size = wn_round_up(part_size, context->limits.alignment);
    if (ring->part_size > PTRDIFF_MAX / part_count) {
        return WN_FAIL(WN_ERROR_MEMORY, "the upload ring does not fit the address space");
    }
    return wn_mapped_create(context, &ring->memory, part_count * ring->part_size, GL_MAP_WRITE_BIT,
                            "winnow upload ring");
}

void wn_ring_destroy(wn_context *context) {
    if (context->ring) {
        wn_mapped_destroy(context, &context->ring->memory);
        wn_free(&context->heap, context->ring, sizeof *context->ring);
    }
}

wn_result wn_ring_advance(wn_context *context) {
    wn_upload_ring *ring = context->ring;
    const uint32_t next = (ring->part + 1) % context->frames_in_flight;
    ring->fences[ring->part] = wn_fence_next(context);
    WN_TRY(wn_fence_issue(context));
    WN_TRY(wn_fence_pass(context, ring->fences[next], WN_WAIT));
    ring->part = next;
    ring->used = 0;
    return WN_OK;
}

size_t wn_ring_reach(const wn_context *context) {
    const size_t room = context->ring->part_size - params_room(context);
    return WN_MIN(room, context->limits.binding_size) / 16 * 16;
}

static wn_result claim(wn_context *context, size_t size, size_t leave, wn_range *range,
                       void **bytes) {
    wn_upload_ring *ring = context->ring;
    if (ring->used + size + leave > ring->part_size) {
        WN_TRY(wn_ring_advance(context));
    }
    *range = wn_part(ring->memory.storage, ring->part * ring->part_size + ring->used, size);
    *bytes = ring->memory.bytes + range->offset;
    ring->used += wn_round_up(size, context->limits.alignment);
    context->stats.uploaded_bytes += size;
    return WN_OK;
}

wn_result wn_ring_claim(wn_context *context, size_t size, wn_range *range, void **bytes) {
    assert(size <= wn_ring_reach(context));
    return claim(context, size, params_room(context), range, bytes);
}

wn_result wn_ring_push(wn_context *context, const void *bytes, size_t size, wn_range *range) {
    void *mapped;
    WN_TRY(wn_ring_claim(context, size, range, &mapped));
    memcpy(mapped, bytes, size);
    return WN_OK;
}

wn_result wn_ring_push_params(wn_context *context, const void *bytes, size_t size,
                              wn_range *range) {
    assert(size <= WN_MAX_PARAMS_SIZE);
    void *mapped;
    WN_TRY(claim(context, size, 0, range, &mapped));
    memcpy(mapped, bytes, size);
    /* A driver pads a uniform block to 16 bytes, and wants all of it bound. */
    range->size = wn_round_up(size, 16);
    return WN_OK;
}

wn_result wn_upload(wn_context *context, const void *bytes, wn_range to) {
    for (size_t done = 0; done < to.size;) {
        const size_t size = WN_MIN(to.size - done, wn_ring_reach(context));
        wn_range piece;
        WN_TRY(wn_ring_push(context, (const unsigned char *)bytes + done, size, &piece));
        wn_copy(context, piece, to.buffer, to.offset + done);
        done += size;
    }
    return WN_OK;
}

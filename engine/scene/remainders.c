#include "scene/remainders.h"

#include "base/frustum.h"
#include "gpu/context.h"

#include "embedded/scene/remainders.comp.h"

static const wn_kernel scatter_kernel = WN_KERNEL(scene_remainders_comp);

enum { MOST_QUEUED = 16384 };

wn_result wn_remainders_create(wn_context *context, wn_remainders *remainders) {
    const size_t in_one_push = wn_ring_reach(context) / sizeof(wn_remainder);
    WN_TRY(WN_ARRAY_RESERVE(&context->heap, remainders->queued, WN_MIN(in_one_push, MOST_QUEUED)));
    return wn_kernel_compile(context, &scatter_kernel, 0);
}

void wn_remainders_destroy(wn_heap *heap, wn_remainders *remainders) {
    WN_ARRAY_FREE(heap, remainders->queued);
    WN_ARRAY_FREE(heap, remainders->places);
}

wn_result wn_remainders_make_room(wn_heap *heap, wn_remainders *remainders, size_t capacity) {
    const size_t had = remainders->places.capacity;
    WN_TRY(WN_ARRAY_RESERVE(heap, remainders->places, capacity));
    memset(remainders->places.items + had, 0,
           (remainders->places.capacity - had) * sizeof(uint16_t));
    return WN_OK;
}

void wn_remainders_trim(wn_heap *heap, wn_remainders *remainders, size_t capacity) {
    WN_ARRAY_SHRINK(heap, remainders->places, capacity);
}

wn_remainder wn_remainder_of(const wn_transforms *transforms, size_t i, uint32_t object) {
    if (!transforms->doubles) {
        return (wn_remainder){.object = object};
    }
    const double *m = wn_transform_as_given(transforms, i);
    float rounded[3], rest[3];
    wn_split_position(m + 12, rounded, rest);
    return (wn_remainder){rest[0], rest[1], rest[2], object};
}

static wn_result scatter(wn_context *context, const wn_object_store *store, wn_range remainders) {
    const uint32_t count = (uint32_t)(remainders.size / sizeof(wn_remainder));
    wn_scope_begin(context, "upload");
    WN_TRY(wn_store_run(context, store,
                        (wn_launch){.kernel = &scatter_kernel,
                                    .buffers = {{"Remainders", remainders}},
                                    WN_PARAMS(count),
                                    .groups = wn_divide_up(count, 64)}));
    wn_scope_end(context);
    return WN_OK;
}

void wn_remainders_queue(wn_remainders *remainders, wn_remainder remainder) {
    uint16_t *at = &remainders->places.items[remainder.object];
    if (*at >= remainders->queued.count ||
        remainders->queued.items[*at].object != remainder.object) {
        *at = (uint16_t)remainders->queued.count++;
    }
    remainders->queued.items[*at] = remainder;
}

wn_result wn_remainders_send(wn_context *context, wn_remainders *remainders,
                             const wn_object_store *store) {
    if (remainders->queued.count == 0) {
        return WN_OK;
    }
    wn_range sent;
    WN_TRY(wn_ring_push(context, remainders->queued.items,
                        remainders->queued.count * sizeof(wn_remainder), &sent));
    remainders->queued.count = 0;
    return scatter(context, store, sent);
}

wn_result wn_remainders_send_bulk(wn_context *context, const wn_object_store *store,
                                  const wn_object *objects, const wn_transforms *transforms) {
    wn_range sent;
    void *mapped;
    WN_TRY(wn_ring_claim(context, transforms->count * sizeof(wn_remainder), &sent, &mapped));
    for (size_t i = 0; i < transforms->count; i++) {
        ((wn_remainder *)mapped)[i] = wn_remainder_of(transforms, i, objects[i].index);
    }
    return scatter(context, store, sent);
}

#include "scene/object_store.h"

#include "scene/object_limits.h"
#include "shaders/scene/remainders.h"

#include <string.h>

static size_t size_of_clusters(uint32_t slots) {
    return sizeof(wn_ordering) + slots / WN_CLUSTER_SLOTS * sizeof(wn_cluster);
}

static size_t size_of_records(size_t objects) {
    return wn_divide_up(objects, WN_TILE_OBJECTS) * WN_TILE_SIZE;
}

static size_t size_of_remainders(size_t objects) {
    return wn_divide_up(objects, WN_TILE_REMAINDERS) * WN_TILE_SIZE;
}

size_t wn_store_limit(const wn_context *context, const wn_object_store *store) {
    if (!store->double_precision) {
        return wn_max_objects(context);
    }
    const size_t group = size_of_records(WN_TILE_REMAINDERS) + WN_TILE_SIZE;
    return WN_MIN(context->limits.binding_size / group * WN_TILE_REMAINDERS, WN_MAX_OBJECTS);
}

/* From one page to another: the first objects' records, and their remainders from end to end. */
static void copy_with_remainders(wn_context *context, wn_storage from, wn_storage to,
                                 size_t objects) {
    const size_t tail = size_of_remainders(objects);
    wn_copy(context, wn_part(from, 0, size_of_records(objects)), to.name, 0);
    wn_copy(context, wn_part(from, from.size - tail, tail), to.name, to.size - tail);
}

static wn_result grow_with_remainders(wn_context *context, wn_object_store *store,
                                      size_t capacity) {
    wn_storage larger = {0};
    WN_TRY(wn_storage_grow(context, &larger,
                           size_of_records(capacity) + size_of_remainders(capacity),
                           "winnow objects"));
    copy_with_remainders(context, store->pages[0], larger, store->capacity);
    wn_storage_destroy(context, &store->pages[0]);
    store->pages[0] = larger;
    return WN_OK;
}

static wn_result grow_pages(wn_context *context, wn_object_store *store, size_t capacity) {
    if (store->double_precision) {
        return grow_with_remainders(context, store, capacity);
    }
    for (size_t page = 0, left = capacity; left > 0; page++) {
        const size_t objects = WN_MIN(left, wn_page_objects(context));
        WN_TRY(wn_storage_grow(context, &store->pages[page], size_of_records(objects),
                               "winnow objects"));
        left -= objects;
    }
    return WN_OK;
}

wn_result wn_store_grow(wn_context *context, wn_object_store *store, uint32_t capacity) {
    /* A quarter more, so that there are free clusters for objects that are new or jump. */
    const uint32_t slot_capacity = (uint32_t)wn_round_up(capacity + capacity / 4, WN_CLUSTER_SLOTS);

    WN_TRY(grow_pages(context, store, capacity));
    WN_TRY(wn_storage_grow(context, &store->identities, capacity * sizeof(wn_identity),
                           "winnow identities"));
    WN_TRY(wn_storage_grow(context, &store->tags,
                           wn_round_up(slot_capacity, WN_TAG_RUN) * WN_TAG_SIZE, "winnow tags"));
    WN_TRY(wn_storage_grow(context, &store->clusters, size_of_clusters(slot_capacity),
                           "winnow clusters"));
    store->capacity = capacity;
    store->slot_capacity = slot_capacity;
    return WN_OK;
}

static void exchange(wn_storage *a, wn_storage *b) {
    const wn_storage first = *a;
    *a = *b;
    *b = first;
}

static void cut_to(wn_context *context, wn_storage *storage, wn_storage *shorter) {
    wn_copy(context, wn_part(*storage, 0, shorter->size), shorter->name, 0);
    exchange(storage, shorter);
}

void wn_store_shrink(wn_context *context, wn_object_store *store, wn_object_store *smaller) {
    if (store->double_precision) {
        copy_with_remainders(context, store->pages[0], smaller->pages[0], smaller->capacity);
        exchange(&store->pages[0], &smaller->pages[0]);
    } else {
        for (size_t page = 0; page < WN_PAGES; page++) {
            cut_to(context, &store->pages[page], &smaller->pages[page]);
        }
    }
    cut_to(context, &store->identities, &smaller->identities);
    cut_to(context, &store->tags, &smaller->tags);
    cut_to(context, &store->clusters, &smaller->clusters);
    store->capacity = smaller->capacity;
    store->slot_capacity = smaller->slot_capacity;
}

void wn_store_destroy(wn_context *context, wn_object_store *store) {
    for (size_t page = 0; page < WN_PAGES; page++) {
        wn_storage_destroy(context, &store->pages[page]);
    }
    wn_storage_destroy(context, &store->identities);
    wn_storage_destroy(context, &store->tags);
    wn_storage_destroy(context, &store->clusters);
}

wn_store_params wn_store_describe(const wn_context *context, const wn_object_store *store) {
    return (wn_store_params){
        .opened = store->opened,
        .page_objects = wn_page_objects(context),
        .cluster_count = wn_store_cluster_count(store),
        .clock = store->clock + 1,
        .birth_tickets = store->birth_tickets,
    };
}

wn_result wn_store_run(wn_context *context, const wn_object_store *store, wn_launch launch) {
    const wn_named_range buffers[] = {
        {"Clusters", wn_whole(store->clusters)},      {"Tags", wn_whole(store->tags)},
        {"Identities", wn_whole(store->identities)},  {"wn_page_block_0", wn_store_page(store, 0)},
        {"wn_page_block_1", wn_store_page(store, 1)}, {"wn_page_block_2", wn_store_page(store, 2)},
    };
    memcpy(launch.buffers + WN_LAUNCH_BUFFERS - WN_COUNT_OF(buffers), buffers, sizeof buffers);
    launch.variant |= wn_store_is_paged(store) ? WN_WITH(PAGED) : 0;
    return wn_run(context, &launch);
}

wn_result wn_store_compile(wn_context *context, const wn_kernel *const *kernels, size_t count) {
    /* With large bindings, one page holds any scene. */
    const bool may_page = wn_page_objects(context) < wn_max_objects(context);
    for (size_t i = 0; i < count; i++) {
        WN_TRY(wn_kernel_compile(context, kernels[i], 0));
        if (may_page) {
            WN_TRY(wn_kernel_compile(context, kernels[i], WN_WITH(PAGED)));
        }
    }
    return WN_OK;
}

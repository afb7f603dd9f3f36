#include "scene/object_store.h"

#include "scene/scene.h"

static size_t size_of_clusters(uint32_t slots) {
    return sizeof(wn_ordering) + slots / WN_CLUSTER_SLOTS * sizeof(wn_cluster);
}

wn_result wn_store_grow(wn_scene *scene, uint32_t capacity) {
    wn_context *context = scene->context;
    wn_object_store *store = &scene->store;
    /* A quarter more, for objects that wait in the loose section with their old slots vacant. */
    const uint32_t slots = (uint32_t)wn_round_up(capacity + capacity / 4, WN_CLUSTER_SLOTS);
    const uint32_t spare = store->slot_capacity - store->capacity;
    const uint32_t slot_capacity = slots - capacity < spare ? slots + WN_CLUSTER_SLOTS : slots;

    for (size_t page = 0, left = capacity; left > 0; page++) {
        const size_t objects = WN_MIN(left, wn_page_objects(context));
        WN_TRY(wn_storage_grow(context, &store->pages[page],
                               wn_divide_up(objects, WN_TILE_OBJECTS) * WN_TILE_SIZE,
                               "winnow objects"));
        left -= objects;
    }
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

void wn_store_destroy(wn_scene *scene) {
    wn_object_store *store = &scene->store;
    for (size_t page = 0; page < WN_PAGES; page++) {
        wn_storage_destroy(scene->context, &store->pages[page]);
    }
    wn_storage_destroy(scene->context, &store->identities);
    wn_storage_destroy(scene->context, &store->tags);
    wn_storage_destroy(scene->context, &store->clusters);
}

void wn_store_pages(const wn_object_store *store, wn_range ranges[WN_PAGES]) {
    for (size_t page = 0; page < WN_PAGES; page++) {
        ranges[page] = wn_whole(store->pages[store->pages[page].name ? page : 0]);
    }
}

static bool is_paged(const wn_scene *scene) {
    return scene->store.capacity > wn_page_objects(scene->context);
}

wn_result wn_store_compile(wn_scene *scene, const wn_legacy_kernel *kernel) {
    return wn_legacy_kernel_program(scene->context, kernel, is_paged(scene), NULL);
}

wn_result wn_store_run(wn_scene *scene, const wn_legacy_kernel *kernel, size_t groups, wn_range input,
                       wn_scene_params params) {
    const wn_object_store *store = &scene->store;
    params.opened = store->opened;
    params.spare = store->slot_capacity - store->capacity;
    params.model_count = (uint32_t)scene->models.records.count;
    params.serial = (uint32_t)scene->serial;
    params.sweep = scene->models.sweep;
    params.cluster_count = store->slot_capacity / WN_CLUSTER_SLOTS;
    params.page_objects = wn_page_objects(scene->context);
    wn_legacy_launch launch = {
        .kernel = kernel,
        .variant = is_paged(scene),
        .buffers[WN_BIND_INPUT] = input,
        .buffers[WN_BIND_CLUSTERS] = wn_whole(store->clusters),
        .buffers[WN_BIND_TAGS] = wn_whole(store->tags),
        .buffers[WN_BIND_MODELS] = wn_whole(scene->models.buffer),
        .buffers[WN_BIND_IDENTITIES] = wn_whole(store->identities),
        WN_PARAMS(params),
        .groups = groups,
    };
    wn_store_pages(store, launch.buffers + WN_BIND_RECORDS);
    return wn_legacy_run(scene->context, &launch);
}

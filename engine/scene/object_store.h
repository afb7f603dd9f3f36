/* The buffers that hold objects on the GPU, which shaders/scene/layout.h describes, and how kernels
 * reach them. */
#ifndef WN_SCENE_OBJECT_STORE_H
#define WN_SCENE_OBJECT_STORE_H

#include "gpu/kernel.h"
#include "shaders/scene/params.h"

#include <winnow/context.h>

typedef struct wn_object_store {
    wn_storage pages[WN_PAGES], identities, clusters, tags;
    uint32_t capacity, slot_capacity;
    uint32_t opened;       /* indices ever used */
    bool double_precision; /* its one page ends in the remainders, as records.glsl says */

    uint32_t clock;         /* of the last prepare; kernels stamp clusters with the next */
    uint32_t birth_tickets; /* as in wn_store_params */
    uint64_t changes;       /* to objects' places, models and layers, ever */
    uint64_t newcomers;     /* objects born since the last prepare */
} wn_object_store;

/* The most objects that it can hold. */
size_t wn_store_limit(const wn_context *context, const wn_object_store *store);
wn_result wn_store_grow(wn_context *context, wn_object_store *store, uint32_t capacity);
/* Exchanges its buffers for those of a new store with less room, and leaves that one to destroy.
 * All objects have indices and slots that fit. */
void wn_store_shrink(wn_context *context, wn_object_store *store, wn_object_store *smaller);
void wn_store_destroy(wn_context *context, wn_object_store *store);

/* What to bind for a page; the first stands in for those not in use. */
static inline wn_range wn_store_page(const wn_object_store *store, size_t page) {
    return wn_whole(store->pages[store->pages[page].name ? page : 0]);
}

static inline bool wn_store_is_paged(const wn_object_store *store) {
    return store->pages[1].name != 0;
}

/* The most that may be in use: those of a store that was made for the indices opened so far. */
static inline uint32_t wn_store_cluster_count(const wn_object_store *store) {
    const uint32_t room = store->slot_capacity / WN_CLUSTER_SLOTS;
    const uint32_t wanted = (store->opened + store->opened / 4) / WN_CLUSTER_SLOTS + 1;
    return wanted < room ? wanted : room;
}

/* So many objects are new that the next prepare sorts the whole scene. */
static inline bool wn_store_is_loading(const wn_object_store *store) {
    return store->newcomers >= 1024 && store->newcomers > store->opened / 4;
}

wn_store_params wn_store_describe(const wn_context *context, const wn_object_store *store);
/* Adds the store's variant and buffers to a launch that has at most six of its own. */
wn_result wn_store_run(wn_context *context, const wn_object_store *store, wn_launch launch);
/* Every variant of such kernels that a store of any size can need. */
wn_result wn_store_compile(wn_context *context, const wn_kernel *const *kernels, size_t count);

#endif

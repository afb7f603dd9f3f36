/* The buffers that hold objects on the GPU; shaders/scene/layout.h describes them. */
#ifndef WN_SCENE_OBJECT_STORE_H
#define WN_SCENE_OBJECT_STORE_H

#include "gpu/context.h"
#include "shaders/scene/layout.h"

#include <winnow/scene.h>

typedef struct wn_object_store {
    wn_storage pages[WN_PAGES], identities, clusters, tags;
    uint32_t capacity, slot_capacity;
    uint32_t opened; /* indices that have a slot */
} wn_object_store;

wn_result wn_store_grow(wn_scene *scene, uint32_t capacity);
void wn_store_destroy(wn_scene *scene);

/* What to bind for each page; the first stands in for those not in use. */
void wn_store_pages(const wn_object_store *store, wn_range ranges[WN_PAGES]);

/* The most slots that can be in use. */
static inline uint32_t wn_store_reach(const wn_object_store *store) {
    return store->opened + (store->slot_capacity - store->capacity);
}

/* The switches of the kernels below. */
#define WN_STORE_SWITCHES "PAGED"

/* Compiles one ahead of a change that must not fail half-way. */
wn_result wn_store_compile(wn_scene *scene, const wn_legacy_kernel *kernel);
/* Runs a kernel of shaders/scene/ with all of the scene bound. It fills in those parameters that
 * describe the scene. */
wn_result wn_store_run(wn_scene *scene, const wn_legacy_kernel *kernel, size_t groups, wn_range input,
                       wn_scene_params params);

#endif

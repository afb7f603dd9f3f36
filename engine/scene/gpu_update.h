/* Changes that a host's kernel wrote. One launch applies them, reading the transforms from one
 * buffer and all other arrays from a second. Arrays that are spread more widely are first gathered
 * into one, as all are for a store whose pages take those two bindings. */
#ifndef WN_SCENE_GPU_UPDATE_H
#define WN_SCENE_GPU_UPDATE_H

#include "scene/models.h"
#include "scene/object_store.h"
#include "scene/reservations.h"

typedef struct wn_gpu_updater {
    wn_storage scratch;        /* as update.comp describes it */
    uint64_t permits_revision; /* of the reservations whose permits it holds; 0 for none */
} wn_gpu_updater;

typedef struct wn_update_source {
    wn_buffer buffer;
    size_t item_size;
    bool gathered;
    size_t gathered_at; /* in the scratch buffer, as are the claims */
} wn_update_source;

typedef struct wn_gpu_update {
    wn_update_source sources[WN_SOURCES];
    uint32_t count; /* 0 if there is nothing to do */
    uint32_t first_index, format;
    size_t piece; /* the items of one launch */
    size_t claims_at, claims_size;
} wn_gpu_update;

wn_result wn_gpu_updater_compile(wn_context *context, const wn_object_store *store);
/* Gives back its buffer; the next update makes its own. */
void wn_gpu_updater_release(wn_context *context, wn_gpu_updater *updater);
/* The most that the scratch buffer has room for. */
size_t wn_max_permits(const wn_context *context);

/* Checks the host's arguments. */
wn_result wn_gpu_update_read(wn_context *context, const wn_object_store *store,
                             const wn_gpu_update_desc *desc, wn_gpu_update *update);
/* Lays out the scratch buffer, and makes room in it. After this, only a lost device can fail. */
wn_result wn_gpu_update_plan(wn_context *context, wn_gpu_updater *updater,
                             const wn_object_store *store, const wn_reservations *reservations,
                             wn_gpu_update *update);
/* The store has taken all earlier changes. Objects that are born are stamped with `serial`. */
wn_result wn_gpu_update_apply(wn_context *context, const wn_gpu_updater *updater,
                              const wn_models *models, const wn_object_store *store,
                              const wn_gpu_update *update, uint32_t serial);

#endif
